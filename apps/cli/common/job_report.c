/* Printing the times of a job, and the figures of a map that it made. */

#include "cli/common/job_report.h"

#include <inttypes.h>
#include <stdio.h>

void job_print_json_times(const job *run)
{
    printf("\"ms\": {\"read\": %.3f, \"work\": %.3f, \"write\": %.3f}", run->milliseconds[READING],
           run->milliseconds[WORKING], run->milliseconds[WRITING]);
    program_gpu_print_json(&run->gpu);
}

void job_print_ending(const job *run)
{
    program_gpu_print_summary(&run->gpu);
    printf("read %.1f ms, work %.1f ms, write %.1f ms\n", run->milliseconds[READING],
           run->milliseconds[WORKING], run->milliseconds[WRITING]);

    for (uint32_t i = 0; i < run->outputs.count; i++)
        printf("wrote %s\n", printable(run->outputs.paths[i]).text);
}

scree_status job_print_json_members(job *run)
{
    scree_world_info info;
    TRY(scree_world_get_info(run->world, &info, &run->error));

    printf("\"triangles\": %" PRIu64 ", \"vertices\": %" PRIu64 ", \"chunks\": %" PRIu64
           ", \"area\": %.17g, ",
           info.triangle_count, info.vertex_count, info.chunk_count, info.amount);
    printf("\"bounds\": [%.17g, %.17g, %.17g, %.17g], \"hash\": \"%016" PRIx64 "\", ", info.bounds.min.x,
           info.bounds.min.y, info.bounds.max.x, info.bounds.max.y,
           scree_world_hash(run->world, &run->error));
    job_print_json_times(run);
    return run->error.code;
}

scree_status job_print_result(job *run)
{
    if (run->json) {
        printf("{");
        TRY(job_print_json_members(run));
        printf("}\n");
    }

    if (run->json || run->quiet)
        return SCREE_OK;

    scree_world_info info;
    TRY(scree_world_get_info(run->world, &info, &run->error));

    printf("%" PRIu64 " triangles in %" PRIu64 " chunks, area %.10g, hash %016" PRIx64 "\n",
           info.triangle_count, info.chunk_count, info.amount, scree_world_hash(run->world, &run->error));
    job_print_ending(run);
    return run->error.code;
}
