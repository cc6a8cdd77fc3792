/* Signed-area rasterising, a row at a time. Each edge adds to the cells that it crosses the change in cover
   that it makes there, times its material's colour, and a running sum along the row gives the pixels.
   Materials never overlap, so their shares add up, and no background shows along their borders. */

#include "io/image/raster.h"

#include "io/color.h"

#include <math.h>

/* In pixels, with Y down. */
typedef struct raster_edge {
    scree_vec2 top, bottom;
    double sign; /* 1 with the solid on its right */
    uint32_t color;
    uint32_t next; /* in the list of its first row, and later in that of the active edges */
} raster_edge;

/* Red, green, blue and alpha, each weighted by cover. */
typedef struct raster_cell {
    double change[4];
    bool touched;
} raster_cell;

struct raster {
    raster_view view;
    raster_edge *edges;
    uint32_t edge_count;
    uint32_t *first_edges; /* for each row */
    uint32_t active, row;
    raster_cell *cells; /* two more than the width */
    uint8_t *pixels;
};

static scree_vec2 to_pixels(const raster_view *view, scree_vec2 point)
{
    return (scree_vec2){(point.x - view->top_left.x) * view->scale,
                        (view->top_left.y - point.y) * view->scale};
}

static void add_ring(raster *canvas, const scree_vec2 *points, uint32_t count, uint32_t color)
{
    for (uint32_t i = 0; i < count; i++) {
        scree_vec2 from = to_pixels(&canvas->view, points[i]);
        scree_vec2 to = to_pixels(&canvas->view, points[(i + 1) % count]);

        if (from.y == to.y)
            continue;

        raster_edge edge =
            from.y < to.y ? (raster_edge){from, to, 1, color, 0} : (raster_edge){to, from, -1, color, 0};
        uint32_t *first = &canvas->first_edges[(uint32_t)fmin(edge.top.y, canvas->view.height - 1)];

        edge.next = *first;
        *first = canvas->edge_count;
        canvas->edges[canvas->edge_count++] = edge;
    }
}

raster *raster_create(arena *scratch, const raster_view *view, const scree_world *map,
                      const scree_outline_data *outline)
{
    raster *canvas = ARENA_ARRAY(scratch, raster, 1);
    if (!canvas)
        return NULL;

    *canvas = (raster){
        .view = *view,
        .edges = ARENA_ARRAY(scratch, raster_edge, outline->point_count),
        .first_edges = ARENA_ARRAY(scratch, uint32_t, view->height),
        .active = NO_INDEX,
        .cells = ARENA_ZEROED(scratch, raster_cell, view->width + 2),
        .pixels = ARENA_ARRAY(scratch, uint8_t, 4 * (uint64_t)view->width),
    };

    if (!canvas->edges || !canvas->first_edges || !canvas->cells || !canvas->pixels)
        return NULL;

    for (uint32_t row = 0; row < view->height; row++)
        canvas->first_edges[row] = NO_INDEX;

    for (uint32_t i = 0; i < outline->polygon_count; i++) {
        const scree_polygon *polygon = &outline->polygons[i];
        const scree_vec2 *points = &outline->points[polygon->first_point];
        uint32_t color = material_color(map, polygon->material) | 0xFF;

        for (uint32_t ring = polygon->first_ring; ring < polygon->first_ring + polygon->ring_count; ring++) {
            add_ring(canvas, points, outline->ring_sizes[ring], color);
            points += outline->ring_sizes[ring];
        }
    }

    return canvas;
}

static void add_cover(raster_cell *cell, uint32_t color, double cover)
{
    for (uint32_t channel = RED; channel <= ALPHA; channel++)
        cell->change[channel] += cover * color_channel(color, channel);

    cell->touched = true;
}

static double x_at(const raster *canvas, const raster_edge *edge, double y)
{
    double x =
        edge->top.x + (edge->bottom.x - edge->top.x) * (y - edge->top.y) / (edge->bottom.y - edge->top.y);

    return fmin(fmax(x, 0), canvas->view.width);
}

/* The part of an edge in one pixel covers what lies right of it there, and all of the pixels beyond. */
static void cross_row(raster *canvas, const raster_edge *edge)
{
    double top = fmax(edge->top.y, canvas->row);
    double bottom = fmin(edge->bottom.y, canvas->row + 1.0);
    double left = fmin(x_at(canvas, edge, top), x_at(canvas, edge, bottom));
    double right = fmax(x_at(canvas, edge, top), x_at(canvas, edge, bottom));

    for (uint32_t x = (uint32_t)left; x <= (uint32_t)right; x++) {
        double from = fmax(left, x);
        double to = fmin(right, x + 1.0);
        double cover = edge->sign * (bottom - top) * (right > left ? (to - from) / (right - left) : 1);
        double share_here = x + 1 - (from + to) / 2;

        add_cover(&canvas->cells[x], edge->color, cover * share_here);
        add_cover(&canvas->cells[x + 1], edge->color, cover * (1 - share_here));
    }
}

/* Draws the edges of a list, and makes active those that go on below the row. */
static void cross_edges(raster *canvas, uint32_t index)
{
    while (index != NO_INDEX) {
        raster_edge *edge = &canvas->edges[index];
        uint32_t next = edge->next;

        cross_row(canvas, edge);

        if (edge->bottom.y > canvas->row + 1.0) {
            edge->next = canvas->active;
            canvas->active = index;
        }

        index = next;
    }
}

static uint8_t to_byte(double value)
{
    return (uint8_t)(fmin(fmax(value, 0), 255) + 0.5);
}

uint8_t *raster_next_row(raster *canvas)
{
    uint32_t from_above = canvas->active;
    double sums[4] = {0};
    uint8_t pixel[4] = {0};

    canvas->active = NO_INDEX;
    cross_edges(canvas, from_above);
    cross_edges(canvas, canvas->first_edges[canvas->row]);
    canvas->row++;

    for (size_t x = 0; x < canvas->view.width; x++) {
        if (canvas->cells[x].touched) {
            for (uint32_t channel = RED; channel <= ALPHA; channel++)
                sums[channel] += canvas->cells[x].change[channel];

            pixel[ALPHA] = to_byte(sums[ALPHA]);

            for (uint32_t channel = RED; channel <= BLUE; channel++)
                pixel[channel] = pixel[ALPHA] ? to_byte(255 * sums[channel] / sums[ALPHA]) : 0;

            canvas->cells[x] = (raster_cell){0};
        }

        memcpy(&canvas->pixels[4 * x], pixel, sizeof pixel);
    }

    return canvas->pixels;
}
