/* Quickhull (Barber, Dobkin and Huhdanpaa 1996) on an integer lattice, where every decision is exact.

   The hull grows by the point that spans the largest tetrahedron with a face, so it is a good one whenever
   it stops. A new point replaces the faces in whose plane it lies too, which keeps every vertex a corner. */

#include "mesh/convex/hull.h"

#include "core/error.h"

#include <float.h>

enum {
    /* Normals then take 40 bits and heights 62. */
    LATTICE_BITS = 20,

    /* Under a smooth surface, a face leaves out about this many times the tetrahedron to its apex. */
    DOME_PER_TETRAHEDRON = 2,
};

/* The steps are powers of two, and coarse enough that every node is a float. */
typedef struct lattice {
    vec3 corner, step;
} lattice;

typedef struct node {
    int32_t x, y, z;
    uint32_t link; /* the next node above the same face; once on the hull, free for other uses */
} node;

typedef struct normal {
    int64_t x, y, z;
} normal;

typedef struct face {
    normal outward;
    int64_t offset;
    uint32_t corners[3];
    uint32_t neighbors[3]; /* across the side that leaves each corner */
    uint32_t first_above, apex;
    bool is_gone;
} face;

/* A side of a face that stays, next to one that goes. */
typedef struct horizon_edge {
    uint32_t from, to, outer_face;
} horizon_edge;

typedef struct growing_hull {
    node *nodes;
    face *faces;
    int64_t *apex_heights; /* for each face; 0 if nothing is above it */
    uint32_t slot_count;
    int64_t six_volumes;

    uint32_t *free_slots;
    uint32_t free_count;

    /* Of the latest step. */
    horizon_edge *horizon;
    uint32_t *cone;
    uint32_t horizon_count;
} growing_hull;

static double lattice_step(double low, double high)
{
    double finest_float = greater(greater(-low, high), FLT_MIN) / (1 << FLT_MANT_DIG);
    int exponent;

    (void)frexp(greater((high - low) / (1 << LATTICE_BITS), finest_float), &exponent);
    return ldexp(1, exponent);
}

static lattice snap_to_lattice(const vec3f *points, uint32_t count, node *nodes)
{
    scree_box box = bounds_of_points(points, count);
    vec3 step = {lattice_step(box.min.x, box.max.x), lattice_step(box.min.y, box.max.y),
                 lattice_step(box.min.z, box.max.z)};
    vec3 scale = {1 / step.x, 1 / step.y, 1 / step.z};
    vec3 corner = {floor(box.min.x * scale.x) * step.x, floor(box.min.y * scale.y) * step.y,
                   floor(box.min.z * scale.z) * step.z};

    for (uint32_t i = 0; i < count; i++) {
        vec3 p = minus(widen(points[i]), corner);

        nodes[i] = (node){(int32_t)(p.x * scale.x + 0.5), (int32_t)(p.y * scale.y + 0.5),
                          (int32_t)(p.z * scale.z + 0.5), NO_INDEX};
    }

    return (lattice){corner, step};
}

static inline normal normal_of(const node *a, const node *b, const node *c)
{
    int64_t ux = b->x - a->x, uy = b->y - a->y, uz = b->z - a->z;
    int64_t vx = c->x - a->x, vy = c->y - a->y, vz = c->z - a->z;

    return (normal){uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx};
}

static inline int64_t along(normal direction, const node *p)
{
    return direction.x * p->x + direction.y * p->y + direction.z * p->z;
}

/* Six times the volume of the tetrahedron that they span. */
static inline int64_t height_above(const face *base, const node *p)
{
    return along(base->outward, p) - base->offset;
}

static inline int64_t magnitude(int64_t value)
{
    return value < 0 ? -value : value;
}

static uint32_t farthest_from_point(const node *nodes, uint32_t count, const node *a)
{
    uint32_t farthest = 0;
    int64_t most = 0;

    for (uint32_t i = 0; i < count; i++) {
        int64_t x = nodes[i].x - a->x, y = nodes[i].y - a->y, z = nodes[i].z - a->z;
        int64_t distance = x * x + y * y + z * z;

        farthest = distance > most ? i : farthest;
        most = distance > most ? distance : most;
    }

    return farthest;
}

static uint32_t farthest_from_line(const node *nodes, uint32_t count, const node *a, const node *b)
{
    uint32_t farthest = 0;
    int64_t most = 0;

    for (uint32_t i = 0; i < count; i++) {
        normal across = normal_of(a, b, &nodes[i]);
        int64_t distance = magnitude(across.x) + magnitude(across.y) + magnitude(across.z);

        farthest = distance > most ? i : farthest;
        most = distance > most ? distance : most;
    }

    return farthest;
}

static uint32_t farthest_from_face(const node *nodes, uint32_t count, const face *base)
{
    uint32_t farthest = 0;
    int64_t most = 0;

    for (uint32_t i = 0; i < count; i++) {
        int64_t distance = magnitude(height_above(base, &nodes[i]));

        farthest = distance > most ? i : farthest;
        most = distance > most ? distance : most;
    }

    return farthest;
}

