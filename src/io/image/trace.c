/* Traces an image by following the cracks between its pixels, with Y up and the material on the left.

   A ring is cut into chains at the junctions where three labels meet. Each chain is the border of just two
   labels, and is smoothed in the same direction and from the same start for both, so they stay joined. */

#include "io/image/run_image.h"
#include "io/image/smooth.h"

/* Where a ring turns, or passes a junction. */
typedef struct ring_stop {
    scree_vec2 at;
    bool is_junction;
    uint16_t neighbour; /* the label on the right, from here on */
} ring_stop;

/* A corner of pixels and a heading. */
typedef struct walker {
    int32_t x, y;
    int32_t dx, dy;
} walker;

typedef struct tracer {
    run_image *image;
    drawing *art;
    bool smooth;
    uint16_t label;
    LIST_OF(ring_stop) stops;
    arena scratch; /* for one chain */
} tracer;

/* The run of the pixel that touches the walker's corner, ahead and on the left (side 1) or right (side -1);
   NULL outside the image. */
static pixel_run *run_ahead(const run_image *image, walker at, int32_t side)
{
    int32_t x = at.x - (at.dx - side * at.dy < 0);
    int32_t y = at.y - (at.dy + side * at.dx < 0);

    if (x < 0 || y < 0 || x >= (int32_t)image->width || y >= (int32_t)image->height)
        return NULL;

    uint32_t row = image->height - 1 - (uint32_t)y;
    pixel_run *run = &image->runs.items[image->row_starts[row]];

    for (uint32_t count = image->row_starts[row + 1] - image->row_starts[row]; count > 1; count -= count / 2)
        run += run[count / 2].x <= (uint32_t)x ? count / 2 : 0;

    return run;
}

static uint16_t label_ahead(const run_image *image, walker at, int32_t side)
{
    const pixel_run *run = run_ahead(image, at, side);

    return run ? run->label : EMPTY_LABEL;
}

/* Turns the walker along the border, and updates the label on its right. Says whether it is at a junction.
   Where two labels meet as on a chessboard, the higher one is joined: thin diagonals stay whole. */
static bool steer(const tracer *trace, walker *at, uint16_t *neighbour)
{
    uint16_t own = trace->label;
    uint16_t left = label_ahead(trace->image, *at, 1);
    uint16_t right = label_ahead(trace->image, *at, -1);
    bool is_junction = (left != own && left != *neighbour) || (right != own && right != *neighbour);

    if (right == own && (left == own || is_junction || own > *neighbour)) {
        *at = (walker){at->x, at->y, at->dy, -at->dx};
    } else if (left == own) {
        *neighbour = right;
    } else {
        *at = (walker){at->x, at->y, -at->dy, at->dx};
        *neighbour = left;
    }

    return is_junction;
}

/* `start` heads down the left side of a run. */
static scree_status walk_ring(tracer *trace, walker start)
{
    walker at = start;
    uint16_t neighbour = label_ahead(trace->image, at, -1);

    trace->stops.count = 0;

    do {
        if (at.dy < 0)
            run_ahead(trace->image, at, 1)->is_traced = true;

        at.x += at.dx;
        at.y += at.dy;

        int32_t old_dx = at.dx;
        bool is_junction = steer(trace, &at, &neighbour);

        if (at.dx != old_dx || (is_junction && trace->smooth))
            TRY(LIST_PUSH(&trace->art->in->scratch, &trace->stops,
                          (ring_stop){{at.x, at.y}, is_junction, neighbour}));
    } while (at.x != start.x || at.y != start.y || at.dy != start.dy);

    return SCREE_OK;
}

/* Adds the chain over `side_count` sides from the stop `first`, without its last point. */
static scree_status add_chain(tracer *trace, uint32_t first, uint32_t side_count)
{
    const ring_stop *stops = trace->stops.items;
    bool backwards = stops[first].neighbour > trace->label;
    point_list line;

    arena_reset(&trace->scratch);

    scree_vec2 *corners = ARENA_ARRAY(&trace->scratch, scree_vec2, side_count + 1);
    TRY_MEMORY(corners);

    for (uint32_t i = 0; i <= side_count; i++)
        corners[backwards ? side_count - i : i] = stops[(first + i) % trace->stops.count].at;

    staircase path = {
        .corners = corners,
        .count = side_count + stops[first].is_junction,
        .is_loop = !stops[first].is_junction,
        .image_size = {trace->image->width, trace->image->height},
    };

    TRY(smooth_staircase(&path, &trace->scratch, &line));

    for (uint32_t i = 0; i + 1 < line.count; i++)
        TRY(drawing_add_point(trace->art, line.items[backwards ? line.count - 1 - i : i]));

    return SCREE_OK;
}

/* A junction if there is one, or else the lowest of the leftmost corners, which no ring passes twice. */
static uint32_t first_stop(const tracer *trace)
{
    const ring_stop *stops = trace->stops.items;
    uint32_t first = 0;

    for (uint32_t i = 0; i < trace->stops.count; i++) {
        if (stops[i].is_junction)
            return i;

        if (stops[i].at.x != stops[first].at.x ? stops[i].at.x < stops[first].at.x
                                               : stops[i].at.y < stops[first].at.y)
            first = i;
    }

    return first;
}

static scree_status add_ring(tracer *trace)
{
    const ring_stop *stops = trace->stops.items;
    uint32_t count = trace->stops.count;
    uint32_t first = first_stop(trace);

    for (uint32_t i = 1, side_count = 1; i <= count; i++, side_count++) {
        uint32_t stop = (first + i) % count;

        if (!trace->smooth) {
            TRY(drawing_add_point(trace->art, stops[stop].at));
        } else if (stops[stop].is_junction || i == count) {
            TRY(add_chain(trace, (first + i - side_count) % count, side_count));
            side_count = 0;
        }
    }

    return drawing_end_ring(trace->art);
}

/* Every ring passes the left side of some run. */
static scree_status trace_label(tracer *trace)
{
    const run_image *image = trace->image;

    for (uint32_t row = 0; row < image->height; row++) {
        for (uint32_t i = image->row_starts[row]; i < image->row_starts[row + 1]; i++) {
            pixel_run run = image->runs.items[i];

            if (run.label == trace->label && !run.is_traced) {
                TRY(walk_ring(trace, (walker){(int32_t)run.x, (int32_t)(image->height - row), 0, -1}));
                TRY(add_ring(trace));
            }
        }
    }

    /* Where smoothed borders cross, the windings of all materials still add up to one. */
    return drawing_end_shape(trace->art, trace->label - 1U, SCREE_POSITIVE);
}

scree_status trace_image(run_image *image, int32_t trace, drawing *art)
{
    tracer state = {
        .image = image,
        .art = art,
        .smooth = trace == SCREE_TRACE_SMOOTH,
        .scratch = {.memory = art->in->scratch.memory},
    };
    bool present[SCREE_MAX_MATERIALS + 1] = {0};
    scree_status status = SCREE_OK;

    for (uint32_t i = 0; i < image->runs.count; i++)
        present[image->runs.items[i].label] = true;

    for (state.label = 1; state.label <= SCREE_MAX_MATERIALS && status == SCREE_OK; state.label++)
        if (present[state.label])
            status = trace_label(&state);

    arena_destroy(&state.scratch);
    return status;
}
