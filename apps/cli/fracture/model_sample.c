/* Sweeps a circle along a curve that winds twice around a torus's hole and three times through it. */

#include "cli/fracture/model_sample.h"

#include "core/compiler.h"
#include "core/trig.h"
#include "core/vector.h"

enum {
    STEPS = 144, /* along the knot */
    SIDES = 16,
    BAND_STEPS = 12, /* a band of the second glaze comes this often */
    VERTEX_COUNT = (STEPS + 1) * (SIDES + 1),
    TRIANGLE_COUNT = 2 * STEPS * SIDES,
};

#define TORUS_RADIUS 0.68
#define COIL_RADIUS 0.3
#define TUBE_RADIUS 0.19

typedef struct knot_vertex {
    vec3f position, normal;
    float uv[2];
} knot_vertex;

/* Also gives the direction out of the torus. */
static vec3 knot_at(int step, vec3 *outward)
{
    double share = (double)((step + STEPS) % STEPS) / STEPS;
    scree_vec2 around = unit_vector(2 * share), through = unit_vector(3 * share);
    vec3 spoke = {around.y, around.x, 0};

    *outward = plus(scaled(spoke, through.x), (vec3){0, 0, through.y});
    return plus(scaled(spoke, TORUS_RADIUS), scaled(*outward, COIL_RADIUS));
}

static void make_ring(int step, knot_vertex *ring)
{
    vec3 outward;
    vec3 behind = knot_at(step - 1, &outward);
    vec3 forward = unit(minus(knot_at(step + 1, &outward), behind));
    vec3 center = knot_at(step, &outward);
    vec3 sideways = unit(cross(forward, outward));

    outward = cross(sideways, forward);

    for (int side = 0; side <= SIDES; side++) {
        scree_vec2 turn = unit_vector((double)(side % SIDES) / SIDES);
        vec3 normal = plus(scaled(outward, turn.x), scaled(sideways, turn.y));

        ring[side] = (knot_vertex){narrow(plus(center, scaled(normal, TUBE_RADIUS))),
                                   narrow(normal),
                                   {(float)step / SIDES, (float)side / SIDES}};
    }
}

scree_model_data make_model_sample(scree_context *context, scree_error *error)
{
    static const scree_model_material blue = {"blue_glaze", {0.03F, 0.16F, 0.42F, 1}, .roughness = 0.3F};
    static const scree_model_material gold = {"gold_glaze", {0.85F, 0.52F, 0.08F, 1}, .roughness = 0.3F};
    static const scree_model_material *const glazes[] = {&blue, &gold};

    knot_vertex vertices[VERTEX_COUNT];
    uint16_t indices[3 * TRIANGLE_COUNT], materials[TRIANGLE_COUNT];

    for (int step = 0; step <= STEPS; step++)
        make_ring(step, &vertices[step * (SIDES + 1)]);

    for (int quad = 0; quad < STEPS * SIDES; quad++) {
        const int corners[] = {0, 1, SIDES + 2, 0, SIDES + 2, SIDES + 1};
        int step = quad / SIDES;

        for (int i = 0; i < 6; i++)
            indices[6 * quad + i] = (uint16_t)(quad + step + corners[i]);

        materials[2 * quad] = materials[2 * quad + 1] = step % BAND_STEPS < 2;
    }

    scree_mesh_desc desc = {
        .vertex_count = VERTEX_COUNT,
        .triangle_count = TRIANGLE_COUNT,
        .positions = &vertices->position,
        .normals = &vertices->normal,
        .uvs = vertices->uv,
        .position_stride = sizeof *vertices,
        .normal_stride = sizeof *vertices,
        .uv_stride = sizeof *vertices,
        .indices = indices,
        .index_size = sizeof *indices,
        .materials = materials,
    };

    return (scree_model_data){.mesh = scree_mesh_create(context, &desc, error),
                              .materials = glazes,
                              .material_count = COUNT_OF(glazes)};
}
