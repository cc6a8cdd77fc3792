/* A configuration folder of the test's own. */

#ifndef GAME_SUPPORT_HOME_H
#define GAME_SUPPORT_HOME_H

#include "game/common/settings.h"
#include "support/scratch.h"

/* For this program and those that it starts. They get no sound card either. */
void use_scratch_home(void);

test_path settings_path(void);
game_settings kept_settings(void);

/* A cmocka teardown: removes the settings and their folder. */
int clear_scratch_home(void **state);

#endif
