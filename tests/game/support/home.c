/* The scratch folder stands in for the user's. */

#include "game/support/home.h"

#include <stdio.h>
#include <stdlib.h>

void use_scratch_home(void)
{
    setenv("XDG_CONFIG_HOME", scratch_path("").text, true);
    setenv("SDL_AUDIODRIVER", "none", true);
}

test_path settings_path(void)
{
    return scratch_path("scree/game.conf");
}

game_settings kept_settings(void)
{
    game_settings kept;

    assert_ok(settings_read(settings_path().text, &kept, NULL));
    return kept;
}

int clear_scratch_home(void **state)
{
    (void)state;
    (void)remove(settings_path().text);
    (void)remove(scratch_path("scree").text);
    return 0;
}
