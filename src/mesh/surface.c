/* From meshes to surfaces and back. */

#include "mesh/surface.h"

#include "core/index_table.h"
#include "mesh/mesh.h"

static float blend(float a, float b, float c, double u, double v)
{
    return (float)(a + u * ((double)b - a) + v * ((double)c - a));
}

wedge blend_wedges(const wedge *a, const wedge *b, const wedge *c, double u, double v, uint32_t point)
{
    vec3 first = widen(a->normal);
    vec3 change = plus(scaled(minus(widen(b->normal), first), u), scaled(minus(widen(c->normal), first), v));
    vec3 normal = plus(first, change);
    wedge result = {.point = point, .normal = a->normal};

    /* A flat face keeps its normal to the bit. */
    if (taxicab_norm(change) > 0 && taxicab_norm(normal) > 0)
        result.normal = narrow(unit(normal));

    for (int i = 0; i < 2; i++)
        result.uv[i] = blend(a->uv[i], b->uv[i], c->uv[i], u, v);

    for (int i = 0; i < 4; i++)
        result.color[i] =
            (uint8_t)lesser(255, greater(0, blend(a->color[i], b->color[i], c->color[i], u, v) + 0.5));

    return result;
}

scree_box surface_bounds(const surface *skin)
{
    scree_box bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < skin->points.count; i++)
        bounds = box_with_point(bounds, widen(skin->points.items[i]));

    return bounds;
}

/* The index of an item with the same bytes, which is added if there is none. Sizes are whole words. */
static ALWAYS_INLINE uint32_t intern(const index_table *table, void *items, uint32_t *count, const void *item,
                                     size_t size)
{
    uint64_t hash = 0;

    for (size_t offset = 0; offset < size; offset += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)item + offset, sizeof word);
        hash = hash_with(hash, word);
    }

    uint32_t *slot = table_first(table, hash);

    while (*slot != NO_INDEX && memcmp((char *)items + *slot * size, item, size) != 0)
        slot = table_next(table, slot);

    if (*slot == NO_INDEX) {
        memcpy((char *)items + *count * size, item, size);
        *slot = (*count)++;
    }

    return *slot;
}

/* Adding zero turns -0 into 0, so that equal numbers have equal bytes. */
static vec3f read_vector(const float *values)
{
    return (vec3f){values[0] + 0.0F, values[1] + 0.0F, values[2] + 0.0F};
}

static scree_status intern_vertices(const scree_mesh *mesh, arena *scratch, surface *skin,
                                    uint32_t *wedge_of_vertex)
{
    arena_mark mark = arena_save(scratch);
    index_table points, wedges;

    TRY(table_create(&points, mesh->vertex_count, scratch));
    TRY(table_create(&wedges, mesh->vertex_count, scratch));

    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vec3f position = read_vector(mesh->positions + 3 * i);
        wedge corner = {.uv = {mesh->uvs[2 * i] + 0.0F, mesh->uvs[2 * i + 1] + 0.0F},
                        .color = {255, 255, 255, 255}};

        corner.point = intern(&points, skin->points.items, &skin->points.count, &position, sizeof position);

        if (mesh->normals)
            corner.normal = read_vector(mesh->normals + 3 * i);

        if (mesh->colors)
            memcpy(corner.color, mesh->colors + 4 * i, sizeof corner.color);

        wedge_of_vertex[i] = intern(&wedges, skin->wedges.items, &skin->wedges.count, &corner, sizeof corner);
    }

    arena_rewind(scratch, mark);
    return SCREE_OK;
}

scree_status surface_from_mesh(const scree_mesh *mesh, arena *scratch, surface *skin)
{
    uint32_t *wedge_of_vertex = ARENA_ARRAY(scratch, uint32_t, mesh->vertex_count);

    *skin = (surface){.origin = mesh->origin, .has_colors = mesh->colors != NULL};

    TRY_MEMORY(wedge_of_vertex);
    TRY(LIST_RESERVE(scratch, &skin->points, mesh->vertex_count));
    TRY(LIST_RESERVE(scratch, &skin->wedges, mesh->vertex_count));
    TRY(LIST_RESERVE(scratch, &skin->triangles, mesh->triangle_count));
    TRY(intern_vertices(mesh, scratch, skin, wedge_of_vertex));

    for (size_t t = 0; t < mesh->triangle_count; t++) {
        surface_triangle triangle = {.facet = NO_INDEX, .tag = NO_INDEX, .material = mesh->materials[t]};

        for (size_t i = 0; i < 3; i++)
            triangle.wedges[i] = wedge_of_vertex[mesh->indices[3 * t + i]];

        if (!is_collapsed(skin, &triangle))
            skin->triangles.items[skin->triangles.count++] = triangle;
    }

    return SCREE_OK;
}

scree_mesh *surface_to_mesh(const surface *skin, heap *memory)
{
    uint32_t streams = skin->has_colors ? WITH_NORMALS | WITH_COLORS : WITH_NORMALS;
    scree_mesh *mesh = mesh_create(memory, skin->wedges.count, skin->triangles.count, streams);

    if (!mesh)
        return NULL;

    mesh->origin = skin->origin;

    for (size_t i = 0; i < skin->wedges.count; i++) {
        const wedge *corner = &skin->wedges.items[i];

        memcpy(mesh->positions + 3 * i, &skin->points.items[corner->point], sizeof(vec3f));
        memcpy(mesh->normals + 3 * i, &corner->normal, sizeof(vec3f));
        memcpy(mesh->uvs + 2 * i, corner->uv, sizeof corner->uv);

        if (skin->has_colors)
            memcpy(mesh->colors + 4 * i, corner->color, sizeof corner->color);
    }

    for (size_t t = 0; t < skin->triangles.count; t++) {
        memcpy(mesh->indices + 3 * t, skin->triangles.items[t].wedges, 3 * sizeof(uint32_t));
        mesh->materials[t] = skin->triangles.items[t].material;
    }

    return mesh;
}

scree_status surface_compact(surface *skin, arena *scratch)
{
    const surface before = *skin;

    /* Each holds the new index plus one. */
    uint32_t *new_points = ARENA_ZEROED(scratch, uint32_t, before.points.count);
    uint32_t *new_wedges = ARENA_ZEROED(scratch, uint32_t, before.wedges.count);
    surface after = {.origin = before.origin, .has_colors = before.has_colors, .triangles = before.triangles};

    TRY_MEMORY(new_points);
    TRY_MEMORY(new_wedges);
    TRY(LIST_RESERVE(scratch, &after.points, before.points.count));
    TRY(LIST_RESERVE(scratch, &after.wedges, before.wedges.count));

    for (uint32_t t = 0; t < after.triangles.count; t++) {
        for (int i = 0; i < 3; i++) {
            uint32_t *index = &after.triangles.items[t].wedges[i];

            if (new_wedges[*index] == 0) {
                wedge corner = before.wedges.items[*index];

                if (new_points[corner.point] == 0) {
                    after.points.items[after.points.count++] = before.points.items[corner.point];
                    new_points[corner.point] = after.points.count;
                }

                corner.point = new_points[corner.point] - 1;
                after.wedges.items[after.wedges.count++] = corner;
                new_wedges[*index] = after.wedges.count;
            }

            *index = new_wedges[*index] - 1;
        }
    }

    *skin = after;
    return SCREE_OK;
}
