/* The speaker, through SDL2, which converts to whatever the device takes. */

#include "platform/speaker.h"

#include "core/error.h"
#include "platform/subsystems.h"

#include <stdlib.h>

enum {
    CHANNELS = 2,
    BUFFER_PAIRS = 512, /* some 11 ms */
};

struct speaker {
    SDL_AudioDeviceID device;
    sample_source *source;
    void *user;
};

static void SDLCALL fill_buffer(void *user, Uint8 *buffer, int size)
{
    const speaker *output = user;

    output->source(output->user, (float *)(void *)buffer, (uint32_t)size / (CHANNELS * sizeof(float)));
}

static void explain_silence(scree_error *error)
{
    error_record(error, SCREE_UNSUPPORTED, NO_ELEMENT, "no sound device could be opened (%.200s)",
                 SDL_GetError());
}

speaker *speaker_open(uint32_t rate, sample_source *source, void *user, scree_error *error)
{
    speaker *output = calloc(1, sizeof *output);

    if (!output) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    SDL_SetMainReady();

    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        explain_silence(error);
        quit_if_unused();
        free(output);
        return NULL;
    }

    SDL_AudioSpec wanted = {.freq = (int)rate,
                            .format = AUDIO_F32SYS,
                            .channels = CHANNELS,
                            .samples = BUFFER_PAIRS,
                            .callback = fill_buffer,
                            .userdata = output};

    *output = (speaker){.source = source, .user = user};
    output->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);

    if (!output->device) {
        explain_silence(error);
        speaker_close(output);
        return NULL;
    }

    SDL_PauseAudioDevice(output->device, 0);
    return output;
}

void speaker_lock(speaker *output)
{
    if (output)
        SDL_LockAudioDevice(output->device);
}

void speaker_unlock(speaker *output)
{
    if (output)
        SDL_UnlockAudioDevice(output->device);
}

void speaker_close(speaker *output)
{
    if (!output)
        return;

    if (output->device)
        SDL_CloseAudioDevice(output->device);

    free(output);
    stop_subsystem(SDL_INIT_AUDIO);
}
