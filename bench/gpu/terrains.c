/* A terrain's first update: sampling, marching cubes, and meshes in the host's memory. A case's number is
   the width of the ground in cells. The volume has no shader, so its samples are uploaded. */

#include "gpu/cases.h"
#include "gpu/rig.h"

#include <scree/scree.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct terrain_run {
    scree_context *context;
    const scree_terrain_desc *desc;
    double view_radius; /* 0 for no viewer */
    double checksum;
} terrain_run;

/* Of each mesh's size and last normal, which any slip in the numbering would move. */
static double checksum_of(scree_world *terrain, scree_error *error)
{
    scree_feed *feed = scree_feed_create(terrain, error);
    double sum = 0;

    for (scree_change change; scree_feed_next(feed, &change);) {
        scree_mesh_data mesh = {0};

        scree_mesh_get_data(change.mesh, &mesh, error);
        bench_check(error);
        sum += mesh.triangle_count + (double)mesh.normals[3 * (size_t)mesh.vertex_count - 1];
    }

    scree_feed_destroy(feed);
    return sum;
}

static double time_terrain(void *work)
{
    terrain_run *run = work;
    scree_error error = {0};
    scree_world *terrain = scree_terrain_create(run->context, run->desc, &error);

    if (run->view_radius > 0)
        scree_terrain_set_viewer(terrain, 0, &(scree_viewer){.radius = run->view_radius}, &error);

    double start = bench_now();
    scree_world_update(terrain, &error);
    double time = bench_now() - start;

    run->checksum = checksum_of(terrain, &error);
    scree_world_destroy(terrain);
    bench_check(&error);
    return time;
}

static void compare_terrain(bench *report, const gpu_contest *contest, const char *kind, int32_t width,
                            terrain_run run, const char *goal)
{
    terrain_run on_gpu = run, on_cpu = run;
    char name[64];

    on_gpu.context = contest->context;
    on_cpu.context = contest->plain;

    (void)snprintf(name, sizeof name, "gpu/terrain-%s-%d", kind, width);
    gpu_contest_run(report, contest, name, SCREE_KERNEL_MARCHING_CUBES, (bench_side){time_terrain, &on_gpu},
                    (bench_side){time_terrain, &on_cpu}, goal);
    bench_check_agreement("the meshes' checksum", on_gpu.checksum, on_cpu.checksum, 0);
}

/* A triangle wave, from -8 to 8. */
static float wave(size_t coordinate)
{
    return (float)abs((int)(coordinate % 32) - 16) - 8;
}

static void compare_volume(bench *report, const gpu_contest *contest, uint32_t side)
{
    size_t count = (size_t)side * side * side;
    float *samples = bench_allocate(count, sizeof *samples);

    for (size_t i = 0; i < count; i++)
        samples[i] = wave(i % side) + wave(i / side % side) + wave(i / side / side);

    scree_terrain_desc volume = {
        .field = SCREE_FIELD_VOLUME, .samples = samples, .size = {side, side, side}, .iso = 0.3};

    compare_terrain(report, contest, "volume", (int32_t)side, (terrain_run){.desc = &volume}, NULL);
    free(samples);
}

void bench_gpu_terrains(bench *report)
{
    gpu_contest contest = gpu_contest_open();

    for (int32_t half = 32; half <= 256; half *= 2) {
        scree_terrain_desc hills = {.min = {-half, -64, -half}, .max = {half, 64, half}};

        compare_terrain(report, &contest, "hills", 2 * half, (terrain_run){.desc = &hills},
                        half == 256 ? "10 times" : NULL);
    }

    compare_terrain(report, &contest, "view", 1024, (terrain_run){.view_radius = 512}, NULL);

    for (uint32_t side = 64; side <= 256; side *= 4)
        compare_volume(report, &contest, side);

    gpu_contest_close(&contest);
}
