/* Joins meshes, simplifies them, and has meshoptimizer order the triangles and the vertices. */

#include "core/context.h"
#include "core/streams.h"
#include "io/frame.h"
#include "io/key_table.h"
#include "io/optimize/simplify.h"

#include <meshoptimizer.h>

/* With the material in it, the borders of materials are seams, which simplifying keeps. */
typedef struct joined_vertex {
    vec3f position, normal;
    float uv[2];
    uint8_t color[4];
    uint32_t material;
} joined_vertex;

/* What a part's vertex became in the last triangle that had it, which spares most look-ups. */
typedef struct last_use {
    uint32_t material_plus_one, number;
} last_use;

typedef struct joined_mesh {
    arena scratch;
    const scree_terrain_frame *frame;
    scree_mesh_data *parts;
    uint32_t part_count;

    vec3 origin;
    bool has_normals, has_colors;
    key_table vertices, points;
    index_list point_of;
    last_use *last_uses; /* of the part that is being added */
    indexed_surface surface;
} joined_mesh;

static scree_status gather_parts(joined_mesh *joined, scree_mesh *const *meshes, scree_error *error)
{
    scree_box origins = EMPTY_BOX;
    uint64_t total = 0;

    TRY_MEMORY(joined->parts = ARENA_ARRAY(&joined->scratch, scree_mesh_data, joined->part_count));
    joined->has_normals = joined->part_count > 0;

    for (uint32_t i = 0; i < joined->part_count; i++) {
        scree_mesh_data *part = &joined->parts[i];

        TRY(scree_mesh_get_data(meshes[i], part, error));
        total += part->triangle_count;
        origins = box_with_point(origins, part->origin);
        joined->has_normals = joined->has_normals && part->normals;
        joined->has_colors = joined->has_colors || part->colors;
    }

    if (total > SCREE_MAX_TRIANGLES)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the meshes have more than the limit of %d triangles",
                    SCREE_MAX_TRIANGLES);

    joined->origin = joined->part_count > 0 ? box_center(origins) : (vec3){0};
    TRY_MEMORY(joined->surface.indices = ARENA_ARRAY(&joined->scratch, uint32_t, 3 * total));
    return SCREE_OK;
}

/* Adding zero turns -0 into 0, so that equal values have equal bytes. */
static vec3f as_key(vec3 v)
{
    vec3f rounded = narrow(v);

    return (vec3f){rounded.x + 0.0F, rounded.y + 0.0F, rounded.z + 0.0F};
}

static scree_status add_vertex(joined_mesh *joined, const scree_mesh_data *part, size_t index,
                               uint32_t material, uint32_t *number)
{
    vec3 at = plus(minus(part->origin, joined->origin), stream_vector(part->positions, index));
    joined_vertex vertex = {.position = as_key(joined->frame ? combine_axes(joined->frame->axes, at) : at),
                            .color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX},
                            .material = material};
    uint32_t point;

    if (joined->has_normals)
        vertex.normal = as_key(frame_normal(joined->frame, stream_vector(part->normals, index)));

    if (part->uvs)
        memcpy(vertex.uv, &part->uvs[2 * index], sizeof vertex.uv);

    if (part->colors)
        memcpy(vertex.color, &part->colors[4 * index], sizeof vertex.color);

    TRY(key_table_add(&joined->vertices, &vertex, number));

    if (*number < joined->point_of.count)
        return SCREE_OK;

    TRY(key_table_add(&joined->points, &vertex.position, &point));
    return LIST_PUSH(&joined->scratch, &joined->point_of, point);
}

/* A triangle with two corners at one point is left out, which opens nothing. */
static scree_status add_triangle(joined_mesh *joined, const scree_mesh_data *part, size_t triangle)
{
    uint32_t material = part->materials[triangle];
    uint32_t *corners = &joined->surface.indices[3 * (size_t)joined->surface.triangle_count], points[3];
    bool is_mirrored = frame_mirrors(joined->frame);

    for (size_t k = 0; k < 3; k++) {
        size_t index = part->indices[3 * triangle + (is_mirrored ? 2 - k : k)];
        last_use *last = &joined->last_uses[index];

        if (last->material_plus_one != material + 1)
            TRY(add_vertex(joined, part, index, material, &last->number));

        last->material_plus_one = material + 1;
        corners[k] = last->number;
        points[k] = joined->point_of.items[corners[k]];
    }

    joined->surface.triangle_count +=
        points[0] != points[1] && points[1] != points[2] && points[2] != points[0];
    return SCREE_OK;
}

