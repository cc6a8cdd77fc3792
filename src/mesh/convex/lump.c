/* Cutting a lump by a plane, and taking it apart. */

#include "mesh/convex/lump.h"

#include "core/disjoint_sets.h"
#include "core/index_table.h"
#include "mesh/mass.h"
#include "polygon/ears.h"

typedef struct cut_edge {
    uint32_t kept, lost;
} cut_edge;

typedef struct cutter {
    const lump *whole;
    lump *part;
    double *heights;
    uint32_t *numbers; /* in the part, or NO_INDEX */
    uint32_t kept_count;

    cut_edge *edges; /* for each new point */
    index_table edge_table;

    vec3 across, up;
    loop_edge *rim;
    uint32_t rim_count;
} cutter;

double lump_volume(const lump *whole)
{
    return mass_of_solid((vec3){0}, whole->points, whole->corners, whole->triangle_count).volume;
}

static scree_status reserve_lump(lump *made, uint64_t point_count, uint64_t triangle_count, arena *scratch)
{
    *made = (lump){0};
    TRY_MEMORY(made->points = ARENA_ARRAY(scratch, vec3f, point_count));
    TRY_MEMORY(made->corners = ARENA_ARRAY(scratch, uint32_t, 3 * triangle_count));
    return SCREE_OK;
}

