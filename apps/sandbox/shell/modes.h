/* The two ways to run the sandbox. */

#ifndef SANDBOX_SHELL_MODES_H
#define SANDBOX_SHELL_MODES_H

#include "sandbox/shell/settings.h"

scree_status run_in_window(const sandbox_settings *settings, scree_error *error);
scree_status take_screenshot(const sandbox_settings *settings, scree_error *error);

#endif
