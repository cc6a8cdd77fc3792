/* Smoothing has three steps.

   1. Cut each corner that is only a step of a slope. The cuts join the middles of the treads and risers,
      which lie very near the curve that the pixels were drawn from. True corners stay, and are pinned.
   2. Drop the points that a chord passes close to (Douglas and Peucker 1973).
   3. Chords cut inside curves, so move the free points out until each stretch has its pixels' area again. */

#include "io/image/smooth.h"

#include <math.h>

#define TOLERANCE 0.45 /* pixels; under half of one, so that the two sides of a thin line stay apart */
#define FARTHEST_MOVE 0.5
#define NEGLIGIBLE_AREA 0.25

enum {
    SHORTEST_FLAT = 8,  /* a level or upright stretch this long stays exactly so */
    LONG_STRETCH = 512, /* points; longer ones are split near the middle, which bounds the work */
    AREA_ROUNDS = 3,
};

typedef struct sample {
    scree_vec2 at;
    scree_vec2 moved;
    double lost_area; /* between the staircase and the line from the sample before, positive on its right */
    bool kept, pinned;
} sample;

typedef struct sample_list {
    sample *items;
    uint32_t count;
} sample_list;

static scree_vec2 difference(scree_vec2 a, scree_vec2 b)
{
    return (scree_vec2){a.x - b.x, a.y - b.y};
}

static double triangle_area(scree_vec2 a, scree_vec2 b, scree_vec2 c)
{
    return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
}

/* Beyond the ends of an open path, the end itself. */
static scree_vec2 corner_at(const staircase *path, int64_t index)
{
    int64_t count = path->count;

    if (index >= 0 && index < count)
        return path->corners[index];

    if (path->is_loop)
        return path->corners[(index + count) % count];

    return path->corners[index < 0 ? 0 : count - 1];
}

/* Of the side that leaves a corner. */
static double side_length(const staircase *path, int64_t index)
{
    scree_vec2 side = difference(corner_at(path, index + 1), corner_at(path, index));

    return fabs(side.x) + fabs(side.y);
}

/* Whether the path turns the same way at both ends of the side that leaves a corner. */
static bool is_u_turn(const staircase *path, int64_t index)
{
    scree_vec2 before = difference(corner_at(path, index), corner_at(path, index - 1));
    scree_vec2 after = difference(corner_at(path, index + 2), corner_at(path, index + 1));

    return before.x * after.x + before.y * after.y < 0;
}

/* Whether a side is the end of a line, or of a slot, that is one or two pixels wide. */
static bool is_narrow_end(const staircase *path, int64_t index)
{
    return side_length(path, index) <= 2 && is_u_turn(path, index) && side_length(path, index - 1) >= 2 &&
           side_length(path, index + 1) >= 2;
}

/* On a slope, one of the two sides at each corner is a single pixel long, and seldom more on a curve. */
static bool is_true_corner(const staircase *path, int64_t index)
{
    scree_vec2 at = corner_at(path, index);
    double before = side_length(path, index - 1);
    double after = side_length(path, index);

    bool is_end = before == 0 || after == 0;
    bool in_rectangle = path->is_loop && path->count == 4;
    bool on_edge = at.x == 0 || at.y == 0 || at.x == path->image_size.x || at.y == path->image_size.y;

    return is_end || in_rectangle || on_edge || (before >= 2 && after >= 2 && before + after >= 6) ||
           is_narrow_end(path, index - 1) || is_narrow_end(path, index);
}

/* Where the cut across a corner meets the side before it (way -1) or after it (way 1). The cut reaches no
   further than the next tread is long, so that a flat stays flat up to a steep slope. */
static scree_vec2 end_of_cut(const staircase *path, int64_t index, int64_t way)
{
    scree_vec2 corner = corner_at(path, index);
    scree_vec2 side = difference(corner_at(path, index + way), corner);
    double length = fabs(side.x) + fabs(side.y);
    double next_tread = side_length(path, way < 0 ? index + 1 : index - 2);
    double reach = fmin(length / 2, fmax(next_tread, 1));

    return (scree_vec2){corner.x + side.x / length * reach, corner.y + side.y / length * reach};
}

