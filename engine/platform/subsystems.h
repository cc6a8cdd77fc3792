/* Starting and stopping SDL's parts, which count their users. SDL itself ends with the last of them. */

#ifndef PLATFORM_SUBSYSTEMS_H
#define PLATFORM_SUBSYSTEMS_H

#include <stdbool.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

static inline void quit_if_unused(void)
{
    if (!SDL_WasInit(0))
        SDL_Quit();
}

static inline bool start_subsystem(Uint32 which)
{
    SDL_SetMainReady();

    if (SDL_InitSubSystem(which) == 0)
        return true;

    quit_if_unused();
    return false;
}

static inline void stop_subsystem(Uint32 which)
{
    SDL_QuitSubSystem(which);
    quit_if_unused();
}

#endif
