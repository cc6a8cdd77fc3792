/* A mesh's vertices and triangles come in order of their slice, so a run of each is replaced. The range is
   wide enough that the slices of points at its two ends keep their vertices in the same order. */

#include "terrain/mesher/splice.h"

#include "mesh/mesh.h"

#include <math.h>

/* A vertex depends on the points from one slice below its own to two above. */
slice_range slices_to_replace(int64_t lowest, int64_t highest, uint32_t depth)
{
    int64_t first = lowest - 2, end = highest + 2;

    first = first < (int64_t)depth - 1 ? first : (int64_t)depth - 1;
    end = end > 1 ? end : 1;
    return (slice_range){(uint32_t)(first > 0 ? first : 0), (uint32_t)(end < depth ? end : depth)};
}

/* One more slice numbers the vertices at the range's end as the whole block would. */
uint32_t count_slices_read(const sample_block *block, slice_range replaced)
{
    uint32_t depth = block->size[2] - 3, end = replaced.end < depth ? replaced.end + 1 : depth;

    return end - replaced.first + 3;
}

void keep_slices(sample_block *block, slice_range replaced)
{
    size_t skipped = sample_index(block, 0, 0, replaced.first);

    block->values += skipped;
    block->materials += skipped;
    block->origin[2] += (int32_t)replaced.first;
    block->size[2] = count_slices_read(block, replaced);
}

/* A place in a mesh, between two slices. */
typedef struct mesh_cut {
    uint32_t vertices, triangles;
} mesh_cut;

static bool is_vertex_before(const scree_mesh *mesh, size_t vertex, double depth)
{
    return mesh->positions[3 * vertex + 2] < depth;
}

/* `vertex` is the first of a slice. No triangle lies within a side of its cell, so each has a vertex of its
   own slice. */
static bool is_triangle_before(const scree_mesh *mesh, size_t triangle, double vertex)
{
    const uint32_t *corners = mesh->indices + 3 * triangle;

    return (corners[0] < vertex) | (corners[1] < vertex) | (corners[2] < vertex);
}

static uint32_t count_before(const scree_mesh *mesh, bool (*is_before)(const scree_mesh *, size_t, double),
                             uint32_t count, double limit)
{
    uint32_t low = 0;

    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;

        if (is_before(mesh, middle, limit))
            low = middle + 1;
        else
            high = middle;
    }

    return low;
}

static mesh_cut cut_at(const scree_mesh *mesh, double depth)
{
    if (!mesh)
        return (mesh_cut){0};

    uint32_t vertices = count_before(mesh, is_vertex_before, mesh->vertex_count, depth);

    return (mesh_cut){vertices, count_before(mesh, is_triangle_before, mesh->triangle_count, vertices)};
}

/* Copies what lies between two cuts to `at`, which it moves on. */
static void copy_run(const scree_mesh *source, mesh_cut from, mesh_cut to, scree_mesh *target, mesh_cut *at)
{
    size_t vertices = to.vertices - from.vertices, triangles = to.triangles - from.triangles;
    const uint32_t *restrict indices = source->indices + 3 * (size_t)from.triangles;
    uint32_t *restrict renumbered = target->indices + 3 * (size_t)at->triangles;
    uint32_t shift = at->vertices - from.vertices;

    memcpy(target->positions + 3 * (size_t)at->vertices, source->positions + 3 * (size_t)from.vertices,
           3 * sizeof(float) * vertices);
    memcpy(target->normals + 3 * (size_t)at->vertices, source->normals + 3 * (size_t)from.vertices,
           3 * sizeof(float) * vertices);
    memcpy(target->vertex_materials + at->vertices, source->vertex_materials + from.vertices, vertices);
    memcpy(target->materials + at->triangles, source->materials + from.triangles,
           sizeof(uint16_t) * triangles);

    for (size_t i = 0; i < 3 * triangles; i++)
        renumbered[i] = indices[i] + shift;

    at->vertices += (uint32_t)vertices;
    at->triangles += (uint32_t)triangles;
}

scree_status splice_mesh(const scree_mesh *old, const scree_mesh *patch, slice_range replaced, uint32_t depth,
                         double cell_size, heap *memory, scree_mesh **spliced)
{
    /* The points on the block's far side go with its last slice. */
    double start = replaced.first * cell_size,
           end = replaced.end < depth ? replaced.end * cell_size : INFINITY;
    mesh_cut before = cut_at(old, start), after = cut_at(old, end), inserted = cut_at(patch, end - start);
    mesh_cut all = {old->vertex_count, old->triangle_count}, at = {0};
    uint32_t vertex_count = before.vertices + inserted.vertices + (all.vertices - after.vertices);
    uint32_t triangle_count = before.triangles + inserted.triangles + (all.triangles - after.triangles);

    *spliced = NULL;

    if (triangle_count == 0)
        return SCREE_OK;

    scree_mesh *mesh = *spliced =
        mesh_create(memory, vertex_count, triangle_count, WITH_NORMALS | WITH_VERTEX_MATERIALS);
    TRY_MEMORY(mesh);

    mesh->origin = old->origin;
    memset(mesh->uvs, 0, 2 * sizeof(float) * vertex_count);
    copy_run(old, (mesh_cut){0}, before, mesh, &at);

    if (patch)
        copy_run(patch, (mesh_cut){0}, inserted, mesh, &at);

    for (size_t i = before.vertices; i < at.vertices; i++)
        mesh->positions[3 * i + 2] += (float)start;

    copy_run(old, after, all, mesh, &at);
    return SCREE_OK;
}
