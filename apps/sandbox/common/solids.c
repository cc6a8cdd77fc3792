/* Only positions are given. Making a solid welds them, drops the triangles that collapse on an axis, and
   finds the normals and their creases. */

#include "sandbox/common/solids.h"

#include "core/arena.h"
#include "core/context.h"
#include "core/error.h"
#include "core/trig.h"

enum {
    SIDES_A_FLUTE = 4,
    ROUND_SIDES = 48,
    ROUND_STEPS = 24, /* of the profile */
};

static const uint32_t corners_of_quad[] = {0, 1, 3, 0, 3, 2};

static scree_solid *solid_of(scree_context *context, const scree_mesh_desc *desc, scree_error *error)
{
    scree_mesh *mesh = scree_mesh_create(context, desc, error);
    scree_solid *solid = mesh ? scree_solid_create(context, mesh, NULL, error) : NULL;

    scree_mesh_release(mesh);
    return solid;
}

scree_solid *make_block(scree_context *context, scree_box box, scree_vec2 tile, uint16_t material,
                        scree_error *error)
{
    static const uint8_t faces[6][4] = {{0, 4, 2, 6}, {5, 1, 7, 3}, {0, 1, 4, 5},
                                        {6, 7, 2, 3}, {1, 0, 3, 2}, {4, 5, 6, 7}};
    vec3 size = box_size(box);
    vec3f positions[36];
    float uvs[36][2];
    uint16_t materials[12];

    for (int i = 0; i < 36; i++) {
        int axis = i / 12, corner = faces[i / 6][corners_of_quad[i % 6]];
        vec3 offset = {corner & 1 ? size.x : 0, corner & 2 ? size.y : 0, corner & 4 ? size.z : 0};

        positions[i] = narrow(plus(box.min, offset));
        uvs[i][0] = (float)((axis == 0 ? offset.z : offset.x) / tile.x);
        uvs[i][1] = (float)((axis == 1 ? offset.z : offset.y) / tile.y);
        materials[i / 3] = material;
    }

    scree_mesh_desc desc = {
        .vertex_count = 36, .triangle_count = 12, .positions = positions, .uvs = uvs, .materials = materials};

    return solid_of(context, &desc, error);
}

static vec3f turned_point(const lathe_desc *desc, uint32_t point, uint32_t side)
{
    const profile_point *at = &desc->profile[point];
    scree_vec2 turn = unit_vector((double)(side % desc->sides) / desc->sides);
    double groove = unit_vector((double)(side % SIDES_A_FLUTE) / (2 * SIDES_A_FLUTE)).y;
    double radius = at->radius * (1 - at->fluting * groove);
    vec3 across, up;

    plane_frame(desc->axis, &across, &up);

    vec3 spoke = plus(scaled(across, radius * turn.x), scaled(up, radius * turn.y));

    return narrow(plus(plus(desc->base, scaled(desc->axis, at->height)), spoke));
}

scree_solid *make_turned(scree_context *context, const lathe_desc *desc, scree_error *error)
{
    uint32_t triangle_count = 2 * desc->sides * (desc->point_count - 1);
    arena scratch = {.memory = context->memory};
    vec3f *positions = ARENA_ARRAY(&scratch, vec3f, 3 * triangle_count);
    uint16_t *materials = ARENA_ARRAY(&scratch, uint16_t, triangle_count);
    scree_solid *solid = NULL;

    if (error_explain(error, positions && materials ? SCREE_OK : SCREE_OUT_OF_MEMORY) == SCREE_OK) {
        for (uint32_t i = 0; i < 3 * triangle_count; i++) {
            uint32_t quad = i / 6, corner = corners_of_quad[i % 6];

            positions[i] = turned_point(desc, quad / desc->sides + corner / 2, quad + corner % 2);
            materials[i / 3] = desc->material;
        }

        scree_mesh_desc mesh = {.vertex_count = 3 * triangle_count,
                                .triangle_count = triangle_count,
                                .positions = positions,
                                .materials = materials};

        solid = solid_of(context, &mesh, error);
    }

    arena_destroy(&scratch);
    return solid;
}

scree_solid *make_round(scree_context *context, vec3 center, double major_radius, double minor_radius,
                        uint16_t material, scree_error *error)
{
    profile_point profile[ROUND_STEPS + 1];
    uint32_t steps = major_radius > 0 ? ROUND_STEPS : ROUND_STEPS / 2;

    for (uint32_t i = 0; i <= steps; i++) {
        scree_vec2 turn = unit_vector((double)(i % ROUND_STEPS) / ROUND_STEPS);

        profile[i] = (profile_point){major_radius + minor_radius * turn.y, -minor_radius * turn.x, 0};
    }

    lathe_desc desc = {profile, steps + 1, major_radius > 0 ? ROUND_SIDES : ROUND_STEPS,
                       center,  {0, 0, 1}, material};

    return make_turned(context, &desc, error);
}
