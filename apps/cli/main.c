/* The scree command: finds the subcommand, and runs it. */

#include "cli/common/job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const command *const commands[] = {&map_command, &fracture_command, &csg_command, &terrain_command,
                                          &info_command};

static void print_usage(FILE *stream)
{
    (void)fputs("scree edits game worlds that break.\n\n", stream);

    for (size_t i = 0; i < COUNT_OF(commands); i++)
        (void)fprintf(stream, "  scree %s %s\n      %.*s\n", commands[i]->name, commands[i]->arguments,
                      (int)strcspn(commands[i]->purpose, "\n"), commands[i]->purpose);

    (void)fputs("  scree COMMAND --help\n  scree --version\n", stream);
}

static int run_command(const char *name, char **arguments)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i]->run(commands[i], arguments);

    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }

    if (strcmp(name, "--version") == 0) {
        printf("scree %s\n", SCREE_VERSION);
        return EXIT_SUCCESS;
    }

    say("there is no command `%s`; see `scree --help`", name);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }

    return exit_status_after_output(run_command(argv[1], argv + 2));
}
