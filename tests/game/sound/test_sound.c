/* The game's sound, as samples. */

#define _POSIX_C_SOURCE 200809L

#include "game/sound/hearing.h"
#include "platform/speaker.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    HEARD_PAIRS = SAMPLE_RATE / 4
};

typedef struct loudness {
    double left, right, peak;
} loudness;

static scree_context *context;

static mixer *new_mixer(void)
{
    mixer *desk = mixer_create(context, NULL);

    assert_that(desk != NULL);
    return desk;
}

static loudness listen_to(mixer *desk)
{
    static float samples[HEARD_PAIRS][2];
    loudness heard = {0};

    mixer_fill(desk, samples[0], HEARD_PAIRS);

    for (size_t i = 0; i < HEARD_PAIRS; i++) {
        heard.left += fabsf(samples[i][0]) / HEARD_PAIRS;
        heard.right += fabsf(samples[i][1]) / HEARD_PAIRS;
        heard.peak = fmax(heard.peak, fmaxf(fabsf(samples[i][0]), fabsf(samples[i][1])));
    }

    return heard;
}

/* With the ambience off, from the origin, in the cockpit of a ship that has no engine to hear. */
static loudness hear_one(const game_event *event)
{
    static match_state played;
    mixer *desk = new_mixer();

    played.events = (event_list){{*event}, 1};
    hear_tick(desk, &played, &(listener){.right = {1, 0, 0}, .ship = 0});
    mixer_play(desk, CUE_AMBIENCE, &(voice_style){0});

    loudness heard = listen_to(desk);
    mixer_destroy(desk);
    return heard;
}

TEST(every_cue_sounds_and_neither_starts_nor_ends_with_a_click)
{
    for (sound_cue cue = 0; cue < CUE_COUNT; cue++) {
        const sound_recipe *recipe = recipe_of_cue(cue);
        uint32_t length = sound_length(recipe);
        float *samples = test_allocate(length, sizeof *samples);
        double power = 0, steepest = 0;

        synthesise(recipe, samples);

        for (uint32_t i = 1; i < length; i++) {
            assert_that(fabsf(samples[i]) <= 1);
            power += samples[i] * samples[i] / (float)length;
            steepest = fmax(steepest, fabsf(samples[i] - samples[i - 1]));
        }

        assert_that(sqrt(power) > recipe->peak / 30);

        if (recipe->loops)
            assert_that(fabsf(samples[0] - samples[length - 1]) < steepest);
        else
            assert_that(samples[0] == 0 && samples[length - 1] == 0);

        free(samples);
    }
}

TEST(a_sine_has_its_pitch)
{
    static float samples[SAMPLE_RATE];
    int rises = 0;

    synthesise(&(sound_recipe){1, 1, {{WAVE_SINE, 1, .pitch = {440, 440}}}, false}, samples);

    for (size_t i = 1; i < SAMPLE_RATE; i++)
        rises += samples[i - 1] < 0 && samples[i] >= 0;

    assert_in_range(rises, 439, 441);
}

TEST(a_shot_is_heard_on_its_side_and_fainter_from_afar)
{
    loudness near = hear_one(&(game_event){.kind = EVENT_FIRED, .at = {30, 0, 0}});
    loudness far = hear_one(&(game_event){.kind = EVENT_FIRED, .at = {-200, 0, 0}});

    assert_that(near.right > 2 * near.left && far.left > 2 * far.right);
    assert_that(near.right > 3 * far.left);
}

TEST(only_ones_own_hits_are_heard_at_any_distance)
{
    game_event hit = {.kind = EVENT_SHIP_HIT, .ship = 1, .other = 0, .at = {5000, 0, 0}};

    assert_that(hear_one(&hit).peak > 0.1);
    hit.other = 2;
    assert_that(hear_one(&hit).peak == 0);
}

TEST(a_din_stays_in_range_and_dies_away)
{
    mixer *desk = new_mixer();

    for (int i = 0; i < 100; i++)
        mixer_play(desk, CUE_CRASH, &(voice_style){.gain = 1, .speed = 1 + i / 50.0});

    double peak = listen_to(desk).peak;
    assert_that(peak > 0.9 && peak <= 1);

    for (int i = 0; i < 3; i++)
        listen_to(desk);

    assert_that(listen_to(desk).peak == 0);
    mixer_destroy(desk);
}

TEST(the_engine_follows_the_throttle_and_the_volume)
{
    static match_state played = {.ships = {{.is_alive = true, .shield = FULL_SHIELD}}};
    mixer *desk = new_mixer();

    hear_tick(desk, &played, &(listener){0});
    double idle = listen_to(desk).left;

    played.ships[0].throttle.z = -1;
    hear_tick(desk, &played, &(listener){0});
    double full = listen_to(desk).left;

    hear_only_ambience(desk);
    listen_to(desk);
    assert_that(full > 2 * idle && full > 2 * listen_to(desk).left);

    mixer_set_volume(desk, 0);
    assert_that(listen_to(desk).peak == 0);
    mixer_destroy(desk);
}

static void count_pairs(void *user, float *samples, uint32_t count)
{
    memset(samples, 0, sizeof *samples * 2 * count);
    *(uint32_t *)user += count;
}

TEST(a_speaker_asks_for_samples_and_a_missing_one_is_an_error)
{
    scree_error error = {0};
    uint32_t asked = 0;

    setenv("SDL_AUDIODRIVER", "dummy", 1);
    speaker *output = speaker_open(SAMPLE_RATE, count_pairs, &asked, &error);
    assert_no_error(&error);

    for (uint32_t seen = 0, attempt = 0; seen < 1000; attempt++) {
        assert_that(attempt < 2000);
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
        speaker_lock(output);
        seen = asked;
        speaker_unlock(output);
    }

    speaker_close(output);
    setenv("SDL_AUDIODRIVER", "none", 1);
    assert_null(speaker_open(SAMPLE_RATE, count_pairs, &asked, &error));
    assert_error(&error, SCREE_UNSUPPORTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cue_sounds_and_neither_starts_nor_ends_with_a_click),
        cmocka_unit_test(a_sine_has_its_pitch),
        cmocka_unit_test(a_shot_is_heard_on_its_side_and_fainter_from_afar),
        cmocka_unit_test(only_ones_own_hits_are_heard_at_any_distance),
        cmocka_unit_test(a_din_stays_in_range_and_dies_away),
        cmocka_unit_test(the_engine_follows_the_throttle_and_the_volume),
        cmocka_unit_test(a_speaker_asks_for_samples_and_a_missing_one_is_an_error),
    };

    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    context = scree_context_create(SCREE_API_VERSION, NULL, NULL);

    int status = RUN_TESTS(tests);
    scree_context_destroy(context);
    return status;
}
