/* The user of a real window. */

#ifndef PLATFORM_SUPPORT_XDOTOOL_H
#define PLATFORM_SUPPORT_XDOTOOL_H

#include "support/test.h"

/* The words end with NULL. */
bool try_xdotool(const char *const *words);

#define XDOTOOL(...) assert_true(try_xdotool((const char *[]){"xdotool", __VA_ARGS__, NULL}))

#endif
