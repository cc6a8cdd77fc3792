/* Each outline is convex, but has points within its edges. Cutting off the corner before such a point makes
   it a corner itself, and makes no triangle that was flat before rounding. What is left then is a fan. */

#include "brush/surface/triangles.h"

#include "mesh/mesh.h"

/* The fragments of a face that look the same way share their vertices. */
typedef struct mesh_vertex {
    vec3f position;
    uint32_t facing; /* twice the face, and 1 if it is flipped */
} mesh_vertex;

typedef struct mesher {
    const spot_set *spots;
    mesh_vertex *vertices;
    uint32_t *indices;
    uint16_t *materials;
    uint32_t vertex_count, triangle_count;
    uint32_t *latest; /* the last vertex at each spot, and at each spot flipped */

    const patch_fragment *fragment; /* at hand */
    uint32_t *ring;                 /* its vertices */
} mesher;

static uint32_t vertex_at(mesher *work, uint32_t spot)
{
    uint32_t facing = 2U * work->fragment->face + work->fragment->is_flipped;
    uint32_t *latest = &work->latest[2 * (size_t)spot + work->fragment->is_flipped];

    if (*latest == NO_INDEX || work->vertices[*latest].facing != facing) {
        *latest = work->vertex_count++;
        work->vertices[*latest] = (mesh_vertex){work->spots->positions[spot], facing};
    }

    return *latest;
}

/* Rounding can fold a sliver onto itself. A triangle with a vertex twice then goes, which opens nothing. */
static void add_triangle(mesher *work, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *indices = work->indices + 3 * (size_t)work->triangle_count;

    indices[0] = a;
    indices[1] = work->fragment->is_flipped ? c : b;
    indices[2] = work->fragment->is_flipped ? b : c;
    work->materials[work->triangle_count] = work->fragment->material;
    work->triangle_count += (a != b) & (b != c) & (c != a);
}

static void triangulate(mesher *work, const outline_point *points, uint32_t count)
{
    uint32_t *ring = work->ring, kept = 1;

    for (uint32_t i = 0; i < count; i++)
        ring[i] = vertex_at(work, points[i].spot);

    /* The corners that are kept gather at the start. The last point is one as soon as the first is cut off.
     */
    uint32_t last = ring[count - 1];
    bool last_is_corner = points[count - 1].is_corner;

    for (uint32_t i = 1; i < count; i++) {
        bool is_corner = i + 1 < count ? points[i].is_corner : last_is_corner;

        if (!is_corner && kept + count - i > 3) {
            kept--;
            add_triangle(work, kept > 0 ? ring[kept - 1] : last, ring[kept], ring[i]);
            last_is_corner |= kept == 0;
        }

        ring[kept++] = ring[i];
    }

    for (uint32_t i = 2; i < kept; i++)
        add_triangle(work, ring[0], ring[i - 1], ring[i]);
}

static void add_fragments(mesher *work, const patch *source, const stitched_outlines *outlines,
                          volume_rules rules, bool of_solid)
{
    for (uint32_t i = 0; i < source->fragment_count; i++) {
        const patch_fragment *fragment = &source->fragments[i];
        uint32_t count = outlines->starts[i + 1] - outlines->starts[i];
        bool bounds_solid = is_solid(rules, fragment->front_volume) || is_solid(rules, fragment->back_volume);

        work->fragment = fragment;

        if (count >= 3 && bounds_solid == of_solid)
            triangulate(work, outlines->points.items + outlines->starts[i], count);
    }
}

static float texture_coordinate(const float mapping[4], vec3f position)
{
    return (float)(dot((vec3){mapping[0], mapping[1], mapping[2]}, widen(position)) + mapping[3]);
}

static void write_vertices(const mesher *work, const convex *shape, double uv_scale, scree_mesh *mesh)
{
    uint32_t facing = NO_INDEX;
    scree_face_style style = {0};
    vec3f normal = {0};

    for (size_t i = 0; i < work->vertex_count; i++) {
        mesh_vertex vertex = work->vertices[i];

        if (vertex.facing != facing) {
            facing = vertex.facing;

            vec3 outward = shape->planes[facing / 2].normal;
            vec3 direction = facing % 2 ? minus((vec3){0}, outward) : outward;

            normal = narrow(unit(direction));
            style = style_with_mapping(shape->styles[facing / 2], direction, uv_scale);
        }

        memcpy(mesh->positions + 3 * i, &vertex.position, sizeof(vec3f));
        memcpy(mesh->normals + 3 * i, &normal, sizeof(vec3f));
        mesh->uvs[2 * i] = texture_coordinate(style.u, vertex.position);
        mesh->uvs[2 * i + 1] = texture_coordinate(style.v, vertex.position);
    }
}

scree_status mesh_of_patch(const patch *source, const convex *shape, const stitched_outlines *outlines,
                           mesh_settings settings, arena *scratch, scree_mesh **mesh,
                           uint32_t *solid_triangles)
{
    uint64_t most = outlines->points.count;
    mesher work = {.spots = outlines->spots};

    TRY_MEMORY(work.vertices = ARENA_ARRAY(scratch, mesh_vertex, most));
    TRY_MEMORY(work.indices = ARENA_ARRAY(scratch, uint32_t, 3 * most));
    TRY_MEMORY(work.materials = ARENA_ARRAY(scratch, uint16_t, most));
    TRY_MEMORY(work.ring = ARENA_ARRAY(scratch, uint32_t, most));
    TRY_MEMORY(work.latest = ARENA_ARRAY(scratch, uint32_t, 2 * (uint64_t)work.spots->count));
    memset(work.latest, 0xFF, 2 * sizeof(uint32_t) * work.spots->count);

    add_fragments(&work, source, outlines, settings.rules, true);
    *solid_triangles = work.triangle_count;
    add_fragments(&work, source, outlines, settings.rules, false);

    TRY_MEMORY(*mesh = mesh_create(scratch->memory, work.vertex_count, work.triangle_count, WITH_NORMALS));

    write_vertices(&work, shape, settings.uv_scale, *mesh);
    memcpy((*mesh)->indices, work.indices, 3 * sizeof(uint32_t) * work.triangle_count);
    memcpy((*mesh)->materials, work.materials, sizeof(uint16_t) * work.triangle_count);
    return SCREE_OK;
}
