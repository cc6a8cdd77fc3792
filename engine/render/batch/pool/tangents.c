/* The method is that of MikkTSpace (Mikkelsen 2008), which glTF names and for which normal maps are baked.
   Corners with one position, normal, UV and handedness share a tangent: the mean of their triangles'
   directions of rising u, each made square to the normal and weighted by the corner's angle. */

#include "render/batch/pool/tangents.h"

#include "core/index_table.h"
#include "mesh/mesh.h"
#include "render/batch/pool/vertices.h"

typedef struct vertex_key {
    uint32_t bits[8];
} vertex_key;

typedef struct tangent_work {
    const scree_mesh *mesh;
    split_mesh *split;
    arena *scratch;
    uint32_t *first_alike; /* for each of the mesh's own vertices */
    vec3f *sums;           /* two for each of those: plain and mirrored */
} tangent_work;

static vec3 vector_at(const float *stream, uint32_t vertex)
{
    return widen(((const vec3f *)stream)[vertex]);
}

static vertex_key key_of(const scree_mesh *mesh, size_t vertex)
{
    vertex_key key;

    memcpy(key.bits, mesh->positions + 3 * vertex, 3 * sizeof(float));
    memcpy(key.bits + 3, mesh->normals + 3 * vertex, 3 * sizeof(float));
    memcpy(key.bits + 6, mesh->uvs + 2 * vertex, 2 * sizeof(float));
    return key;
}

static bool has_key(const scree_mesh *mesh, uint32_t vertex, const vertex_key *key)
{
    vertex_key own = key_of(mesh, vertex);

    return memcmp(&own, key, sizeof own) == 0;
}

static scree_status find_alike(const tangent_work *work)
{
    const scree_mesh *mesh = work->mesh;
    index_table table;

    TRY(table_create(&table, mesh->vertex_count, work->scratch));

    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        vertex_key key = key_of(mesh, vertex);
        uint64_t hash = 0;

        for (size_t i = 0; i < COUNT_OF(key.bits); i++)
            hash = hash_with(hash, key.bits[i]);

        uint32_t *slot = table_first(&table, hash);

        while (*slot != NO_INDEX && !has_key(mesh, *slot, &key))
            slot = table_next(&table, slot);

        if (*slot == NO_INDEX)
            *slot = vertex;

        work->first_alike[vertex] = *slot;
    }

    return SCREE_OK;
}

static vec3f *sum_of(const tangent_work *work, const vertex_copy *vertex)
{
    return &work->sums[2 * (size_t)work->first_alike[vertex->source] + (vertex->handedness == MIRRORED_UVS)];
}

/* Replaces a vertex by a copy with its material and that handedness. */
static scree_status take_side(const tangent_work *work, uv_handedness handedness, uint32_t *vertex)
{
    split_mesh *split = work->split;
    vertex_copy *copies = split->vertices.items;
    vertex_copy wanted = {.source = copies[*vertex].source,
                          .material = copies[*vertex].material,
                          .handedness = (uint8_t)handedness};
    uint32_t at = *vertex;

    if (copies[at].handedness == NO_TANGENT)
        copies[at].handedness = wanted.handedness;

    while (copies[at].material != wanted.material || copies[at].handedness != wanted.handedness) {
        if (copies[at].next == 0) {
            *vertex = copies[at].next = split->vertices.count;
            return LIST_PUSH(work->scratch, &split->vertices, wanted);
        }

        at = copies[at].next;
    }

    *vertex = at;
    return SCREE_OK;
}

static vec3 direction_in_plane(vec3 v, vec3 normal)
{
    return unit(minus(v, scaled(normal, dot(v, normal))));
}

static scree_status add_triangle(const tangent_work *work, uint32_t corners[3])
{
    const scree_mesh *mesh = work->mesh;
    vec3 points[3], uvs[3];

    for (int k = 0; k < 3; k++) {
        uint32_t source = work->split->vertices.items[corners[k]].source;

        points[k] = vector_at(mesh->positions, source);
        uvs[k] = (vec3){mesh->uvs[2 * (size_t)source], mesh->uvs[2 * (size_t)source + 1], 0};
    }

    double uv_area = area_vector(uvs[0], uvs[1], uvs[2]).z;
    if (uv_area == 0)
        return SCREE_OK;

    vec3 along_u = minus(scaled(minus(points[1], points[0]), (uvs[2].y - uvs[0].y) / uv_area),
                         scaled(minus(points[2], points[0]), (uvs[1].y - uvs[0].y) / uv_area));

    for (int k = 0; k < 3; k++) {
        TRY(take_side(work, uv_area > 0 ? PLAIN_UVS : MIRRORED_UVS, &corners[k]));

        const vertex_copy *vertex = &work->split->vertices.items[corners[k]];
        vec3 normal = unit(vector_at(mesh->normals, vertex->source));
        vec3 to_next = direction_in_plane(minus(points[(k + 1) % 3], points[k]), normal);
        vec3 to_last = direction_in_plane(minus(points[(k + 2) % 3], points[k]), normal);
        double angle = acos(lesser(greater(dot(to_next, to_last), -1), 1));
        vec3f *sum = sum_of(work, vertex);

        *sum = narrow(plus(widen(*sum), scaled(direction_in_plane(along_u, normal), angle)));
    }

    return SCREE_OK;
}

/* The layer's indices may be the mesh's own, so it gets new ones. */
static scree_status add_layer(const tangent_work *work, triangle_layer layer)
{
    split_mesh *split = work->split;
    size_t count = 3 * (size_t)split->triangle_counts[layer];

    if (count == 0)
        return SCREE_OK;

    uint32_t *indices = ARENA_ARRAY(work->scratch, uint32_t, count);
    TRY_MEMORY(indices);

    memcpy(indices, split->indices[layer], count * sizeof *indices);
    split->indices[layer] = indices;

    for (size_t i = 0; i < count; i += 3)
        TRY(add_triangle(work, indices + i));

    return SCREE_OK;
}

scree_status add_tangents(const scree_mesh *mesh, arena *scratch, split_mesh *split)
{
    tangent_work work = {mesh, split, scratch, ARENA_ARRAY(scratch, uint32_t, mesh->vertex_count),
                         ARENA_ZEROED(scratch, vec3f, 2 * (uint64_t)mesh->vertex_count)};

    TRY_MEMORY(work.first_alike);
    TRY_MEMORY(work.sums);
    TRY(find_alike(&work));
    TRY(add_layer(&work, LAYER_OPAQUE));
    TRY(add_layer(&work, LAYER_TRANSLUCENT));

    for (uint32_t i = 0; i < split->vertices.count; i++) {
        vertex_copy *vertex = &split->vertices.items[i];

        vertex->tangent =
            pack_tangent(((const vec3f *)mesh->normals)[vertex->source], widen(*sum_of(&work, vertex)));
    }

    return SCREE_OK;
}
