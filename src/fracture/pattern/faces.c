/* Each two cells at a vertex share a face, and the handedness of the vertex says which way round it is. */

#include "fracture/pattern/faces.h"

#include "core/groups.h"

/* Given the places of a face's two cells at a vertex, that of the cell which the next edge leaves behind:
   of the other two, the one that makes an even permutation if it comes third. */
static int place_behind(int first, int second)
{
    int low = (int)lowest_bit(15U ^ 1U << first ^ 1U << second), high = 6 - first - second - low;
    int inversions = (first > second) + (first > low) + (first > high) + (second > low) + (second > high);

    return inversions % 2 == 0 ? low : high;
}

static void trace_face(diagram *cells, uint32_t start, diagram_face face, uint16_t *traced)
{
    const diagram_vertex *vertices = cells->vertices.items;
    uint32_t at = start;

    face.first_rim = cells->rims.count;

    do {
        int first = place_of(vertices[at].cells, face.cells[0]),
            second = place_of(vertices[at].cells, face.cells[1]);
        int behind = place_behind(first, second);
        uint32_t next = vertices[at].neighbors[behind];
        uint32_t edge = at < next ? 4 * at + (uint32_t)behind
                                  : 4 * next + (uint32_t)place_of(vertices[next].neighbors, at);

        cells->rims.items[cells->rims.count++] =
            (diagram_rim){at, edge, vertices[at].cells[6 - first - second - behind]};
        traced[at] |= (uint16_t)(1U << (4 * first + second));
        at = next;
    } while (at != start);

    face.rim_count = cells->rims.count - face.first_rim;
    cells->faces.items[cells->faces.count++] = face;
}

static scree_status list_sides(diagram *cells, arena *scratch, arena *storage)
{
    uint32_t cell_count = cells->functions.count, side_count = 2 * cells->faces.count;
    uint32_t *owners = ARENA_ARRAY(scratch, uint32_t, side_count);
    groups sides;

    TRY_MEMORY(owners);
    TRY_MEMORY(cells->sides = ARENA_ARRAY(storage, diagram_side, side_count));
    TRY_MEMORY(cells->first_sides = ARENA_ARRAY(storage, uint32_t, (uint64_t)cell_count + 1));
    TRY_MEMORY(cells->steepest = ARENA_ZEROED(storage, double, cell_count));

    for (uint32_t i = 0; i < side_count; i++)
        owners[i] = cells->faces.items[i / 2].cells[i % 2];

    TRY(group_by_key(owners, side_count, cell_count, scratch, &sides));
    memcpy(cells->first_sides, sides.starts, (cell_count + 1) * sizeof(uint32_t));

    for (uint32_t i = 0; i < side_count; i++) {
        uint32_t own = owners[sides.members[i]], neighbor = owners[sides.members[i] ^ 1];

        cells->sides[i] = (diagram_side){gap_between(cells, own, neighbor), neighbor, sides.members[i] / 2};
        cells->steepest[own] = greater(cells->steepest[own], length_of(cells->sides[i].gap.slope));
    }

    return SCREE_OK;
}

scree_status find_diagram_faces(diagram *cells, arena *scratch, arena *storage)
{
    uint16_t *traced = ARENA_ZEROED(scratch, uint16_t, cells->vertices.count);

    /* A vertex lies on six faces, and a face has at least three vertices. */
    TRY_MEMORY(traced);
    TRY(LIST_RESERVE(storage, &cells->rims, 6 * (uint64_t)cells->vertices.count));
    TRY(LIST_RESERVE(storage, &cells->faces, 2 * (uint64_t)cells->vertices.count));

    for (uint32_t i = 1; i < cells->vertices.count; i++) {
        const uint32_t *around = cells->vertices.items[i].cells;

        for (int pair = 0; pair < 16; pair++) {
            diagram_face face = {.cells = {around[pair / 4], around[pair % 4]}};

            if ((face.cells[0] < face.cells[1]) & !is_wall(face.cells[1]) & !(traced[i] >> pair & 1))
                trace_face(cells, i, face, traced);
        }
    }

    cells->some_cell = cell_at_vertex(&cells->vertices.items[1]);
    return list_sides(cells, scratch, storage);
}
