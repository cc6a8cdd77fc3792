/* Both sides start from the field's samples in memory, cut into the blocks that suit them, and let each mesh
   go before they make the next. Neither is told which blocks are empty. */

#include "terrain/mesh.h"

#include "core/context.h"
#include "core/simd.h"
#include "core/vector.h"
#include "mesh/mesh.h"
#include "peer_process.h"
#include "terrain/field/field.h"
#include "terrain/mesher/mesher.h"
#include "terrain/runs.h"
#include "turns.h"

#include <stdlib.h>

enum {
    SIDE_BLOCKS = FIELD_CELLS / CHUNK_CELLS,
    BLOCK_COUNT = SIDE_BLOCKS * SIDE_BLOCKS * SIDE_BLOCKS,
    BEST_BLOCK_SIZE = 0,
};

typedef struct mesh_work {
    scree_context *context;
    arena storage, scratch;
    field *source;
    sample_block blocks[BLOCK_COUNT];
    int32_t simd;
} mesh_work;

static void check_status(scree_status status)
{
    if (status != SCREE_OK)
        bench_fail("out of memory");
}

static void sample_field(mesh_work *work, const int32_t origin[3], uint32_t size, sample_block *block)
{
    check_status(block_create(block, origin, (uint32_t[]){size, size, size}, 0, &work->storage));
    check_status(field_fill(work->source, block, &work->scratch));
    arena_reset(&work->scratch);
}

static mesh_work *start_work(void)
{
    mesh_work *work = bench_allocate(1, sizeof *work);
    scree_terrain_desc desc = endless_field();
    scree_error error = {0};

    *work = (mesh_work){.context = bench_context(1), .simd = simd_best()};
    work->storage.memory = work->scratch.memory = work->context->memory;
    check_status(field_open(work->context->memory, work->simd, &desc, &work->scratch, &work->source, &error));
    return work;
}

static void finish_work(mesh_work *work)
{
    field_close(work->source);
    arena_destroy(&work->storage);
    arena_destroy(&work->scratch);
    scree_context_destroy(work->context);
    free(work);
}

static void sample_blocks(mesh_work *work)
{
    for (int32_t i = 0; i < BLOCK_COUNT; i++) {
        int32_t x = i % SIDE_BLOCKS, y = i / SIDE_BLOCKS % SIDE_BLOCKS, z = i / SIDE_BLOCKS / SIDE_BLOCKS;
        int32_t origin[] = {CHUNK_CELLS * x - 1, CHUNK_CELLS * y - 1, CHUNK_CELLS * z - 1};

        sample_field(work, origin, CHUNK_CELLS + 3, &work->blocks[i]);
    }
}

static scree_mesh *mesh_block(mesh_work *work, uint32_t index)
{
    mesh_request request = {.samples = &work->blocks[index], .cell_size = 1, .simd = work->simd};
    scree_mesh *mesh = NULL;

    check_status(mesh_samples(&request, &work->scratch, &mesh));
    return mesh;
}

static double time_meshing(void *work)
{
    double start = bench_now();

    for (uint32_t i = 0; i < BLOCK_COUNT; i++)
        scree_mesh_release(mesh_block(work, i));

    return bench_now() - start;
}

static vec3 corner_of(const scree_mesh *mesh, uint32_t corner)
{
    const float *position = &mesh->positions[3 * mesh->indices[corner]];

    return (vec3){position[0], position[1], position[2]};
}

static double total_area(mesh_work *work)
{
    double area = 0;

    for (uint32_t i = 0; i < BLOCK_COUNT; i++) {
        scree_mesh *mesh = mesh_block(work, i);

        for (uint32_t k = 0; mesh && k < 3 * mesh->triangle_count; k += 3)
            area +=
                length_of(area_vector(corner_of(mesh, k), corner_of(mesh, k + 1), corner_of(mesh, k + 2))) /
                2;

        scree_mesh_release(mesh);
    }

    return area;
}

/* Debian's VTK is for the system's Python, whatever else is on the path. */
static peer_process start_flying_edges(mesh_work *work, uint32_t block_size)
{
    peer_process peer = peer_start("/usr/bin/python3", FLYING_EDGES_FOLDER, "flying_edges.py");
    arena_mark mark = arena_save(&work->storage);
    sample_block volume;

    sample_field(work, (int32_t[]){0, 0, 0}, FIELD_CELLS + 1, &volume);
    peer_send(&peer, (uint32_t[]){FIELD_CELLS, block_size}, sizeof(uint32_t), 2);

    for (uint32_t row = 0; row < volume.size[1] * volume.size[2]; row++)
        peer_send(&peer, volume.values + (size_t)row * volume.row_stride, sizeof(int16_t), volume.size[0]);

    arena_rewind(&work->storage, mark);
    return peer;
}

double flying_edges_block_time(void)
{
    mesh_work *work = start_work();
    peer_process peer = start_flying_edges(work, CHUNK_CELLS);
    double time = bench_compare((bench_side){0}, (bench_side){peer_run, &peer}).peer;

    peer_stop(&peer);
    finish_work(work);
    return time / BLOCK_COUNT;
}

/* `peer` may be NULL. */
static void report_kernels(bench *report, mesh_work *work, peer_process *peer, const char *name,
                           const char *goal)
{
    if (!bench_wants(report, name) || !simd_is_available(work->simd))
        return;

    bench_case result =
        bench_compare((bench_side){time_meshing, work}, (bench_side){peer ? peer_run : NULL, peer});

    /* The two cut a cell's polygons along different diagonals. */
    if (peer)
        bench_check_agreement("the area of the field's surface", total_area(work), peer->area, 1e-3);

    bench_report_as(report, result, name, peer ? FLYING_EDGES_NAME : NULL, goal);
}

void bench_terrain_mesh(bench *report)
{
    mesh_work *work = start_work();
    peer_process process =
        report->without_peers ? (peer_process){0} : start_flying_edges(work, BEST_BLOCK_SIZE);
    peer_process *peer = report->without_peers ? NULL : &process;

    sample_blocks(work);
    report_kernels(report, work, peer, "terrain/mesh", ">= 3");

    work->simd = SCREE_SIMD_AVX2;
    report_kernels(report, work, peer, "terrain/mesh-avx2", NULL);

    work->simd = SCREE_SIMD_SCALAR;
    report_kernels(report, work, peer, "terrain/mesh-scalar", NULL);

    if (peer)
        peer_stop(peer);

    finish_work(work);
}