static void add_sample(sample_list *samples, sample next)
{
    sample *last = samples->count > 0 ? &samples->items[samples->count - 1] : NULL;

    if (last && last->at.x == next.at.x && last->at.y == next.at.y)
        last->kept |= next.kept;
    else
        samples->items[samples->count++] = next;
}

/* A slope near 45 degrees is a series of flights of one-pixel steps, with a landing of two pixels between.
   Like a riser, a flight crosses the slope at its middle, so one cut can span it. Returns its last corner, or
   `first` if no flight starts there. */
static int64_t end_of_flight(const staircase *path, int64_t first)
{
    int64_t last = first;

    if (side_length(path, first - 1) != 2)
        return first;

    while (last + 1 < path->count && side_length(path, last) == 1 && !is_u_turn(path, last))
        last++;

    bool landings_are_parallel = (last - first) % 2 == 1;

    return landings_are_parallel && side_length(path, last) == 2 && !is_true_corner(path, last) ? last
                                                                                                : first;
}

static void cut_corners(const staircase *path, sample_list *samples)
{
    for (int64_t i = 0; i < path->count; i++) {
        scree_vec2 corner = path->corners[i];

        if (is_true_corner(path, i)) {
            add_sample(samples, (sample){.at = corner, .kept = true, .pinned = true});
            continue;
        }

        scree_vec2 from = end_of_cut(path, i, -1);
        int64_t last = end_of_flight(path, i);

        if (last > i + 1) {
            add_sample(samples, (sample){.at = from});
            add_sample(samples, (sample){.at = end_of_cut(path, last, 1)});
            i = last;
            continue;
        }

        scree_vec2 to = end_of_cut(path, i, 1);
        bool ends_thin_diagonal = is_u_turn(path, i - 1) && is_u_turn(path, i);

        add_sample(samples, (sample){.at = from, .kept = ends_thin_diagonal});
        add_sample(
            samples,
            (sample){.at = to, .kept = ends_thin_diagonal, .lost_area = triangle_area(from, corner, to)});
    }

    if (path->is_loop)
        add_sample(samples, samples->items[0]);

    samples->items[0].kept = true;
    samples->items[samples->count - 1].kept = true;
}

static double squared_distance_to_chord(scree_vec2 point, scree_vec2 from, scree_vec2 to)
{
    scree_vec2 chord = difference(to, from);
    scree_vec2 offset = difference(point, from);
    double squared_length = chord.x * chord.x + chord.y * chord.y;
    double along = squared_length > 0 ? (offset.x * chord.x + offset.y * chord.y) / squared_length : 0;

    along = fmin(fmax(along, 0), 1);
    offset = difference(offset, (scree_vec2){chord.x * along, chord.y * along});
    return offset.x * offset.x + offset.y * offset.y;
}

/* The samples from `first` to `last`, which one chord might stand for. */
typedef struct stretch {
    sample *first, *last;
} stretch;

/* The sample that is farthest from the chord, of those over `margin` from its ends; NULL if all are close. */
static sample *farthest_sample(stretch span, ptrdiff_t margin, double tolerance)
{
    double greatest = tolerance * tolerance;
    sample *farthest = NULL;

    for (sample *here = span.first + margin + 1; here < span.last - margin; here++) {
        double distance = squared_distance_to_chord(here->at, span.first->at, span.last->at);

        if (distance > greatest) {
            greatest = distance;
            farthest = here;
        }
    }

    return farthest;
}

static double area_lost_by_chord(stretch span)
{
    double area = span.last->lost_area;

    for (const sample *here = span.first + 1; here < span.last; here++)
        area += here->lost_area + triangle_area(span.first->at, here->at, here[1].at);

    return area;
}

