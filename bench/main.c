/* scree-bench [NAME] [--json] [--ours]: runs the cases whose names begin with NAME, or all of them. */

#include "csg/cases.h"
#include "fracture/cases.h"
#include "game/cases.h"
#include "gpu/cases.h"
#include "harness.h"
#include "map/cases.h"
#include "net/cases.h"
#include "physics/cases.h"
#include "render/cases.h"
#include "structure/cases.h"
#include "terrain/cases.h"
#include "web/cases.h"

#include <stdio.h>
#include <string.h>

enum {
    EXIT_USAGE = 2
};

static const char usage[] =
    "usage: scree-bench [NAME] [--json] [--ours]\n"
    "Runs the cases whose names begin with NAME, such as map/edit, or all of them.\n"
    "With --ours the cases run without the slow peers: Bullet, and those in other processes.\n";

int main(int argument_count, char **arguments)
{
    bench report = {.prefix = ""};

    for (int i = 1; i < argument_count; i++) {
        if (strcmp(arguments[i], "--help") == 0)
            return fputs(usage, stdout) == EOF;

        if (strcmp(arguments[i], "--json") == 0) {
            report.json = true;
        } else if (strcmp(arguments[i], "--ours") == 0) {
            report.without_peers = true;
        } else if (arguments[i][0] != '-' && report.prefix[0] == '\0') {
            report.prefix = arguments[i];
        } else {
            (void)fputs(usage, stderr);
            return EXIT_USAGE;
        }
    }

    bench_map(&report);
    bench_fracture(&report);
    bench_csg(&report);
    bench_terrain(&report);
    bench_structure(&report);
    bench_physics(&report);
    bench_game(&report);
#ifdef BENCH_HAS_NET
    bench_net(&report);
#endif
    bench_web(&report);
#ifdef BENCH_HAS_GPU
    bench_gpu(&report);
#endif
#ifdef BENCH_HAS_RENDERER
    bench_render(&report);
#endif

    if (report.reported_count == 0 && !report.has_skipped) {
        (void)fprintf(stderr, "scree-bench: no case begins with \"%s\"\n", report.prefix);
        return EXIT_USAGE;
    }

    return 0;
}
