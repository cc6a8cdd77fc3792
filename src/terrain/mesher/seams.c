/* Tracing the loops of seam cells. Such a cell is a polyhedron with the finer samples on its split edges and
   faces. Its faces are contoured by the rule of all cells, so the chunks on both sides have the same
   segments. This does the job of Lengyel's transition cells (2010), with no table and no cell made smaller.
 */

#include "terrain/mesher/seams.h"

enum {
    PLACE_POINTS = HALF_STEPS + 1
};

typedef struct seam_cell {
    uint32_t first[3]; /* its lowest node, in half steps */
    uint32_t sampled, solid;
} seam_cell;

static void read_nodes(const chunk_borders *borders, const crossed_edges *whole_edges, seam_cell *cell)
{
    uint32_t node = 0;

    for (uint32_t z = cell->first[2]; z < cell->first[2] + 3; z++) {
        for (uint32_t y = cell->first[1]; y < cell->first[1] + 3; y++) {
            for (uint32_t x = cell->first[0]; x < cell->first[0] + 3; x++, node++) {
                const crossed_edges *finer = &borders->places[place_of(x, y, z)];
                int16_t value;

                if (((x | y | z) & 1) == 0)
                    value = whole_edges->samples->values[sample_at(whole_edges, x / 2, y / 2, z / 2)];
                else if (finer->samples)
                    value = finer->samples->values[sample_at(finer, x, y, z)];
                else
                    continue;

                cell->sampled |= 1U << node;
                cell->solid |= (uint32_t)(value < 0) << node;
            }
        }
    }
}

/* Room for the edges of a face, or of an edge of the chunk: two from each point. */
static scree_status open_place(chunk_seams *seams, uint32_t place, arena *scratch)
{
    uint32_t room = 2;

    for (uint32_t axis = 0; axis < 3; axis++)
        room *= node_coordinate(place, axis) == 1 ? PLACE_POINTS : 1;

    TRY_MEMORY(seams->numbers[place] = ARENA_ZEROED(scratch, uint16_t, room));
    TRY_MEMORY(seams->borders.places[place].keys = ARENA_ARRAY(scratch, uint32_t, room));
    return SCREE_OK;
}

static uint16_t *number_of(const chunk_seams *seams, uint32_t place, uint32_t key)
{
    uint32_t point = 0, direction = 0;

    for (uint32_t axis = 0; axis < 3; axis++) {
        if (node_coordinate(place, axis) == 1) {
            point = point * PLACE_POINTS + key_coordinate(key, axis);
            direction = axis == key_axis(key);
        }
    }

    return &seams->numbers[place][2 * point + direction];
}

/* Gives the edge's key as the id, wherever it is. */
static loop_vertex locate(const chunk_borders *borders, const seam_cell *cell, crossing edge)
{
    uint32_t point[3], place = 0;

    for (uint32_t axis = 0; axis < 3; axis++) {
        point[axis] = cell->first[axis] + node_coordinate(edge.node, axis);
        place += node_stride(axis) * (axis == edge.axis ? 1 : side_of_chunk(point[axis]));
    }

    if (is_split(borders, place))
        return (loop_vertex){place, edge_key(point[0], point[1], point[2], edge.axis)};

    return (loop_vertex){MIDDLE_NODE, edge_key(point[0] / 2, point[1] / 2, point[2] / 2, edge.axis)};
}

static bool is_crossed(const crossed_edges *edges, uint32_t key)
{
    const int16_t *lower = edges->samples->values + lower_sample(edges, key);

    return (lower[0] ^ lower[axis_stride(edges->samples, key_axis(key))]) < 0;
}

/* Replaces the key of a split edge by its vertex's number. */
static scree_status number_vertex(chunk_seams *seams, loop_vertex *vertex, arena *scratch)
{
    crossed_edges *edges = &seams->borders.places[vertex->place];

    if (!edges->keys)
        TRY(open_place(seams, vertex->place, scratch));

    uint16_t *number = number_of(seams, vertex->place, vertex->id);

    if (*number == 0) {
        edges->keys[edges->count++] = vertex->id;
        *number = (uint16_t)edges->count;
    }

    vertex->id = *number - 1U;
    return SCREE_OK;
}

static scree_status add_loop(chunk_seams *seams, const seam_cell *cell, const crossing *crossings,
                             uint32_t size, arena *scratch)
{
    TRY(LIST_RESERVE(scratch, &seams->vertices, size));
    loop_vertex *vertices = seams->vertices.items + seams->vertices.count;

    for (uint32_t i = 0; i < size; i++) {
        loop_vertex vertex = vertices[i] = locate(&seams->borders, cell, crossings[i]);

        /* A user's function may break its promise, and give a point two signs. That costs only a hole. */
        if (vertex.place != MIDDLE_NODE && !is_crossed(&seams->borders.places[vertex.place], vertex.id))
            return SCREE_OK;
    }

    for (uint32_t i = 0; i < size; i++) {
        if (vertices[i].place != MIDDLE_NODE)
            TRY(number_vertex(seams, &vertices[i], scratch));
    }

    seam_loop loop = {.size = (uint8_t)size};

    for (int axis = 0; axis < 3; axis++)
        loop.cell[axis] = (uint8_t)(cell->first[axis] / 2);

    seams->vertices.count += size;
    return LIST_PUSH(scratch, &seams->loops, loop);
}

static scree_status trace_cell(chunk_seams *seams, const crossed_edges *whole_edges, seam_cell *cell,
                               arena *scratch)
{
    cell_loops loops;

    read_nodes(&seams->borders, whole_edges, cell);
    contour_cell(cell->sampled, cell->solid, &loops);

    for (uint32_t i = 0; i < loops.count; i++) {
        uint32_t start = loops.starts[i];
        TRY(add_loop(seams, cell, &loops.crossings[start], loops.starts[i + 1] - start, scratch));
    }

    return SCREE_OK;
}

scree_status trace_seams(chunk_seams *seams, const crossed_edges *whole_edges, arena *scratch)
{
    for (uint32_t z = 0; z < CHUNK_CELLS; z++) {
        for (uint32_t y = 0; y < CHUNK_CELLS; y++) {
            for (uint32_t row = seams->borders.seam_cells[z][y]; row; row &= row - 1) {
                seam_cell cell = {.first = {2 * lowest_bit(row), 2 * y, 2 * z}};
                TRY(trace_cell(seams, whole_edges, &cell, scratch));
            }
        }
    }

    return SCREE_OK;
}
