/* Running bond is no Voronoi diagram, but a grid of half bricks is, and each two halves then share an owner.
   The grid is made finer until enough bricks hold sample points. Those with the fewest join their neighbours,
   which leaves just as many as were asked for. */

#include "fracture/pattern/bricks.h"

#include "core/sort.h"

enum {
    SAMPLES_FOR_A_BRICK = 24,
    FEWEST_SAMPLES = 512
};

/* In units of a brick's width, which is half of its length. */
static const double brick_height = 0.7;

typedef struct wall {
    scree_box bounds;
    bool along_z;
    uint32_t halves, courses, leaves; /* along it, up it and through it */
    uint32_t *sample_counts;          /* for each brick, under the index of its first half */
    uint32_t filled_count;
} wall;

typedef struct brick {
    uint32_t first_half, sample_count;
} brick;

static bool is_fuller(const brick *a, const brick *b)
{
    return a->sample_count > b->sample_count;
}

DEFINE_SORT(sort_bricks, brick, is_fuller)

/* From a point to its coordinates along, up and through the wall, or back. */
static vec3 in_wall(const wall *bond, vec3 point)
{
    return bond->along_z ? (vec3){point.z, point.y, point.x} : point;
}

static uint32_t half_count(const wall *bond)
{
    return bond->halves * bond->courses * bond->leaves;
}

static uint32_t first_half_of(const wall *bond, uint32_t half)
{
    uint32_t along = half % bond->halves, course = half / bond->halves % bond->courses;
    return along > 0 && (along + course) % 2 == 1 ? half - 1 : half;
}

static uint32_t step_holding(double offset, double size, uint32_t steps)
{
    return size > 0 ? (uint32_t)lesser(greater(offset / size * steps, 0), steps - 1) : 0;
}

static scree_status count_samples(wall *bond, const vec3 *samples, uint32_t sample_count, arena *scratch)
{
    vec3 size = in_wall(bond, box_size(bond->bounds));

    TRY_MEMORY(bond->sample_counts = ARENA_ZEROED(scratch, uint32_t, half_count(bond)));
    bond->filled_count = 0;

    for (uint32_t i = 0; i < sample_count; i++) {
        vec3 offset = in_wall(bond, minus(samples[i], bond->bounds.min));
        uint32_t row = step_holding(offset.y, size.y, bond->courses) +
                       bond->courses * step_holding(offset.z, size.z, bond->leaves);
        uint32_t half = step_holding(offset.x, size.x, bond->halves) + bond->halves * row;

        bond->filled_count += bond->sample_counts[first_half_of(bond, half)]++ == 0;
    }

    return SCREE_OK;
}

static scree_status size_bricks(wall *bond, const vec3 *samples, uint32_t sample_count, uint32_t count,
                                arena *scratch, scree_error *error)
{
    const double refinement = 0.97;
    vec3 size = in_wall(bond, box_size(bond->bounds));
    double width = 2 * largest_magnitude(size);

    while (bond->filled_count < count) {
        vec3 steps = {greater(1, floor(size.x / width + 0.5)),
                      greater(1, floor(size.y / (width * brick_height) + 0.5)),
                      greater(1, floor(size.z / width + 0.5))};

        if (steps.x * steps.y * steps.z > MOST_SITES)
            return FAIL(error, SCREE_OUT_OF_RANGE, "the solid fills too little of its bounds for %u bricks",
                        count);

        bond->halves = (uint32_t)steps.x;
        bond->courses = (uint32_t)steps.y;
        bond->leaves = (uint32_t)steps.z;
        width *= refinement;

        if (half_count(bond) >= count)
            TRY(count_samples(bond, samples, sample_count, scratch));
    }

    return SCREE_OK;
}

/* Gives both halves of a brick an owner, unless they have one, and queues them. */
static void claim_brick(const wall *bond, uint32_t half, uint32_t owner, uint32_t *owners, index_list *queue)
{
    uint32_t first = first_half_of(bond, half);

    for (uint32_t i = first; i < half_count(bond) && first_half_of(bond, i) == first && owners[i] == NO_INDEX;
         i++) {
        owners[i] = owner;
        queue->items[queue->count++] = i;
    }
}

static scree_status assign_owners(const wall *bond, uint32_t count, arena *scratch, uint32_t *owners)
{
    const uint32_t strides[] = {1, bond->halves, bond->halves * bond->courses, half_count(bond)};
    LIST_OF(brick) bricks = {0};
    index_list queue = {0};

    for (uint32_t i = 0; i < half_count(bond); i++) {
        owners[i] = NO_INDEX;

        if (bond->sample_counts[i] > 0)
            TRY(LIST_PUSH(scratch, &bricks, (brick){i, bond->sample_counts[i]}));
    }

    TRY(sort_bricks(bricks.items, bricks.count, scratch));
    TRY(LIST_RESERVE(scratch, &queue, half_count(bond)));

    for (uint32_t i = 0; i < count && i < bricks.count; i++)
        claim_brick(bond, bricks.items[i].first_half, i, owners, &queue);

    /* Along the courses first, so that a brick which is left over makes another one longer. */
    for (int axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < queue.count; i++) {
            uint32_t half = queue.items[i], within = half % strides[axis + 1];

            if (within >= strides[axis])
                claim_brick(bond, half - strides[axis], owners[half], owners, &queue);

            if (within + strides[axis] < strides[axis + 1])
                claim_brick(bond, half + strides[axis], owners[half], owners, &queue);
        }
    }

    return SCREE_OK;
}

static vec3 site_of_half(const wall *bond, uint32_t half)
{
    uint32_t row = half / bond->halves, leaf = row / bond->courses;
    vec3 size = in_wall(bond, box_size(bond->bounds));
    vec3 offset = {size.x * (half % bond->halves + 0.5) / bond->halves,
                   size.y * (row % bond->courses + 0.5) / bond->courses,
                   size.z * (leaf + 0.5) / bond->leaves};

    return plus(bond->bounds.min, in_wall(bond, offset));
}

scree_status lay_bricks(sampler *space, vec3 axis, uint32_t count, scree_pattern *pattern, arena *scratch,
                        scree_error *error)
{
    pattern_recipe *recipe = &pattern->recipe;
    vec3 heading = taxicab_norm(axis) > 0 ? axis : box_size(space->bounds);
    wall bond = {.bounds = space->bounds, .along_z = fabs(heading.z) > fabs(heading.x)};
    uint32_t sample_count = FEWEST_SAMPLES + SAMPLES_FOR_A_BRICK * count;
    vec3 *samples = ARENA_ARRAY(scratch, vec3, sample_count);
    TRY_MEMORY(samples);

    for (uint32_t i = 0; i < sample_count; i++)
        samples[i] = sampler_next(space);

    TRY(size_bricks(&bond, samples, sample_count, count, scratch, error));
    TRY(LIST_RESERVE(&pattern->storage, &recipe->sites, half_count(&bond)));
    TRY(LIST_RESERVE(&pattern->storage, &recipe->owners, half_count(&bond)));

    recipe->sites.count = recipe->owners.count = half_count(&bond);

    for (uint32_t i = 0; i < half_count(&bond); i++)
        recipe->sites.items[i] = site_of_half(&bond, i);

    return assign_owners(&bond, count, scratch, recipe->owners.items);
}
