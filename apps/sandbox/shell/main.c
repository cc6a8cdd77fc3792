/* scree-sandbox: see and edit all four kinds of geometry. */

#include "core/error.h"
#include "sandbox/shell/modes.h"

#include <stdlib.h>

static int run(const sandbox_settings *settings)
{
    scree_error error = {0};
    scree_status status =
        settings->screenshot ? take_screenshot(settings, &error) : run_in_window(settings, &error);

    if (error_explain(&error, status) == SCREE_OK)
        return EXIT_SUCCESS;

    say("%s", error.message);
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    sandbox_settings settings;

    set_program_name("scree-sandbox");

    int status = read_settings(argv + (argc > 0), &settings);

    return exit_status_after_output(status == KEEP_GOING ? run(&settings) : status);
}