static void add_triangle(lump *made, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t *corners = made->corners + 3 * (size_t)made->triangle_count++;

    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

/* The new point on an edge, which both its triangles share. */
static uint32_t point_on_edge(cutter *state, uint32_t kept, uint32_t lost)
{
    uint32_t *slot = table_first(&state->edge_table, hash_with(hash_with(0, kept), lost));
    const vec3f *points = state->whole->points;
    lump *part = state->part;

    while (*slot != NO_INDEX && (state->edges[*slot].kept != kept || state->edges[*slot].lost != lost))
        slot = table_next(&state->edge_table, slot);

    if (*slot == NO_INDEX) {
        *slot = part->point_count - state->kept_count;
        state->edges[*slot] = (cut_edge){kept, lost};
        part->points[part->point_count++] =
            narrow(cut_point(points[kept], state->heights[kept], points[lost], state->heights[lost]));
    }

    return state->kept_count + *slot;
}

static void clip_triangle(cutter *state, const uint32_t *corners)
{
    uint32_t polygon[4], count = 0, leaves = NO_INDEX, returns = NO_INDEX;

    for (int i = 0, before = 2; i < 3; before = i++) {
        uint32_t from = state->numbers[corners[before]], to = state->numbers[corners[i]];

        if (from != NO_INDEX && to == NO_INDEX)
            polygon[count++] = leaves = point_on_edge(state, corners[before], corners[i]);

        if (from == NO_INDEX && to != NO_INDEX)
            polygon[count++] = returns = point_on_edge(state, corners[i], corners[before]);

        if (to != NO_INDEX)
            polygon[count++] = to;
    }

    for (uint32_t i = 2; i < count; i++)
        add_triangle(state->part, polygon[0], polygon[i - 1], polygon[i]);

    if (leaves != returns) {
        vec3 start = widen(state->part->points[returns]);

        state->rim[state->rim_count++] =
            (loop_edge){returns, leaves, {dot(start, state->across), dot(start, state->up)}};
    }
}

static scree_status add_cap(cutter *state, double thinnest, arena *scratch)
{
    lump *part = state->part;
    index_list cap = {0};

    TRY(clip_ears(state->rim, state->rim_count, thinnest, scratch, &cap));

    size_t side_count = 3 * (size_t)part->triangle_count;
    uint32_t *corners = ARENA_ARRAY(scratch, uint32_t, (uint64_t)side_count + cap.count);
    TRY_MEMORY(corners);

    part->corners = memcpy(corners, part->corners, side_count * sizeof(uint32_t));
    part->triangle_count += cap.count / 3;

    for (uint32_t i = 0; i < cap.count; i++)
        corners[side_count + i] = state->rim[cap.items[i]].from;

    return SCREE_OK;
}

scree_status lump_below(const lump *whole, lump_cut cut, arena *scratch, lump *part)
{
    uint64_t count = whole->triangle_count;
    cutter state = {.whole = whole, .part = part};

    plane_frame(cut.plane.normal, &state.across, &state.up);
    TRY(reserve_lump(part, whole->point_count + 2 * count, 2 * count, scratch));
    TRY(table_create(&state.edge_table, 2 * count, scratch));
    TRY_MEMORY(state.heights = ARENA_ARRAY(scratch, double, whole->point_count));
    TRY_MEMORY(state.numbers = ARENA_ARRAY(scratch, uint32_t, whole->point_count));
    TRY_MEMORY(state.edges = ARENA_ARRAY(scratch, cut_edge, 2 * count));
    TRY_MEMORY(state.rim = ARENA_ARRAY(scratch, loop_edge, count));

    for (uint32_t i = 0; i < whole->point_count; i++) {
        state.heights[i] = height_over(cut.plane, widen(whole->points[i]));
        state.numbers[i] = state.heights[i] < -cut.margin ? part->point_count : NO_INDEX;

        if (state.numbers[i] != NO_INDEX)
            part->points[part->point_count++] = whole->points[i];
    }

    state.kept_count = part->point_count;

    for (size_t t = 0; t < count; t++)
        clip_triangle(&state, whole->corners + 3 * t);

    return state.rim_count > 0 ? add_cap(&state, cut.margin, scratch) : SCREE_OK;
}

scree_status lump_islands(const lump *whole, arena *scratch, lump_list *islands)
{
    const uint32_t *end = whole->corners + 3 * (size_t)whole->triangle_count;
    uint32_t *sets = sets_create(scratch, whole->point_count), first = islands->count;
    uint32_t *homes = ARENA_ARRAY(scratch, uint32_t, whole->point_count);
    uint32_t *numbers = sets; /* of the points in their islands, once the sets have served */

    TRY_MEMORY(sets);
    TRY_MEMORY(homes);

    for (const uint32_t *t = whole->corners; t < end; t += 3) {
        sets_unite(sets, t[0], t[1]);
        sets_unite(sets, t[0], t[2]);
    }

    for (uint32_t i = 0; i < whole->point_count; i++) {
        uint32_t root = sets_find(sets, i);

        if (root == i)
            TRY(LIST_PUSH(scratch, islands, (lump){0}));

        homes[i] = root == i ? islands->count - 1 : homes[root];
        islands->items[homes[i]].point_count++;
    }

    for (const uint32_t *t = whole->corners; t < end; t += 3)
        islands->items[homes[t[0]]].triangle_count++;

    for (uint32_t i = first; i < islands->count; i++) {
        lump *island = &islands->items[i];
        TRY(reserve_lump(island, island->point_count, island->triangle_count, scratch));
    }

    for (uint32_t i = 0; i < whole->point_count; i++) {
        lump *island = &islands->items[homes[i]];

        numbers[i] = island->point_count++;
        island->points[numbers[i]] = whole->points[i];
    }

    for (const uint32_t *t = whole->corners; t < end; t += 3)
        add_triangle(&islands->items[homes[t[0]]], numbers[t[0]], numbers[t[1]], numbers[t[2]]);

    return SCREE_OK;
}

static uint32_t grid_place(double offset, double extent, uint32_t cells)
{
    return offset < extent ? (uint32_t)(offset / extent * (cells - 0.5)) : cells - 1;
}

/* Vertex clustering (Rossignac and Borrel 1993), which keeps a mesh closed. */
scree_status lump_coarsen(const lump *whole, uint32_t cells, arena *scratch, lump *rough)
{
    scree_box bounds = bounds_of_points(whole->points, whole->point_count);
    vec3 size = box_size(bounds);
    uint32_t *grid = ARENA_ZEROED(scratch, uint32_t, cells * cells * cells); /* numbers, from 1 */
    uint32_t *numbers = ARENA_ARRAY(scratch, uint32_t, whole->point_count);

    TRY_MEMORY(grid);
    TRY_MEMORY(numbers);
    TRY(reserve_lump(rough, whole->point_count, whole->triangle_count, scratch));

    for (uint32_t i = 0; i < whole->point_count; i++) {
        vec3 p = minus(widen(whole->points[i]), bounds.min);
        uint32_t row = grid_place(p.z, size.z, cells) * cells + grid_place(p.y, size.y, cells);
        uint32_t *cell = &grid[row * cells + grid_place(p.x, size.x, cells)];

        if (*cell == 0) {
            rough->points[rough->point_count++] = whole->points[i];
            *cell = rough->point_count;
        }

        numbers[i] = *cell - 1;
    }

    for (const uint32_t *t = whole->corners; t < whole->corners + 3 * (size_t)whole->triangle_count; t += 3) {
        uint32_t a = numbers[t[0]], b = numbers[t[1]], c = numbers[t[2]];

        if (a != b && b != c && c != a)
            add_triangle(rough, a, b, c);
    }

    return SCREE_OK;
}