static scree_status join_parts(joined_mesh *joined)
{
    indexed_surface *surface = &joined->surface;

    joined->vertices = (key_table){.scratch = &joined->scratch, .key_size = sizeof(joined_vertex)};
    joined->points = (key_table){.scratch = &joined->scratch, .key_size = sizeof(vec3f)};

    for (uint32_t i = 0; i < joined->part_count; i++) {
        const scree_mesh_data *part = &joined->parts[i];

        TRY_MEMORY(joined->last_uses = ARENA_ZEROED(&joined->scratch, last_use, part->vertex_count));

        for (size_t triangle = 0; triangle < part->triangle_count; triangle++)
            TRY(add_triangle(joined, part, triangle));
    }

    surface->points = joined->points.keys;
    surface->point_count = joined->points.count;
    surface->point_of = joined->point_of.items;
    surface->vertex_count = joined->vertices.count;
    return SCREE_OK;
}

/* Merges the vertices in each cell of a grid (Rossignac and Borrel 1993). */
static scree_status simplify_sloppily(joined_mesh *joined, uint32_t target_count, double max_error)
{
    indexed_surface *surface = &joined->surface;
    const joined_vertex *vertices = joined->vertices.keys;
    size_t index_count = 3 * (size_t)surface->triangle_count;
    uint32_t *kept = ARENA_ARRAY(&joined->scratch, uint32_t, index_count);
    float extent = meshopt_simplifyScale(&vertices->position.x, surface->vertex_count, sizeof *vertices);

    TRY_MEMORY(kept);
    index_count = meshopt_simplifySloppy(kept, surface->indices, index_count, &vertices->position.x,
                                         surface->vertex_count, sizeof *vertices, 3 * (size_t)target_count,
                                         (float)lesser(max_error / extent, 1), NULL);
    surface->indices = kept;
    surface->triangle_count = (uint32_t)(index_count / 3);
    return SCREE_OK;
}

/* Describes arrays in the scratch memory. */
static scree_status reorder(joined_mesh *joined, scree_mesh_desc *desc)
{
    indexed_surface *surface = &joined->surface;
    size_t index_count = 3 * (size_t)surface->triangle_count, vertex_count = 0;
    joined_vertex *vertices =
        ARENA_ARRAY(&joined->scratch, joined_vertex, (uint64_t)surface->vertex_count + 1);
    uint16_t *materials = ARENA_ARRAY(&joined->scratch, uint16_t, surface->triangle_count);

    TRY_MEMORY(vertices);
    TRY_MEMORY(materials);

    if (index_count > 0) {
        meshopt_optimizeVertexCache(surface->indices, surface->indices, index_count, surface->vertex_count);
        vertex_count =
            meshopt_optimizeVertexFetch(vertices, surface->indices, index_count, joined->vertices.keys,
                                        surface->vertex_count, sizeof *vertices);
    }

    for (size_t i = 0; i < surface->triangle_count; i++)
        materials[i] = (uint16_t)vertices[surface->indices[3 * i]].material;

    *desc = (scree_mesh_desc){.origin = frame_point(joined->frame, joined->origin),
                              .vertex_count = (uint32_t)vertex_count,
                              .triangle_count = surface->triangle_count,
                              .positions = &vertices->position,
                              .normals = joined->has_normals ? &vertices->normal : NULL,
                              .uvs = vertices->uv,
                              .colors = joined->has_colors ? vertices->color : NULL,
                              .position_stride = sizeof *vertices,
                              .normal_stride = sizeof *vertices,
                              .uv_stride = sizeof *vertices,
                              .color_stride = sizeof *vertices,
                              .indices = surface->indices,
                              .materials = materials};
    return SCREE_OK;
}

static scree_status optimize(joined_mesh *joined, scree_mesh *const *meshes, const scree_optimize_desc *desc,
                             scree_mesh_desc *made, scree_error *error)
{
    if (!(desc->keep >= 0 && desc->keep <= 1 && desc->max_error >= 0))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "`keep` must be from 0 to 1, and `max_error` 0 or more");

    TRY(frame_check(desc->frame, error));
    TRY(gather_parts(joined, meshes, error));
    TRY(join_parts(joined));

    uint32_t target_count = (uint32_t)ceil(desc->keep * joined->surface.triangle_count);
    double max_error = desc->max_error > 0 ? desc->max_error : INFINITY;

    if ((desc->keep > 0 || desc->max_error > 0) && target_count < joined->surface.triangle_count)
        TRY(desc->sloppy ? simplify_sloppily(joined, target_count, max_error)
                         : simplify_surface(&joined->surface, target_count, max_error, &joined->scratch));

    return reorder(joined, made);
}

scree_mesh *scree_mesh_optimize(scree_context *context, scree_mesh *const *meshes, uint32_t count,
                                const scree_optimize_desc *desc, scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK || (count > 0 && REQUIRE(error, meshes) != SCREE_OK))
        return NULL;

    scree_optimize_desc settings = desc ? *desc : (scree_optimize_desc){0};
    joined_mesh joined = {
        .scratch = {.memory = context->memory}, .frame = settings.frame, .part_count = count};
    scree_mesh_desc made;
    scree_status status = error_explain(error, optimize(&joined, meshes, &settings, &made, error));
    scree_mesh *mesh = status == SCREE_OK ? scree_mesh_create(context, &made, error) : NULL;

    arena_destroy(&joined.scratch);
    return mesh;
}