/* A sample that the stretch cannot do without, or NULL. */
static sample *find_split(stretch span)
{
    ptrdiff_t length = span.last - span.first;
    sample *split = length > LONG_STRETCH ? farthest_sample(span, length / 8, TOLERANCE) : NULL;

    if (!split)
        split = farthest_sample(span, 0, TOLERANCE);

    /* Between two pins, only a further point could win back the area. */
    if (!split && span.first->pinned && span.last->pinned && fabs(area_lost_by_chord(span)) > NEGLIGIBLE_AREA)
        split = farthest_sample(span, 0, 0);

    return split;
}

/* Leaves only the kept samples, each with all the area that was lost since the one before. */
static void drop_samples(sample_list *samples)
{
    const sample *end = &samples->items[samples->count - 1];

    samples->count = 1;

    for (sample *first = samples->items; first < end;) {
        stretch span = {first, first + 1};

        while (!span.last->kept)
            span.last++;

        sample *split = find_split(span);

        if (split) {
            split->kept = true;
        } else {
            span.last->lost_area = area_lost_by_chord(span);
            samples->items[samples->count++] = *span.last;
            first = span.last;
        }
    }
}

static void pin_flats(sample_list *samples)
{
    sample *last = &samples->items[samples->count - 1];

    for (sample *from = samples->items; from < last; from++) {
        scree_vec2 chord = difference(from[1].at, from->at);

        if ((chord.x == 0 || chord.y == 0) && fabs(chord.x + chord.y) >= SHORTEST_FLAT)
            from->kept = from->pinned = from[1].kept = from[1].pinned = true;
    }

    last->pinned |= samples->items[0].pinned;
    samples->items[0].pinned = last->pinned;
}

/* The area that a chord still owes, as shared out to each of its ends that is free to move. */
static double share_of_debt(const sample *from, const sample *to)
{
    double repaid =
        triangle_area(from->at, from->moved, to->moved) + triangle_area(from->at, to->moved, to->at);

    return (to->lost_area - repaid) / (from->pinned || to->pinned ? 1 : 2);
}

static double clamp_move(double moved, double start, double limit)
{
    return fmin(fmax(moved, fmax(start - FARTHEST_MOVE, 0)), fmin(start + FARTHEST_MOVE, limit));
}

/* Moving a point square to the line between its neighbours adds area in proportion. `line` is scratch. */
static void repay_area(const staircase *path, sample_list *list, scree_vec2 *line)
{
    sample *samples = list->items;
    uint32_t last = list->count - 1;

    for (uint32_t i = 0; i < last; i++) {
        const sample *here = &samples[i];
        const sample *arrival = i > 0 ? here : &samples[last];
        scree_vec2 base = difference(here[1].moved, arrival[-1].moved);
        double squared_base = base.x * base.x + base.y * base.y;

        line[i] = here->moved;

        if (here->pinned || squared_base == 0)
            continue;

        double scale =
            2 * (share_of_debt(arrival - 1, arrival) + share_of_debt(here, here + 1)) / squared_base;

        line[i].x = clamp_move(here->moved.x + base.y * scale, here->at.x, path->image_size.x);
        line[i].y = clamp_move(here->moved.y - base.x * scale, here->at.y, path->image_size.y);
    }

    line[last] = path->is_loop ? line[0] : samples[last].at;

    for (uint32_t i = 0; i <= last; i++)
        samples[i].moved = line[i];
}

scree_status smooth_staircase(const staircase *path, arena *scratch, point_list *line)
{
    sample_list samples = {.items = ARENA_ARRAY(scratch, sample, 2 * (uint64_t)path->count + 1)};
    TRY_MEMORY(samples.items);

    cut_corners(path, &samples);
    pin_flats(&samples);
    drop_samples(&samples);

    *line = (point_list){.items = ARENA_ARRAY(scratch, scree_vec2, samples.count), .count = samples.count};
    TRY_MEMORY(line->items);

    for (uint32_t i = 0; i < samples.count; i++)
        samples.items[i].moved = samples.items[i].at;

    for (uint32_t round = 0; round < AREA_ROUNDS; round++)
        repay_area(path, &samples, line->items);

    return SCREE_OK;
}