static inline uint32_t add_face(growing_hull *hull, uint32_t a, uint32_t b, uint32_t c, uint32_t neighbor)
{
    uint32_t slot = hull->free_count > 0 ? hull->free_slots[--hull->free_count] : hull->slot_count++;
    normal outward = normal_of(&hull->nodes[a], &hull->nodes[b], &hull->nodes[c]);

    hull->faces[slot] = (face){.outward = outward,
                               .offset = along(outward, &hull->nodes[a]),
                               .corners = {a, b, c},
                               .neighbors = {neighbor, neighbor, neighbor},
                               .first_above = NO_INDEX};
    hull->apex_heights[slot] = 0;
    return slot;
}

/* Gives the node to that of these faces which it is highest above. If there is none, it is inside for good.
 */
static inline void place_node(growing_hull *hull, uint32_t index, const uint32_t *slots, uint32_t slot_count)
{
    node *placed = &hull->nodes[index];
    uint32_t best = 0;
    int64_t most = 0;

    for (const uint32_t *slot = slots; slot < slots + slot_count; slot++) {
        int64_t height = height_above(&hull->faces[*slot], placed);

        best = height > most ? *slot : best;
        most = height > most ? height : most;
    }

    if (most > 0) {
        face *base = &hull->faces[best];
        int64_t highest = hull->apex_heights[best];

        placed->link = base->first_above;
        base->first_above = index;
        base->apex = most > highest ? index : base->apex;
        hull->apex_heights[best] = most > highest ? most : highest;
    }
}

/* Removes the faces that do not have the node below them, which form a disc around `first`, and finds its
   rim. Returns how many went; their slots are the last free ones. */
static uint32_t remove_lit_faces(growing_hull *hull, uint32_t first, const node *light)
{
    uint32_t *lit = hull->free_slots + hull->free_count, lit_count = 0;

    hull->horizon_count = 0;
    hull->faces[first].is_gone = true;
    hull->six_volumes += hull->apex_heights[first];
    lit[lit_count++] = first;

    for (uint32_t i = 0; i < lit_count; i++) {
        const face *gone = &hull->faces[lit[i]];

        hull->apex_heights[lit[i]] = 0;

        for (uint32_t side = 0, before = 2; side < 3; before = side++) {
            uint32_t slot = gone->neighbors[before];
            face *next = &hull->faces[slot];

            if (next->is_gone)
                continue;

            int64_t height = height_above(next, light);

            if (height < 0) {
                hull->horizon[hull->horizon_count++] =
                    (horizon_edge){gone->corners[before], gone->corners[side], slot};
            } else {
                next->is_gone = true;
                hull->six_volumes += height;
                lit[lit_count++] = slot;
            }
        }
    }

    hull->free_count += lit_count;
    return lit_count;
}

static void build_cone(growing_hull *hull, uint32_t tip)
{
    for (uint32_t i = 0; i < hull->horizon_count; i++) {
        horizon_edge rim = hull->horizon[i];
        face *outer = &hull->faces[rim.outer_face];
        uint32_t slot = add_face(hull, rim.from, rim.to, tip, rim.outer_face);

        outer->neighbors[(outer->corners[1] == rim.to) + 2 * (outer->corners[2] == rim.to)] = slot;
        hull->nodes[rim.from].link = hull->cone[i] = slot;
    }

    for (uint32_t i = 0; i < hull->horizon_count; i++) {
        uint32_t next = hull->nodes[hull->horizon[i].to].link;

        hull->faces[hull->cone[i]].neighbors[1] = next;
        hull->faces[next].neighbors[2] = hull->cone[i];
    }
}

static void add_apex_of(growing_hull *hull, uint32_t slot)
{
    uint32_t tip = hull->faces[slot].apex;
    uint32_t lit_count = remove_lit_faces(hull, slot, &hull->nodes[tip]);
    uint32_t orphans[MOST_HULL_TRIANGLES];

    for (uint32_t i = 0; i < lit_count; i++)
        orphans[i] = hull->faces[hull->free_slots[hull->free_count - 1 - i]].first_above;

    build_cone(hull, tip);

    for (uint32_t i = 0; i < lit_count; i++) {
        for (uint32_t orphan = orphans[i], next; orphan != NO_INDEX; orphan = next) {
            next = hull->nodes[orphan].link;
            place_node(hull, orphan, hull->cone, hull->horizon_count);
        }
    }
}

/* Starts with a large tetrahedron, as a cone over a triangle. Returns false if there is none. */
static bool start_hull(growing_hull *hull, uint32_t count)
{
    const node *nodes = hull->nodes;
    uint32_t a = farthest_from_point(nodes, count, &nodes[0]);
    uint32_t b = farthest_from_point(nodes, count, &nodes[a]);
    uint32_t c = farthest_from_line(nodes, count, &nodes[a], &nodes[b]);
    uint32_t front = add_face(hull, a, b, c, 1), back = add_face(hull, a, c, b, 0);
    uint32_t tip = farthest_from_face(nodes, count, &hull->faces[front]);
    int64_t height = height_above(&hull->faces[front], &nodes[tip]);
    uint32_t lit = height > 0 ? front : back;

    if (height == 0)
        return false;

    hull->apex_heights[lit] = magnitude(height);
    remove_lit_faces(hull, lit, &nodes[tip]);
    build_cone(hull, tip);

    for (uint32_t i = 0; i < count; i++)
        place_node(hull, i, (const uint32_t[]){0, 1, 2, 3}, 4);

    return true;
}

