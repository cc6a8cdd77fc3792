/* Building a box tree from the top down. Boxes are binned by their centres, and split where the surface area
   heuristic is lowest (Wald 2007). Three such splits make a node. */

#include "core/spatial/box_node.h"

enum {
    MOST_BINS = 16,
    BOXES_IN_A_BIN = 4,

    /* A long run is judged by so many of its boxes, or up to twice that. */
    QUICK_SAMPLES = 64,
    THOROUGH_SAMPLES = 256,
};

/* A box as two whole vectors: the first four of its six floats, and the last four. */
typedef struct extent {
    float low[4], high[4];
} extent;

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
    uint32_t stride; /* between the boxes that are binned */
} binning;

/* A way to split a run. */
typedef struct division {
    binning plan;
    uint32_t border; /* the first bin of the second part */
    float cost;
} division;

typedef struct bin {
    extent bounds;
    uint32_t count;
} bin;

static const extent no_extent = {{INFINITY, INFINITY, INFINITY, INFINITY},
                                 {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};

static inline extent extent_of(const aabb *box)
{
    extent both;

    memcpy(both.low, box, sizeof both.low);
    memcpy(both.high, (const char *)(box + 1) - sizeof both.high, sizeof both.high);
    return both;
}

static inline aabb box_of_extent(const extent *both)
{
    return (aabb){{both->low[0], both->low[1], both->low[2]}, {both->high[1], both->high[2], both->high[3]}};
}

static inline void extend(extent *bounds, extent other)
{
    KEEP_LOOP
    for (int i = 0; i < 4; i++) {
        bounds->low[i] = bounds->low[i] < other.low[i] ? bounds->low[i] : other.low[i];
        bounds->high[i] = bounds->high[i] > other.high[i] ? bounds->high[i] : other.high[i];
    }
}

static box_run run_of(loose_box *boxes, uint32_t count)
{
    extent bounds = no_extent;

    for (uint32_t i = 0; i < count; i++)
        extend(&bounds, extent_of(&boxes[i].box));

    return (box_run){boxes, count, box_of_extent(&bounds)};
}

static uint32_t stride_through(const box_run *run, box_effort effort)
{
    uint32_t stride = effort == BUILD_THOROUGHLY ? run->count / THOROUGH_SAMPLES : run->count / QUICK_SAMPLES;

    return stride > 0 ? stride : 1;
}

/* Around twice the centres of the boxes that are binned. */
static aabb spread_of(const box_run *run, uint32_t stride)
{
    aabb spread = INSIDE_OUT_AABB;

    for (uint32_t i = 0; i < run->count; i += stride) {
        const aabb *box = &run->boxes[i].box;
        float x = box->min[0] + box->max[0], y = box->min[1] + box->max[1], z = box->min[2] + box->max[2];

        spread = aabbs_joined(spread, (aabb){{x, y, z}, {x, y, z}});
    }

    return spread;
}

static int widest_axis(const aabb *box)
{
    int widest = 0;

    for (int axis = 1; axis < 3; axis++)
        if (box->max[axis] - box->min[axis] > box->max[widest] - box->min[widest])
            widest = axis;

    return widest;
}

static binning plan_bins(const box_run *run, uint32_t stride, const aabb *spread, int axis)
{
    uint32_t wanted = 2 + run->count / BOXES_IN_A_BIN, bin_count = wanted < MOST_BINS ? wanted : MOST_BINS;
    float width = spread->max[axis] - spread->min[axis];

    return (binning){.axis = axis,
                     .start = spread->min[axis],
                     .scale = width > 0 ? (float)bin_count / width : 0,
                     .bin_count = bin_count,
                     .stride = stride};
}

/* In bins from the start. */
static inline float place_of(const binning *plan, const aabb *box)
{
    return (box->min[plan->axis] + box->max[plan->axis] - plan->start) * plan->scale;
}

static void fill_bins(const box_run *run, const binning *plan, bin *bins)
{
    float last = (float)(plan->bin_count - 1);

    for (uint32_t i = 0; i < plan->bin_count; i++)
        bins[i] = (bin){no_extent, 0};

    for (uint32_t i = 0; i < run->count; i += plan->stride) {
        float place = place_of(plan, &run->boxes[i].box);
        bin *chosen = &bins[(int32_t)(place < last ? place : last)];

        extend(&chosen->bounds, extent_of(&run->boxes[i].box));
        chosen->count++;
    }
}

/* Adds a bin to one side of a border, and returns that side's cost. */
static inline float add_bin(bin *side, const bin *added, bool must_halve)
{
    extend(&side->bounds, added->bounds);
    side->count += added->count;

    return (float)side->count * (must_halve ? (float)side->count : aabb_area(box_of_extent(&side->bounds)));
}

static division choose_border(const box_run *run, binning plan, bool must_halve)
{
    bin bins[MOST_BINS], before = {no_extent, 0}, after = before;
    float costs[MOST_BINS], least_cost = INFINITY;
    uint32_t best = 1;

    fill_bins(run, &plan, bins);

    for (uint32_t i = plan.bin_count - 1; i > 0; i--)
        costs[i] = add_bin(&after, &bins[i], must_halve);

    for (uint32_t i = 1; i < plan.bin_count; i++) {
        float cost = costs[i] + add_bin(&before, &bins[i - 1], must_halve);

        best = cost < least_cost ? i : best;
        least_cost = cost < least_cost ? cost : least_cost;
    }

    return (division){plan, best, least_cost};
}

/* Along the axis on which the centres are spread the most, unless a thorough build finds a better one. */
static division choose_division(const box_run *run, box_effort effort, bool must_halve)
{
    uint32_t stride = stride_through(run, effort);
    aabb spread = spread_of(run, stride);
    int widest = widest_axis(&spread);
    binning plan = plan_bins(run, stride, &spread, widest);

    if (plan.bin_count <= 2)
        return (division){.plan = plan, .border = 1};

    division best = choose_border(run, plan, must_halve);

    for (int turn = 1; turn < 3 && effort == BUILD_THOROUGHLY && !must_halve; turn++) {
        division other = choose_border(run, plan_bins(run, stride, &spread, (widest + turn) % 3), false);

        if (other.cost < best.cost)
            best = other;
    }

    return best;
}

/* Returns the size of the first part. Every box is swapped, since a branch here would be unpredictable. */
static uint32_t partition(const box_run *run, binning plan, uint32_t border)
{
    loose_box *boxes = run->boxes;
    uint32_t first_count = 0;

    for (uint32_t i = 0, count = run->count; i < count; i++) {
        loose_box moved = boxes[i];
        bool is_first = place_of(&plan, &boxes[i].box) < (float)border;

        boxes[i] = boxes[first_count];
        boxes[first_count] = moved;
        first_count += is_first;
    }

    return first_count;
}

/* Leaves the first part in `run`, and returns the second. */
static box_run split(box_run *run, box_effort effort, bool must_halve)
{
    uint32_t count = run->count, first_count = 1;

    if (count > 2) {
        division chosen = choose_division(run, effort, must_halve);
        first_count = partition(run, chosen.plan, chosen.border);
    }

    if (must_halve || first_count == 0 || first_count == count)
        first_count = count / 2;

    *run = run_of(run->boxes, first_count);
    return run_of(run->boxes + first_count, count - first_count);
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

static void fill_node(box_tree *tree, uint32_t index, box_run whole, uint32_t height_limit, box_effort effort)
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
        runs[count] = split(next_to_split(runs, count, must_halve), effort, must_halve);

    for (uint32_t lane = 0; lane < BOX_LANES; lane++) {
        loose_box child = runs[lane].boxes[0];

        if (runs[lane].count > 1) {
            child = (loose_box){runs[lane].bounds, take_node(tree)};
            fill_node(tree, child.child, runs[lane], height_limit - 1, effort);
        }

        append_child(tree, index, child);
    }

    recount_node(tree, index);
}

void box_node_build(box_tree *tree, uint32_t index, uint32_t count, box_effort effort)
{
    fill_node(tree, index, run_of(tree->loose, count), least_height(count) + BOX_SPARE_LEVELS, effort);
}
