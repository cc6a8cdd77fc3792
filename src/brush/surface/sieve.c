/* The loop over a block of spots is for compilers to vectorise. Most blocks have nothing to report. */

#include "brush/surface/sieve.h"

enum {
    BLOCK_SIZE = 8,
    SPOTS_IN_A_STRIP = 8,
    FEWEST_FOR_STRIPS = 48,
};

scree_status sieve_create(sieve *made, const spot_set *spots, arena *scratch)
{
    uint32_t room = spots->count + BLOCK_SIZE;

    made->spots = spots;
    TRY_MEMORY(made->across_values = ARENA_ARRAY(scratch, float, room));
    TRY_MEMORY(made->up_values = ARENA_ARRAY(scratch, float, room));
    TRY_MEMORY(made->members = ARENA_ARRAY(scratch, uint32_t, room));
    TRY_MEMORY(made->unsorted = ARENA_ARRAY(scratch, uint32_t, room));
    TRY_MEMORY(made->strip_starts = ARENA_ARRAY(scratch, uint32_t, room / SPOTS_IN_A_STRIP + 2));
    return SCREE_OK;
}

static float coordinate(const sieve *filled, uint32_t spot, int axis)
{
    const vec3f *position = &filled->spots->positions[spot];
    float coordinates[3] = {position->x, position->y, position->z};

    return coordinates[axis];
}

static void choose_axes(sieve *filled, vec3 normal, const aabb *bounds)
{
    double steepest = largest_magnitude(normal);
    int dropped = fabs(normal.x) == steepest ? 0 : 2 - (fabs(normal.y) == steepest);
    int first = (dropped + 1) % 3, second = (dropped + 2) % 3;
    bool first_is_wider =
        bounds->max[first] - bounds->min[first] >= bounds->max[second] - bounds->min[second];

    filled->across = first_is_wider ? first : second;
    filled->up = first_is_wider ? second : first;
}

static uint32_t strip_of(const sieve *filled, float across)
{
    return (uint32_t)((across - filled->strip_origin) * filled->strip_scale);
}

/* A counting sort. */
static void group_in_strips(sieve *filled, const aabb *bounds)
{
    uint32_t *starts = filled->strip_starts;

    filled->strip_count = filled->count / SPOTS_IN_A_STRIP;
    filled->strip_origin = bounds->min[filled->across];

    /* The last strip takes only what lies at the very end, or is rounded there. */
    float width = bounds->max[filled->across] - filled->strip_origin;
    filled->strip_scale = width > 0 ? (float)(filled->strip_count - 1) / width * 0.999F : 0;

    memset(starts, 0, (filled->strip_count + 1) * sizeof(uint32_t));

    for (uint32_t i = 0; i < filled->count; i++)
        starts[strip_of(filled, coordinate(filled, filled->unsorted[i], filled->across))]++;

    for (uint32_t strip = 1; strip <= filled->strip_count; strip++)
        starts[strip] += starts[strip - 1];

    for (uint32_t i = 0; i < filled->count; i++) {
        uint32_t spot = filled->unsorted[i];
        filled->members[--starts[strip_of(filled, coordinate(filled, spot, filled->across))]] = spot;
    }
}

void sieve_fill(sieve *filled, const exact_plane *plane, const aabb *bounds)
{
    const spot_set *spots = filled->spots;
    scree_box box = box_of_aabb(*bounds);
    double slack = rounding_slack(greater(largest_magnitude(box.min), largest_magnitude(box.max)));
    bool is_axial = taxicab_norm(plane->normal) == largest_magnitude(plane->normal);
    uint32_t *found = filled->unsorted, count = 0;

    for (uint32_t spot = 0; spot < spots->count; spot++) {
        found[count] = spot;
        count += aabb_holds(bounds, spots->positions[spot]);
    }

    if (!is_axial) {
        uint32_t boxed_count = count;

        count = 0;

        for (uint32_t i = 0; i < boxed_count; i++) {
            found[count] = found[i];
            count += fabs(dot(plane->normal, widen(spots->positions[found[i]])) - plane->offset) <= slack;
        }
    }

    choose_axes(filled, plane->normal, bounds);
    filled->count = count;
    filled->slack = (float)slack;
    filled->strip_count = 0;

    if (count >= FEWEST_FOR_STRIPS)
        group_in_strips(filled, bounds);
    else
        memcpy(filled->members, found, count * sizeof(uint32_t));

    for (uint32_t i = 0; i < count; i++) {
        filled->across_values[i] = coordinate(filled, filled->members[i], filled->across);
        filled->up_values[i] = coordinate(filled, filled->members[i], filled->up);
    }

    for (uint32_t i = count; i < count + BLOCK_SIZE; i++) {
        filled->across_values[i] = filled->up_values[i] = INFINITY;
        filled->members[i] = NO_INDEX;
    }
}

/* An edge in the sieve's two coordinates. */
typedef struct flat_edge {
    uint32_t from, to;
    float x, y, dx, dy;
    float min_x, max_x, min_y, max_y;
    float slack;
} flat_edge;

static flat_edge flatten(const sieve *filled, uint32_t from, uint32_t to)
{
    float x = coordinate(filled, from, filled->across), y = coordinate(filled, from, filled->up);
    float end_x = coordinate(filled, to, filled->across), end_y = coordinate(filled, to, filled->up);
    flat_edge edge = {from,
                      to,
                      x,
                      y,
                      end_x - x,
                      end_y - y,
                      x < end_x ? x : end_x,
                      x > end_x ? x : end_x,
                      y < end_y ? y : end_y,
                      y > end_y ? y : end_y,
                      0};

    /* Of a cross product: the three points' rounding, and that of the floats here. */
    edge.slack = 4 * filled->slack * (fabsf(edge.dx) + fabsf(edge.dy));
    return edge;
}

/* A bit for each spot of a block that may be within the edge. */
static uint32_t sift_block(const sieve *filled, uint32_t first, const flat_edge *edge)
{
    static const uint32_t bits[BLOCK_SIZE] = {1, 2, 4, 8, 16, 32, 64, 128};
    const float *x = filled->across_values + first, *y = filled->up_values + first;
    const uint32_t *spots = filled->members + first;
    uint32_t kept = 0;

    KEEP_LOOP
    for (int i = 0; i < BLOCK_SIZE; i++) {
        float turn = (x[i] - edge->x) * edge->dy - (y[i] - edge->y) * edge->dx;
        int may_be = (x[i] >= edge->min_x) & (x[i] <= edge->max_x) & (y[i] >= edge->min_y) &
                     (y[i] <= edge->max_y) & (fabsf(turn) <= edge->slack) & (spots[i] != edge->from) &
                     (spots[i] != edge->to);

        kept |= bits[i] & (uint32_t)-may_be;
    }

    return kept;
}

uint32_t sieve_find(const sieve *filled, uint32_t from, uint32_t to, uint32_t *found)
{
    flat_edge edge = flatten(filled, from, to);
    uint32_t first = 0, end = filled->count, count = 0;

    if (filled->strip_count > 0) {
        first = filled->strip_starts[strip_of(filled, edge.min_x)];
        end = filled->strip_starts[strip_of(filled, edge.max_x) + 1];
    }

    for (; first < end; first += BLOCK_SIZE)
        for (uint32_t kept = sift_block(filled, first, &edge); kept != 0; kept &= kept - 1)
            found[count++] = filled->members[first + lowest_bit(kept)];

    return count;
}
