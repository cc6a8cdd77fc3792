/* Building a box tree from the top down. Boxes are binned by their centres, and split where the surface area
   heuristic is lowest (Wald 2007). Three such splits make a node. */

#include "core/box_node.h"

enum {
    MOST_BINS = 16
};

/* Some of the tree's loose boxes. */
typedef struct box_run {
    loose_box *boxes;
    uint32_t count;
    aabb bounds;
} box_run;

typedef struct binning {
    int axis;
    float start, scale; /* of twice the centres */
    uint32_t bin_count;
} binning;

typedef struct bin {
    aabb bounds;
    uint32_t count;
} bin;

static box_run run_of(loose_box *boxes, uint32_t count)
{
    box_run run = {boxes, count, INSIDE_OUT_AABB};

    for (uint32_t i = 0; i < count; i++)
        run.bounds = aabbs_joined(run.bounds, boxes[i].box);

    return run;
}

/* Along the axis on which the centres are spread the most. */
static binning plan_bins(const box_run *run)
{
    aabb spread = INSIDE_OUT_AABB;

    for (uint32_t i = 0; i < run->count; i++) {
        const aabb *box = &run->boxes[i].box;
        float x = box->min[0] + box->max[0], y = box->min[1] + box->max[1], z = box->min[2] + box->max[2];

        spread = aabbs_joined(spread, (aabb){{x, y, z}, {x, y, z}});
    }

    binning plan = {.bin_count = run->count < MOST_BINS ? run->count : MOST_BINS};
    float widest = 0;

    for (int axis = 0; axis < 3; axis++) {
        if (spread.max[axis] - spread.min[axis] > widest) {
            widest = spread.max[axis] - spread.min[axis];
            plan.axis = axis;
        }
    }

    plan.start = spread.min[plan.axis];
    plan.scale = widest > 0 ? (float)plan.bin_count / widest : 0;
    return plan;
}

static inline uint32_t bin_of(const binning *plan, const aabb *box)
{
    float place = (box->min[plan->axis] + box->max[plan->axis] - plan->start) * plan->scale;
    float last = (float)(plan->bin_count - 1);

    return (uint32_t)(int32_t)(place < last ? place : last);
}

static bin bins_joined(bin a, const bin *b)
{
    return (bin){aabbs_joined(a.bounds, b->bounds), a.count + b->count};
}

/* The first bin of the second part, or 0 if the boxes cannot be told apart. */
static uint32_t choose_border(const bin *bins, uint32_t bin_count, bool must_halve, bin parts[2])
{
    bin from[MOST_BINS], before = bins[0];
    float least_cost = INFINITY;
    uint32_t best = 0;

    from[bin_count - 1] = bins[bin_count - 1];

    for (uint32_t i = bin_count - 1; i > 1; i--)
        from[i - 1] = bins_joined(from[i], &bins[i - 1]);

    for (uint32_t i = 1; i < bin_count; before = bins_joined(before, &bins[i++])) {
        if (before.count == 0 || from[i].count == 0)
            continue;

        float first = (float)before.count, second = (float)from[i].count;
        float cost = must_halve ? fabsf(first - second)
                                : first * aabb_area(before.bounds) + second * aabb_area(from[i].bounds);

        if (cost < least_cost) {
            least_cost = cost;
            best = i;
            parts[0] = before;
            parts[1] = from[i];
        }
    }

    return best;
}

/* Every box is swapped, since a branch here would be unpredictable. */
static void partition(const box_run *run, const binning *plan, uint32_t border)
{
    loose_box *next = run->boxes;

    for (loose_box *at = run->boxes; at < run->boxes + run->count; at++) {
        loose_box moved = *at;
        bool is_first = bin_of(plan, &at->box) < border;

        *at = *next;
        *next = moved;
        next += is_first;
    }
}

/* Leaves the first part in `run`, and returns the second. */
static box_run split(box_run *run, bool must_halve)
{
    binning plan = plan_bins(run);
    bin bins[MOST_BINS], parts[2] = {0};

    for (uint32_t i = 0; i < MOST_BINS; i++)
        bins[i] = (bin){INSIDE_OUT_AABB, 0};

    for (uint32_t i = 0; i < run->count; i++) {
        bin *chosen = &bins[bin_of(&plan, &run->boxes[i].box)];

        chosen->bounds = aabbs_joined(chosen->bounds, run->boxes[i].box);
        chosen->count++;
    }

    uint32_t border = choose_border(bins, plan.bin_count, must_halve, parts), count = run->count;
    partition(run, &plan, border);

    if (border == 0 || must_halve) {
        *run = run_of(run->boxes, count / 2);
        return run_of(run->boxes + count / 2, count - count / 2);
    }

    *run = (box_run){run->boxes, parts[0].count, parts[0].bounds};
    return (box_run){run->boxes + parts[0].count, parts[1].count, parts[1].bounds};
}

/* Of a tree whose nodes are all full. */
static uint32_t least_height(uint32_t count)
{
    return (halvings_of(count) + 1) / 2;
}

/* Runs that would fill a node of their own come last. */
static box_run *next_to_split(box_run *runs, uint32_t run_count, bool must_halve)
{
    box_run *best = NULL;
    float most = 0;

    for (box_run *run = runs; run < runs + run_count; run++) {
        float urge = must_halve ? (float)run->count : aabb_area(run->bounds);

        if (run->count <= BOX_LANES)
            urge = -(float)run->count;

        if (run->count > 1 && (!best || urge > most)) {
            best = run;
            most = urge;
        }
    }

    return best;
}

static void fill_node(box_tree *tree, uint32_t index, box_run whole, uint32_t height_limit)
{
    if (whole.count <= BOX_LANES) {
        for (uint32_t i = 0; i < whole.count; i++)
            append_child(tree, index, whole.boxes[i]);

        recount_node(tree, index);
        return;
    }

    bool must_halve = least_height(whole.count) >= height_limit;
    box_run runs[BOX_LANES] = {whole};

    for (uint32_t count = 1; count < BOX_LANES; count++)
        runs[count] = split(next_to_split(runs, count, must_halve), must_halve);

    for (uint32_t lane = 0; lane < BOX_LANES; lane++) {
        loose_box child = runs[lane].boxes[0];

        if (runs[lane].count > 1) {
            child = (loose_box){runs[lane].bounds, take_node(tree)};
            fill_node(tree, child.child, runs[lane], height_limit - 1);
        }

        append_child(tree, index, child);
    }

    recount_node(tree, index);
}

void box_node_build(box_tree *tree, uint32_t index, uint32_t count)
{
    fill_node(tree, index, run_of(tree->loose, count), least_height(count) + BOX_SPARE_LEVELS);
}
