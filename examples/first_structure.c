/* Shoot at the foot of a pillar until it falls, and follow the changes as a game would. */

#include <scree/scree.h>

#include <stdio.h>

static const float corners[8][3] = {{0, 0, 0},     {1.5F, 0, 0},     {0, 4, 0},     {1.5F, 4, 0},
                                    {0, 0, 0.25F}, {1.5F, 0, 0.25F}, {0, 4, 0.25F}, {1.5F, 4, 0.25F}};

static const uint32_t triangles[12][3] = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
                                          {2, 6, 7}, {2, 7, 3}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};

int main(void)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_mesh_desc arrays = {
        .positions = corners, .vertex_count = 8, .indices = triangles, .triangle_count = 12};
    scree_mesh *mesh = scree_mesh_create(context, &arrays, &error);
    scree_solid *solid = scree_solid_create(context, mesh, NULL, &error);
    scree_solid_decompose(solid, NULL, &error);

    scree_box ground = {{-10, -1, -10}, {10, 0, 10}};
    scree_structure_desc concrete = {.anchors = &ground, .anchor_count = 1, .gravity = {0, -9.81, 0}};
    scree_structure *pillar = scree_structure_create(solid, &concrete, &error);
    scree_structure_state state = {0};

    for (int shot = 0; shot < 4; shot++) {
        scree_impact impact = {.at = {0.15 + 0.4 * shot, 0.5, 0.25}, .impulse = {0, 0, -600}};

        scree_structure_hit(pillar, &impact, &error);
        scree_structure_update(pillar, &error);
        scree_structure_get_state(pillar, &state, &error);

        /* A game would swap the static parts here, and make a body of each piece of debris. */
        printf("shot %d: %u parts removed, %u added, %u pieces fall, the largest of %.0f kg; %.0f kg stand\n",
               shot + 1, state.removed_count, state.added_count, state.debris_count,
               state.debris_count > 0 ? state.debris[0].mass : 0, state.mass);
    }

    if (error.code != SCREE_OK)
        puts(error.message);

    scree_structure_destroy(pillar);
    scree_solid_destroy(solid);
    scree_mesh_release(mesh);
    scree_context_destroy(context);
    return error.code;
}
