/* A model that needs repair, broken by each pattern and as a structure. */

#include "golden/scenes.h"

enum {
    BOX_COUNT = 6,
    BOX_CORNERS = 8,
    BOX_TRIANGLES = 12,
    SHOT_COUNT = 4,
};

/* Dented boxes that cut through each other. The last lacks a triangle. */
static scree_solid *new_cluster(scree_context *context, scree_error *error)
{
    static const uint32_t box[BOX_TRIANGLES * 3] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                                    2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    float positions[BOX_COUNT * BOX_CORNERS][3];
    uint32_t indices[BOX_COUNT][BOX_TRIANGLES * 3];
    random_stream random = {1};

    for (uint32_t i = 0; i < BOX_COUNT; i++) {
        scree_vec3 at = random_point(&random, 0.6);

        for (uint32_t corner = 0; corner < BOX_CORNERS; corner++) {
            scree_vec3 dent = random_point(&random, 0.1);
            float *position = positions[i * BOX_CORNERS + corner];

            position[0] = (float)(at.x + dent.x + (corner & 1));
            position[1] = (float)(at.y + dent.y + (corner >> 1 & 1));
            position[2] = (float)(at.z + dent.z + (corner >> 2));
        }

        for (uint32_t k = 0; k < COUNT_OF(box); k++)
            indices[i][k] = i * BOX_CORNERS + box[k];
    }

    scree_mesh_desc arrays = {.positions = positions,
                              .vertex_count = COUNT_OF(positions),
                              .indices = indices,
                              .triangle_count = BOX_COUNT * BOX_TRIANGLES - 1};
    scree_mesh *mesh = scree_mesh_create(context, &arrays, error);
    scree_solid *solid = scree_solid_create(context, mesh, NULL, error);

    scree_solid_decompose(solid, NULL, error);
    scree_mesh_release(mesh);
    return solid;
}

typedef struct scene {
    const char *name;
    int32_t pattern;
    scree_fracture_desc hit;
} scene;

static const scene scenes[] = {
    {"uniform", SCREE_PATTERN_UNIFORM, {.inside_material = 1}},
    {"rough", SCREE_PATTERN_UNIFORM, {.roughness = 0.6, .seed = 2}},
    {"partial", SCREE_PATTERN_CLUSTERED, {.at = {0.5, 0.5, 1}, .radius = 0.7}},
    {"radial", SCREE_PATTERN_RADIAL, {.at = {0.5, 0.5, 0.5}, .one_hull_each = true}},
    {"splinters", SCREE_PATTERN_SPLINTERS, {.rotation = {1, 2, 3, 4}, .scale = {1, 2, 0.5}}},
    {"bricks", SCREE_PATTERN_BRICKS, {.min_volume = 0.01}},
};

static void print_scene(scree_context *context, scree_solid *solid, const scene *shown, scree_error *error)
{
    scree_pattern_desc cells = {.kind = shown->pattern, .count = 24, .solid = solid, .at = shown->hit.at};
    scree_pattern *pattern = scree_pattern_create(context, &cells, error);
    scree_fracture *fracture = scree_fracture_create(solid, pattern, &shown->hit, error);
    scree_fracture_result result = {0};
    digest sum = {.error = error};

    scree_fracture_get_result(fracture, &result, error);
    digest_pieces(&sum, result.pieces, result.piece_count);
    print_digest(&sum, "fracture", shown->name);
    scree_fracture_destroy(fracture);
    scree_pattern_destroy(pattern);
}

static void print_structure(scree_solid *solid, scree_error *error)
{
    scree_box ground = {{-10, -1, -10}, {10, 0, 10}};
    scree_structure_desc concrete = {.anchors = &ground, .anchor_count = 1, .gravity = {0, -9.81, 0}};
    scree_structure *structure = scree_structure_create(solid, &concrete, error);
    digest sum = {.error = error};

    for (int shot = 0; shot < SHOT_COUNT; shot++) {
        scree_impact impact = {.at = {0.3 * shot, 0.6, 1}, .impulse = {0, 0, -2000}};
        scree_structure_state state = {0};

        scree_structure_hit(structure, &impact, error);
        scree_structure_update(structure, error);
        scree_structure_get_state(structure, &state, error);
        digest_number(&sum, scree_structure_hash(structure, error));

        for (uint32_t i = 0; i < state.debris_count; i++)
            digest_pieces(&sum, &state.debris[i].piece, 1);
    }

    print_digest(&sum, "fracture", "a structure");
    scree_structure_destroy(structure);
}

void print_fractures(scree_context *context, scree_error *error)
{
    scree_solid *solid = new_cluster(context, error);

    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        print_scene(context, solid, &scenes[i], error);

    print_structure(solid, error);
    scree_solid_destroy(solid);
}
