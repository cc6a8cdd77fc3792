/* The program under test, in a real window on an X server with no window manager. */

#ifndef PLATFORM_SUPPORT_WINDOWED_PROGRAM_H
#define PLATFORM_SUPPORT_WINDOWED_PROGRAM_H

#include "cli/support/program.h"
#include "platform/support/xdotool.h"

void open_program(const char *command_line);

/* Waits for it to end, and gives its exit status. */
int await_program(void);

/* A cmocka teardown, for a test that failed with the window still open. */
int end_program(void **state);

/* These fail if the program ends first. The file is in the scratch folder. */
void wait_for_title(const char *pattern);
void wait_for_file(const char *name);

#endif
