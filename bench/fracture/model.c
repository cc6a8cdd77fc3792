/* Sites are drawn in the model's bounds, and kept if a ray from them crosses it an odd number of times. */

#include "fracture/model.h"

#include "core/random.h"
#include "core/trig.h"
#include "core/vector.h"
#include "harness.h"

#include <scree/io.h>

#include <stdlib.h>

enum {
    SITE_SEED = 1,
    REFINED_STEPS = 4, /* along each side of a triangle */
};

/* Shares of the model's size. The ripples are far too gentle to fold space. */
static const double ripple_length = 1.0 / 16, ripple_height = 1.0 / 1000;

static vec3 corner_of(const scree_mesh_data *mesh, uint32_t corner)
{
    const float *position = &mesh->positions[3 * mesh->indices[corner]];
    return (vec3){position[0], position[1], position[2]};
}

static scree_box bounds_of(const scree_mesh_data *mesh)
{
    scree_box bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        bounds = box_with_point(bounds, corner_of(mesh, i));

    return bounds;
}

static bool holds_point(const scree_mesh_data *mesh, vec3 point)
{
    bool inside = false;

    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i += 3) {
        vec3 a = minus(corner_of(mesh, i), point);
        vec3 b = minus(corner_of(mesh, i + 1), point);
        vec3 c = minus(corner_of(mesh, i + 2), point);
        bool side = cross(a, b).x > 0;

        if (side == (cross(b, c).x > 0) && side == (cross(c, a).x > 0))
            inside ^= side == (dot(a, cross(b, c)) > 0);
    }

    return inside;
}

static void draw_sites(fracture_model *model)
{
    scree_box bounds = bounds_of(&model->data);
    random_stream random = {SITE_SEED};

    for (uint32_t count = 0; count < model->site_count;) {
        vec3 *site = &model->sites[count];

        site->x = random_between(&random, bounds.min.x, bounds.max.x);
        site->y = random_between(&random, bounds.min.y, bounds.max.y);
        site->z = random_between(&random, bounds.min.z, bounds.max.z);
        count += holds_point(&model->data, *site);
    }
}

fracture_model model_create(const char *file, uint32_t site_count)
{
    bench_path path = bench_data_path("models", file);
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_model *asset = scree_model_read(context, &(scree_source){.path = path.text}, NULL, NULL, &error);
    scree_model_data contents = {0};

    scree_model_get_data(asset, &contents, &error);
    bench_check(&error);

    fracture_model model = {.mesh = scree_mesh_retain(contents.mesh),
                            .sites = bench_allocate(site_count, sizeof(vec3)),
                            .site_count = site_count};

    scree_mesh_get_data(model.mesh, &model.data, &error);
    scree_model_destroy(asset);
    scree_context_destroy(context);
    bench_check(&error);

    draw_sites(&model);
    return model;
}

static vec3 rippled(vec3 point, double size)
{
    vec3 turns = scaled(point, 1 / (ripple_length * size));
    vec3 wave = {unit_vector(turns.y).x, unit_vector(turns.z).x, unit_vector(turns.x).x};
    return plus(point, scaled(wave, ripple_height * size));
}

/* The sums are exact, so two triangles agree about the points on the side that they share. */
static vec3f refined_point(const scree_mesh_data *mesh, uint32_t triangle, int u, int v, double size)
{
    vec3 sum = scaled(corner_of(mesh, 3 * triangle), REFINED_STEPS - u - v);
    sum = plus(sum, scaled(corner_of(mesh, 3 * triangle + 1), u));
    sum = plus(sum, scaled(corner_of(mesh, 3 * triangle + 2), v));
    return narrow(rippled(scaled(sum, 1.0 / REFINED_STEPS), size));
}

/* Returns the end of what it wrote. */
static vec3f *refine_triangle(const scree_mesh_data *mesh, uint32_t triangle, double size, vec3f *corners)
{
    static const int steps[6][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}};

    for (int u = 0; u < REFINED_STEPS; u++)
        for (int v = 0; u + v < REFINED_STEPS; v++)
            for (int i = 0; i < (u + v + 1 < REFINED_STEPS ? 6 : 3); i++)
                *corners++ = refined_point(mesh, triangle, u + steps[i][0], v + steps[i][1], size);

    return corners;
}

void model_refine(fracture_model *model)
{
    double size = largest_magnitude(box_size(bounds_of(&model->data)));
    uint32_t count = REFINED_STEPS * REFINED_STEPS * model->data.triangle_count;
    vec3f *corners = bench_allocate(count, sizeof(vec3f[3])), *next = corners;

    for (uint32_t i = 0; i < model->data.triangle_count; i++)
        next = refine_triangle(&model->data, i, size, next);

    for (uint32_t i = 0; i < model->site_count; i++)
        model->sites[i] = rippled(model->sites[i], size);

    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_mesh_desc desc = {.vertex_count = 3 * count, .triangle_count = count, .positions = corners};

    scree_mesh_release(model->mesh);
    model->mesh = scree_mesh_create(context, &desc, &error);
    scree_mesh_get_data(model->mesh, &model->data, &error);

    scree_context_destroy(context);
    free(corners);
    bench_check(&error);
}

void model_send(const fracture_model *model, peer_process *peer)
{
    const scree_mesh_data *mesh = &model->data;
    const uint32_t counts[] = {mesh->vertex_count, mesh->triangle_count, model->site_count};

    peer_send(peer, counts, sizeof counts, 1);
    peer_send(peer, mesh->positions, sizeof(float[3]), mesh->vertex_count);
    peer_send(peer, mesh->uvs, sizeof(float[2]), mesh->vertex_count);
    peer_send(peer, mesh->indices, sizeof(uint32_t[3]), mesh->triangle_count);
    peer_send(peer, model->sites, sizeof(scree_vec3), model->site_count);
}

void model_destroy(fracture_model *model)
{
    scree_mesh_release(model->mesh);
    free(model->sites);
}
