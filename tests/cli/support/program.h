/* The program that SCREE_PROGRAM names, run as a user would run it. */

#ifndef CLI_SUPPORT_PROGRAM_H
#define CLI_SUPPORT_PROGRAM_H

#include "io/support/files.h"

#include <cJSON.h>

#include <sys/types.h>

/* What the last run printed, and the same as JSON if it is that. */
extern char *printed, *complained;
extern cJSON *result;

/* Runs in the scratch folder, with arguments that have single spaces between them. Gives the exit status. */
int scree(const char *command_line);

/* The same in two halves. */
pid_t start_program(const char *command_line);
int finish_program(pid_t child);

double number_of(const cJSON *object, const char *name);

/* The run must succeed, and print JSON. */
double figure_from(const char *command_line, const char *name);
uint64_t hash_from(const char *command_line);

/* Each case is a command line, and words that its message must hold. */
void assert_each_fails(const char *const (*cases)[2], size_t count, int status);

#endif
