/* The far sides of the triangles around a point are its rim. On a manifold they form one loop or one chain.
 */

#include "io/optimize/fans.h"

#define FOLD_COSINE (-0.99)

typedef struct rim_side {
    uint32_t from, to;
} rim_side;

/* What a point is to the rim of the centre that was last looked at. */
typedef struct rim_point {
    uint32_t left_for, reached_for; /* that centre plus one, if a side leaves or reaches the point */
    uint32_t next;
} rim_point;

typedef struct fan_table {
    const indexed_surface *surface;
    uint32_t *starts; /* of each point's sides, and their end */
    rim_side *sides;
    rim_point *rim;
    bool *is_open;
    scree_box bounds;
} fan_table;

static uint32_t point_at(const indexed_surface *surface, size_t corner, size_t steps_on)
{
    return surface->point_of[surface->indices[corner - corner % 3 + (corner + steps_on) % 3]];
}

static void gather_sides(fan_table *fans)
{
    const indexed_surface *surface = fans->surface;
    size_t corner_count = 3 * (size_t)surface->triangle_count;

    for (size_t i = 0; i < corner_count; i++)
        fans->starts[point_at(surface, i, 0)]++;

    for (uint32_t i = 0; i < surface->point_count; i++) {
        fans->starts[i + 1] += fans->starts[i];
        fans->bounds = box_with_point(fans->bounds, widen(surface->points[i]));
    }

    for (size_t i = 0; i < corner_count; i++)
        fans->sides[--fans->starts[point_at(surface, i, 0)]] =
            (rim_side){point_at(surface, i, 1), point_at(surface, i, 2)};
}

static bool has_area(const vec3f *points, uint32_t center, rim_side side)
{
    return taxicab_norm(
               area_vector(widen(points[center]), widen(points[side.from]), widen(points[side.to]))) > 0;
}

/* Notes too whether the rim is open. */
static bool has_sound_rim(fan_table *fans, uint32_t center)
{
    const rim_side *sides = &fans->sides[fans->starts[center]];
    uint32_t count = fans->starts[center + 1] - fans->starts[center], mark = center + 1;
    rim_point *rim = fans->rim;

    for (uint32_t i = 0; i < count; i++) {
        if (rim[sides[i].from].left_for == mark || rim[sides[i].to].reached_for == mark ||
            !has_area(fans->surface->points, center, sides[i]))
            return false;

        rim[sides[i].from].left_for = rim[sides[i].to].reached_for = mark;
        rim[sides[i].from].next = sides[i].to;
    }

    uint32_t first = sides[0].from, walked = 0;

    for (uint32_t i = 0; i < count; i++) {
        if (rim[sides[i].from].reached_for != mark) {
            first = sides[i].from;
            fans->is_open[center] = true;
        }
    }

    for (uint32_t at = first; rim[at].left_for == mark && (walked == 0 || at != first); at = rim[at].next)
        walked++;

    return walked == count && (fans->is_open[center] || count >= 3);
}

/* Whether a triangle of a sound rim lies back upon the next. */
static bool is_folded(const fan_table *fans, uint32_t center)
{
    const vec3f *points = fans->surface->points;

    for (uint32_t i = fans->starts[center]; i < fans->starts[center + 1]; i++) {
        rim_side side = fans->sides[i];

        if (side.to < center || fans->rim[side.to].left_for != center + 1)
            continue;

        vec3 a = area_vector(widen(points[center]), widen(points[side.from]), widen(points[side.to]));
        vec3 b = area_vector(widen(points[center]), widen(points[side.to]),
                             widen(points[fans->rim[side.to].next]));

        if (dot(a, b) < 0 && dot(a, b) < FOLD_COSINE * length_of(a) * length_of(b))
            return true;
    }

    return false;
}

static bool share_upper_side(const fan_table *fans, uint32_t a, uint32_t b)
{
    for (int axis = 0; axis < 3; axis++) {
        double upper = component(fans->bounds.max, axis);

        if (upper > component(fans->bounds.min, axis) &&
            component(widen(fans->surface->points[a]), axis) == upper &&
            component(widen(fans->surface->points[b]), axis) == upper)
            return true;
    }

    return false;
}

/* Two chunks might each join the same two points of their seam, and that edge would have four triangles.
   So only the chunk that has the seam on a lower side may. */
static bool cuts_across_seam(const fan_table *fans, uint32_t center)
{
    uint32_t start = fans->starts[center], end = fans->starts[center + 1];

    for (uint32_t i = start; i < end; i++) {
        uint32_t other = fans->sides[i].from;

        if (!fans->is_open[other] || !share_upper_side(fans, center, other))
            continue;

        for (uint32_t k = start; k < end; k++)
            if (fans->sides[k].to == other)
                return true;
    }

    return false;
}

scree_status find_faulty_points(const indexed_surface *surface, bool *is_faulty, arena *scratch)
{
    arena_mark mark = arena_save(scratch);
    fan_table fans = {.surface = surface, .bounds = EMPTY_BOX};

    TRY_MEMORY(fans.starts = ARENA_ZEROED(scratch, uint32_t, (uint64_t)surface->point_count + 1));
    TRY_MEMORY(fans.sides = ARENA_ARRAY(scratch, rim_side, 3 * (uint64_t)surface->triangle_count));
    TRY_MEMORY(fans.rim = ARENA_ZEROED(scratch, rim_point, surface->point_count));
    TRY_MEMORY(fans.is_open = ARENA_ZEROED(scratch, bool, surface->point_count));
    gather_sides(&fans);

    for (uint32_t i = 0; i < surface->point_count; i++)
        is_faulty[i] =
            fans.starts[i] < fans.starts[i + 1] && (!has_sound_rim(&fans, i) || is_folded(&fans, i));

    for (uint32_t i = 0; i < surface->point_count; i++)
        is_faulty[i] = is_faulty[i] || (fans.is_open[i] && cuts_across_seam(&fans, i));

    arena_rewind(scratch, mark);
    return SCREE_OK;
}
