/* Normals are by central differences, taken a little short of v's ends, where a patch may close to a point.
 */

#include "sandbox/gallery/patch.h"

#include "core/arena.h"
#include "core/context.h"
#include "core/error.h"
#include "core/trig.h"

#define DIFFERENCE 1e-3

typedef struct patch_vertex {
    vec3f position, normal;
    float uv[2];
} patch_vertex;

vec3 point_of_ball(const void *user, double u, double v)
{
    scree_vec2 around = unit_vector(u), down = unit_vector(v / 2);

    (void)user;
    return (vec3){around.y * down.y, -down.x, around.x * down.y};
}

static patch_vertex vertex_of_patch(const patch_desc *desc, double u, double v)
{
    double inner = greater(DIFFERENCE, lesser(v, 1 - DIFFERENCE));
    vec3 right =
        minus(desc->point(desc->user, u + DIFFERENCE, inner), desc->point(desc->user, u - DIFFERENCE, inner));
    vec3 up =
        minus(desc->point(desc->user, u, inner + DIFFERENCE), desc->point(desc->user, u, inner - DIFFERENCE));

    return (patch_vertex){
        narrow(desc->point(desc->user, u, v)), narrow(unit(cross(right, up))), {(float)(2 * u), (float)v}};
}

static void fill_patch(const patch_desc *desc, patch_vertex *vertices, uint32_t *indices, uint16_t *materials)
{
    uint32_t stride = desc->columns + 1;
    const uint32_t corners[] = {0, 1, stride + 1, 0, stride + 1, stride};

    for (uint32_t row = 0; row <= desc->rows; row++)
        for (uint32_t column = 0; column <= desc->columns; column++)
            *vertices++ = vertex_of_patch(desc, (double)column / desc->columns, (double)row / desc->rows);

    for (uint32_t i = 0; i < 6 * desc->columns * desc->rows; i++) {
        uint32_t quad = i / 6;

        indices[i] = quad / desc->columns * stride + quad % desc->columns + corners[i % 6];
        materials[i / 3] = desc->material;
    }
}

scree_mesh *make_patch(scree_context *context, const patch_desc *desc, scree_error *error)
{
    uint32_t vertex_count = (desc->columns + 1) * (desc->rows + 1);
    uint32_t triangle_count = 2 * desc->columns * desc->rows;
    arena scratch = {.memory = context->memory};
    patch_vertex *vertices = ARENA_ARRAY(&scratch, patch_vertex, vertex_count);
    uint32_t *indices = ARENA_ARRAY(&scratch, uint32_t, 3 * triangle_count);
    uint16_t *materials = ARENA_ARRAY(&scratch, uint16_t, triangle_count);
    scree_mesh *mesh = NULL;

    if (vertices && indices && materials) {
        scree_mesh_desc streams = {.vertex_count = vertex_count,
                                   .triangle_count = triangle_count,
                                   .positions = &vertices->position,
                                   .normals = &vertices->normal,
                                   .uvs = vertices->uv,
                                   .position_stride = sizeof *vertices,
                                   .normal_stride = sizeof *vertices,
                                   .uv_stride = sizeof *vertices,
                                   .indices = indices,
                                   .materials = materials};

        fill_patch(desc, vertices, indices, materials);
        mesh = scree_mesh_create(context, &streams, error);
    } else {
        error_explain(error, SCREE_OUT_OF_MEMORY);
    }

    arena_destroy(&scratch);
    return mesh;
}