static uint32_t face_count(const growing_hull *hull)
{
    return hull->slot_count - hull->free_count;
}

static void grow_hull(growing_hull *hull, hull_limits limits)
{
    while (face_count(hull) < 2 * limits.most_points - 4) {
        uint32_t best = 0;
        int64_t most = 0;

        for (uint32_t i = 0; i < hull->slot_count; i++) {
            best = hull->apex_heights[i] > most ? i : best;
            most = hull->apex_heights[i] > most ? hull->apex_heights[i] : most;
        }

        if ((double)most <= limits.least_gain * (double)hull->six_volumes)
            return;

        add_apex_of(hull, best);
    }
}

/* Fills arrays that are large enough. */
static convex_hull finish_hull(const growing_hull *hull, lattice grid, vec3f *points,
                               hull_triangle *triangles)
{
    double unit_volume = grid.step.x * grid.step.y * grid.step.z / 6;
    convex_hull result = {points, triangles, .volume = (double)hull->six_volumes * unit_volume};
    uint32_t sources[MOST_HULL_POINTS];

    for (uint32_t i = 0; i < hull->slot_count; i++) {
        if (hull->faces[i].is_gone)
            continue;

        for (int corner = 0; corner < 3; corner++) {
            uint32_t index = hull->faces[i].corners[corner];
            node *p = &hull->nodes[index];

            if (p->link >= result.point_count || sources[p->link] != index) {
                p->link = result.point_count++;
                sources[p->link] = index;
                points[p->link] = narrow(
                    plus(grid.corner, (vec3){p->x * grid.step.x, p->y * grid.step.y, p->z * grid.step.z}));
            }

            triangles[result.triangle_count].corners[corner] = (uint8_t)p->link;
        }

        result.triangle_count++;
        result.lost_volume += DOME_PER_TETRAHEDRON * (double)hull->apex_heights[i] * unit_volume;
    }

    return result;
}

scree_status hull_build(const vec3f *points, uint32_t count, hull_limits limits, arena *scratch,
                        convex_hull *hull)
{
    *hull = (convex_hull){0};

    if (count < 4)
        return SCREE_OK;

    uint32_t most_points = count < limits.most_points ? count : limits.most_points;
    uint32_t most_faces = 2 * most_points - 4;
    vec3f *corners = ARENA_ARRAY(scratch, vec3f, most_points);
    hull_triangle *triangles = ARENA_ARRAY(scratch, hull_triangle, most_faces);
    arena_mark mark = arena_save(scratch);
    growing_hull growing = {0};

    TRY_MEMORY(corners);
    TRY_MEMORY(triangles);
    TRY_MEMORY(growing.nodes = ARENA_ARRAY(scratch, node, count));
    TRY_MEMORY(growing.faces = ARENA_ARRAY(scratch, face, most_faces));
    TRY_MEMORY(growing.apex_heights = ARENA_ARRAY(scratch, int64_t, most_faces));
    TRY_MEMORY(growing.free_slots = ARENA_ARRAY(scratch, uint32_t, most_faces));
    TRY_MEMORY(growing.horizon = ARENA_ARRAY(scratch, horizon_edge, most_points));
    TRY_MEMORY(growing.cone = ARENA_ARRAY(scratch, uint32_t, most_points));

    lattice grid = snap_to_lattice(points, count, growing.nodes);

    if (start_hull(&growing, count)) {
        grow_hull(&growing, limits);
        *hull = finish_hull(&growing, grid, corners, triangles);
    }

    arena_rewind(scratch, mark);
    return SCREE_OK;
}

scree_status hull_build_thick(const vec3f *points, uint32_t count, hull_limits limits, arena *scratch,
                              convex_hull *hull)
{
    TRY(hull_build(points, count, limits, scratch, hull));

    if (hull->point_count > 0)
        return SCREE_OK;

    /* Each point becomes a tetrahedron several steps of the lattice wide. */
    scree_box bounds = bounds_of_points(points, count);
    double reach = greater(largest_magnitude(bounds.min), largest_magnitude(bounds.max));
    double pad = greater(0x1p-17 * largest_magnitude(box_size(bounds)), 0x1p-21 * reach) + FLT_MIN;
    const vec3 offsets[] = {{pad, pad, pad}, {pad, -pad, -pad}, {-pad, pad, -pad}, {-pad, -pad, pad}};
    vec3f *padded = ARENA_ARRAY(scratch, vec3f, 4 * (uint64_t)count);
    TRY_MEMORY(padded);

    for (uint32_t i = 0; i < 4 * count; i++)
        padded[i] = narrow(plus(widen(points[i / 4]), offsets[i % 4]));

    return hull_build(padded, 4 * count, limits, scratch, hull);
}
