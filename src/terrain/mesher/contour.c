/* One rule serves every face, whole, quartered or with split edges: each run of solid samples round its
   border is cut off by a segment. It uses signs alone, so the cells on both sides agree, and it keeps solid
   corners apart where they share only a diagonal. The table of cases is derived from it too. */

#include "terrain/mesher/contour.h"

#include <stdbool.h>
#include <string.h>

enum {
    RING_SIZE = 8,
    EDGE_IDS = 3 * NODE_COUNT,
    NO_EDGE = 0xFF,
};

/* Segments between edges, whose ids are 3 * lower node + axis. */
typedef struct segments {
    uint8_t next[EDGE_IDS];
    uint8_t starts[MOST_CROSSINGS];
    uint32_t count;
} segments;

static uint8_t edge_between(uint32_t a, uint32_t b)
{
    uint32_t lower = a < b ? a : b, distance = a + b - 2 * lower;
    return (uint8_t)(3 * lower + (distance >= 3) + (distance >= 9));
}

static bool has_node(uint32_t mask, uint32_t node)
{
    return (mask >> node) & 1;
}

/* The border runs counter-clockwise as seen from outside the cell. */
static void contour_polygon(const uint32_t *border, uint32_t size, uint32_t solid, segments *found)
{
    for (uint32_t first = 0, before = size - 1; first < size; before = first++) {
        if (has_node(solid, border[before]) || !has_node(solid, border[first]))
            continue;

        uint32_t last = before, after = first;

        while (has_node(solid, border[after])) {
            last = after;
            after = after + 1 == size ? 0 : after + 1;
        }

        uint8_t entry = edge_between(border[before], border[first]);
        found->next[entry] = edge_between(border[last], border[after]);
        found->starts[found->count++] = entry;
    }
}

static void contour_face(uint32_t axis, bool is_upper, uint32_t sampled, uint32_t solid, segments *found)
{
    uint32_t u = node_stride((axis + (is_upper ? 1 : 2)) % 3),
             v = node_stride((axis + (is_upper ? 2 : 1)) % 3);
    uint32_t middle = is_upper ? MIDDLE_NODE + node_stride(axis) : MIDDLE_NODE - node_stride(axis);
    uint32_t ring[RING_SIZE] = {middle - v, middle + u - v, middle + u, middle + u + v,
                                middle + v, middle - u + v, middle - u, middle - u - v};

    if (has_node(sampled, middle)) {
        for (uint32_t i = 0; i < RING_SIZE; i += 2) {
            uint32_t quarter[] = {middle, ring[i], ring[i + 1], ring[(i + 2) % RING_SIZE]};
            contour_polygon(quarter, 4, solid, found);
        }

        return;
    }

    uint32_t size = 0;

    for (uint32_t i = 0; i < RING_SIZE; i++) {
        ring[size] = ring[i];
        size += has_node(sampled, ring[i]);
    }

    contour_polygon(ring, size, solid, found);
}

void contour_cell(uint32_t sampled, uint32_t solid, cell_loops *loops)
{
    segments found = {.count = 0};
    memset(found.next, NO_EDGE, sizeof found.next);

    for (uint32_t face = 0; face < 6; face++)
        contour_face(face / 2, face & 1, sampled, solid, &found);

    loops->count = 0;
    loops->starts[0] = 0;

    for (uint32_t i = 0; i < found.count; i++) {
        uint32_t start = loops->starts[loops->count], end = start;

        for (uint8_t edge = found.starts[i]; found.next[edge] != NO_EDGE;) {
            uint8_t next = found.next[edge];
            found.next[edge] = NO_EDGE;
            loops->crossings[end++] = (crossing){(uint8_t)(edge / 3), (uint8_t)(edge % 3)};
            edge = next;
        }

        /* The halves of a split edge can make a loop of two. Without it, the cells beside this one meet. */
        if (end - start > 2)
            loops->starts[++loops->count] = (uint8_t)end;
    }
}
