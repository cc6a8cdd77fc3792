/* Everything here goes through the public API, as a game would. */

#include "fracture/runs.h"

#include "core/vector.h"
#include "harness.h"

#include <stdlib.h>

target target_create(const fracture_model *model, uint32_t threads)
{
    scree_error error = {0};
    scree_context *context = bench_context(threads);
    scree_solid *solid = scree_solid_create(context, model->mesh, NULL, &error);

    bench_check(&error);
    return (target){model, context, solid};
}

void target_destroy(target *work)
{
    scree_solid_destroy(work->solid);
    scree_context_destroy(work->context);
}

static scree_fracture *break_target(const target *work)
{
    const fracture_model *model = work->model;
    scree_pattern_desc cells = {
        .kind = SCREE_PATTERN_SITES, .sites = model->sites, .site_count = model->site_count};
    scree_fracture_desc hit = {.at = model->data.origin, .inside_material = 1};

    scree_error error = {0};
    scree_pattern *pattern = scree_pattern_create(work->context, &cells, &error);
    scree_fracture *fracture = scree_fracture_create(work->solid, pattern, &hit, &error);

    scree_pattern_destroy(pattern);
    bench_check(&error);
    return fracture;
}

double time_fracture(void *given)
{
    const target *work = given;
    double start = bench_now();
    scree_fracture *fracture = break_target(work);
    double time = bench_now() - start;

    scree_fracture_destroy(fracture);
    return time;
}

double time_solid_creation(void *given)
{
    const target *work = given;
    scree_error error = {0};

    double start = bench_now();
    scree_solid *solid = scree_solid_create(work->context, work->model->mesh, NULL, &error);
    double time = bench_now() - start;

    scree_solid_destroy(solid);
    bench_check(&error);
    return time;
}

double time_decomposition(target *work)
{
    scree_error error = {0};

    double start = bench_now();
    scree_solid_decompose(work->solid, NULL, &error);
    double time = bench_now() - start;

    bench_check(&error);
    return time;
}

static void add_mesh(debris *sums, const scree_mesh_data *mesh)
{
    const vec3f *positions = (const vec3f *)mesh->positions;

    for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * mesh->triangle_count; at += 3) {
        vec3 first = widen(positions[at[0]]);
        vec3 normal = area_vector(first, widen(positions[at[1]]), widen(positions[at[2]]));

        sums->volume += dot(first, normal) / 6;
        sums->area += length_of(normal) / 2;
        sums->triangles++;
    }
}

debris measure_debris(target *work)
{
    scree_error error = {0};
    scree_fracture *fracture = break_target(work);
    scree_fracture_result result = {0};

    scree_fracture_get_result(fracture, &result, &error);
    debris sums = {.hash = scree_pieces_hash(result.pieces, result.piece_count, &error)};

    for (uint32_t i = 0; i < result.piece_count; i++) {
        scree_piece_data piece = {0};
        scree_mesh_data mesh = {0};

        scree_piece_get_data(result.pieces[i], &piece, &error);
        scree_mesh_get_data(piece.mesh, &mesh, &error);
        add_mesh(&sums, &mesh);
    }

    scree_fracture_destroy(fracture);
    bench_check(&error);
    return sums;
}

double measure_peak_bytes(const target *work)
{
    scree_error error = {0};
    size_t size = scree_solid_save(work->solid, NULL, 0, &error);
    bench_check(&error);

    void *save = bench_allocate(size, 1);
    target fresh = {.model = work->model, .context = bench_context(1)};

    scree_solid_save(work->solid, save, size, &error);
    fresh.solid = scree_solid_load(fresh.context, save, size, &error);
    free(save);
    bench_check(&error);

    scree_context_info memory = {0};
    scree_fracture_destroy(break_target(&fresh));
    scree_context_get_info(fresh.context, &memory, NULL);

    target_destroy(&fresh);
    return (double)memory.peak_bytes;
}

double time_brick_pattern(scree_vec3 size)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_pattern_desc bricks = {.kind = SCREE_PATTERN_BRICKS, .count = 2000, .bounds.max = size};

    double start = bench_now();
    scree_pattern *pattern = scree_pattern_create(context, &bricks, &error);
    double time = bench_now() - start;

    bench_check(&error);
    scree_pattern_destroy(pattern);
    scree_context_destroy(context);
    return time;
}
