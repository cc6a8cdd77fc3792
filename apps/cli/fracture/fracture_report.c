/* The summary of a fracture, as lines or as JSON. */

#include "cli/fracture/fracture_report.h"

#include "cli/common/job_report.h"
#include "cli/common/piece_figures.h"

#include <inttypes.h>
#include <stdio.h>

static void print_repair(const job *run, const scree_solid_info *info)
{
    const struct {
        uint64_t count;
        const char *key, *verb, *one, *many;
    } steps[] = {
        {info->welded_vertices, "welded_vertices", "welded", "vertex", "vertices"},
        {info->dropped_triangles, "dropped_triangles", "dropped", "triangle", "triangles"},
        {info->flipped_triangles, "flipped_triangles", "flipped", "triangle", "triangles"},
        {info->filled_holes, "filled_holes", "filled", "hole", "holes"},
        {info->thickened_parts, "thickened_parts", "thickened", "sheet", "sheets"},
        {info->crossing_pairs, "crossing_pairs", "united parts at", "crossing", "crossings"},
        {info->cavities, "cavities", "kept", "cavity", "cavities"},
    };

    const char *separator = "";

    printf(run->json ? "\"repair\": {" : "repair: ");

    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (run->json)
            printf("%s\"%s\": %" PRIu64, separator, steps[i].key, steps[i].count);
        else if (steps[i].count > 0)
            printf("%s%s %" PRIu64 " %s", separator, steps[i].verb, steps[i].count,
                   steps[i].count == 1 ? steps[i].one : steps[i].many);
        else
            continue;

        separator = ", ";
    }

    if (run->json)
        printf("}, ");
    else
        printf("%s\n", *separator ? "" : "none was needed");
}

static void print_summary(const breaking *work, const piece_figures *figures)
{
    if (work->options.bake)
        printf("a solid");
    else
        printf("%u piece%s", figures->pieces, plural(figures->pieces));

    if (work->cells > 0)
        printf(" from %u cell%s", work->cells, plural(work->cells));

    if (figures->remainders > 0)
        printf(" (%u did not break off)", figures->remainders);

    printf(", %" PRIu64 " triangles, volume %.10g, hash %016" PRIx64 "\n", figures->triangles,
           figures->volume, figures->hash);

    if (figures->hulls > 0)
        printf("colliders: %" PRIu64 " hull%s, with %.1f%% of that volume\n", figures->hulls,
               plural(figures->hulls), 100 * figures->collider_volume / figures->volume);

    job_print_ending(work->run);
}

scree_status report_fracture(const breaking *work, const scree_solid_info *repair)
{
    job *run = work->run;
    piece_figures figures;

    if (run->quiet && !run->json)
        return SCREE_OK;

    TRY(measure_pieces(run, work->pieces.items, work->pieces.count, &figures));

    if (work->options.radius > 0 && figures.remainders == figures.pieces && !run->quiet)
        say("warning: nothing broke off, as no cell has its centre within --radius of the impact");

    if (run->json) {
        printf("{");
        print_json_figures(&figures);
        printf("\"cells\": %u, ", work->cells);
    }

    if (repair)
        print_repair(run, repair);

    if (run->json) {
        job_print_json_times(run);
        printf("}\n");
    } else {
        print_summary(work, &figures);
    }

    return SCREE_OK;
}
