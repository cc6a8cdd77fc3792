/* Reading a chunk's split faces and edges, and finding the cells there that hold surface. */

#include "terrain/mesher/borders.h"

#include "terrain/mesher/cases.h"

/* 2 for a face, and 1 for an edge. */
static uint32_t dimension_of(uint32_t place)
{
    uint32_t dimension = 0;

    for (uint32_t axis = 0; axis < 3; axis++)
        dimension += node_coordinate(place, axis) == 1;

    return dimension;
}

static void mark_cell(chunk_borders *borders, uint32_t x, uint32_t y, uint32_t z)
{
    borders->seam_cells[z][y] |= 1U << x;
}

/* Marks the cells whose part of the place has both kinds of sample. The coarse samples may have but one. */
static void mark_crossed_cells(chunk_borders *borders, uint32_t place)
{
    const crossed_edges *edges = &borders->places[place];
    uint32_t cell[3], long_axes[3] = {0}, dimension = 0;

    for (uint32_t axis = 0; axis < 3; axis++) {
        cell[axis] = edges->corner[axis] ? CHUNK_CELLS - 1 : 0;

        if (node_coordinate(place, axis) == 1)
            long_axes[dimension++] = axis;
    }

    size_t along = axis_stride(edges->samples, long_axes[0]);
    size_t across = dimension == 2 ? axis_stride(edges->samples, long_axes[1]) : 0;

    for (uint32_t v = 0; v < (across ? CHUNK_CELLS : 1); v++) {
        const int16_t *first =
            edges->samples->values + sample_index(edges->samples, 1, 1, 1) + 2 * v * across;

        for (uint32_t u = 0; u < CHUNK_CELLS; u++, first += 2 * along) {
            int32_t differences = 0;

            for (size_t i = 0; i < 3; i++) {
                for (size_t j = 0; j < 3; j++)
                    differences |= *first ^ first[i * along + j * across];
            }

            if (differences >= 0)
                continue;

            cell[long_axes[0]] = u;

            if (across)
                cell[long_axes[1]] = v;

            mark_cell(borders, cell[0], cell[1], cell[2]);
        }
    }
}

static uint32_t edges_of_face(uint32_t face)
{
    uint32_t edges = 0;

    for (uint32_t axis = 0; axis < 3; axis++)
        if (node_coordinate(face, axis) == 1)
            edges |= 1U << (face - node_stride(axis)) | 1U << (face + node_stride(axis));

    return edges;
}

border_plan plan_borders(uint32_t finer)
{
    border_plan plan = {0};

    for (uint32_t dimension = 2; dimension > 0; dimension--) {
        for (uint32_t places = finer & ~plan.split; places; places &= places - 1) {
            uint32_t place = lowest_bit(places);

            if (dimension_of(place) == dimension) {
                plan.slab_places[plan.slab_count++] = (uint8_t)place;
                plan.split |= 1U << place | (dimension == 2 ? edges_of_face(place) : 0);
            }
        }
    }

    return plan;
}

/* In half steps. */
static uint32_t corner_of_place(uint32_t place, uint32_t axis)
{
    return node_coordinate(place, axis) == 2 ? HALF_STEPS : 0;
}

/* The coarse block begins two half steps before the chunk, and the slab one before the place. */
block_shape slab_shape(const block_shape *coarse, uint32_t place)
{
    block_shape slab = {.level = coarse->level - 1};

    for (uint32_t axis = 0; axis < 3; axis++) {
        slab.origin[axis] =
            coarse->origin[axis] + (int32_t)((corner_of_place(place, axis) + 1) << slab.level);
        slab.size[axis] = node_coordinate(place, axis) == 1 ? HALF_STEPS + 3 : 3;
    }

    return slab;
}

static scree_status read_place(const mesh_request *request, uint32_t place, float tick, arena *scratch,
                               chunk_borders *borders)
{
    block_shape coarse = shape_of_block(request->samples), shape = slab_shape(&coarse, place);
    crossed_edges *edges = &borders->places[place];
    sample_block *slab = &borders->slabs[place];

    *edges = (crossed_edges){.samples = slab, .tick = tick};

    for (uint32_t axis = 0; axis < 3; axis++)
        edges->corner[axis] = corner_of_place(place, axis);

    TRY(block_create_shaped(slab, &shape, scratch));
    TRY(request->read_finer(request->user, slab, scratch));
    mark_crossed_cells(borders, place);

    for (uint32_t sharing = dimension_of(place) == 2 ? edges_of_face(place) : 0; sharing;
         sharing &= sharing - 1)
        borders->places[lowest_bit(sharing)] = *edges;

    return SCREE_OK;
}

/* The places of a cell's nodes, as a mask. Multiplying repeats a pattern of bits along the next axis. */
static uint32_t places_of_cell(uint32_t x, uint32_t y, uint32_t z)
{
    const uint32_t cell[] = {x, y, z};
    uint32_t places = 1;

    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t lower = side_of_chunk(2 * cell[axis]), upper = side_of_chunk(2 * cell[axis] + 2);

        places *= 1U << lower * node_stride(axis) | 1U << upper * node_stride(axis);
    }

    return places;
}

static void hand_over_cell(chunk_borders *borders, surface_cells *cells, surface_cell *cell, uint32_t z)
{
    uint32_t x = cell_x(*cell), y = cell_y(*cell);

    if (!(places_of_cell(x, y, z) & borders->split))
        return;

    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t place = place_of(2 * x + (axis == 0), 2 * y + (axis == 1), 2 * z + (axis == 2));

        if ((*cell >> axis) & is_split(borders, place)) {
            *cell ^= 1U << axis;
            cells->vertex_count--;
        }
    }

    if (cell_case(*cell)) {
        mark_cell(borders, x, y, z);
        cells->triangle_count -= cube_cases[cell_case(*cell)].triangle_count;
        *cell ^= pack_cell(0, 0, cell_case(*cell));
    }
}

static bool is_outermost(uint32_t coordinate)
{
    return (coordinate == 0) | (coordinate >= CHUNK_CELLS - 1);
}

scree_status read_borders(const mesh_request *request, float tick, arena *scratch, surface_cells *cells,
                          chunk_borders *borders)
{
    border_plan plan = plan_borders(request->finer);

    borders->split = plan.split;

    for (uint32_t i = 0; i < plan.slab_count; i++)
        TRY(read_place(request, plan.slab_places[i], tick, scratch, borders));

    for (uint32_t z = 0; z < cells->slice_count; z++) {
        for (uint32_t i = cells->slice_starts[z]; i < cells->slice_starts[z + 1]; i++) {
            surface_cell *cell = &cells->list.items[i];

            if (is_outermost(cell_x(*cell)) | is_outermost(cell_y(*cell)) | is_outermost(z))
                hand_over_cell(borders, cells, cell, z);
        }
    }

    return SCREE_OK;
}
