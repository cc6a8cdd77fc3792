/* Finding the cells that hold surface. The signs of a row of samples make one word, so a few operations on
   four such words decide a whole row of cells, and the samples are read just once. */

#include "core/lanes.h"
#include "terrain/mesher/cases.h"
#include "terrain/mesher/cells.h"

enum {
    PADDED_ROWS = LANES > 4 ? 40 : GRID_POINTS + 1, /* so that the compiler's vectors of rows are whole */
};

/* A bit for each solid point. The last point of each row, and the last row, are repeated beyond the block, so
   that no edge out of it is crossed. */
typedef struct sign_slice {
    uint64_t rows[PADDED_ROWS + 1];
} sign_slice;

static void read_signs(const sample_block *samples, uint32_t z, sign_slice *slice)
{
    uint32_t width = samples->size[0] - 3, height = samples->size[1] - 3;
    uint64_t before_last = ((uint64_t)1 << width) - 1, last_twice = (uint64_t)3 << width;
    const int16_t *row = samples->values + sample_index(samples, 1, 1, z + 1);
    size_t row_stride = samples->row_stride;
    size_t ahead = (z + 3 < samples->size[2] ? 2 : 0) * (size_t)samples->slice_stride;

    for (uint32_t y = 0; y <= height; y++, row += row_stride) {
        PREFETCH(row + ahead);
        PREFETCH(row + ahead + width);
        slice->rows[y] = (negative_bits_of_32(row) & before_last) | ((uint64_t)(row[width] < 0) * last_twice);
    }

    slice->rows[height + 1] = slice->rows[height];
}

/* Sets a bit for each cell with both kinds of corner, and returns one for each row that has any. */
static uint64_t find_mixed(const sign_slice *lower, const sign_slice *upper, uint64_t points,
                           uint64_t mixed[PADDED_ROWS])
{
    uint64_t rows = 0;

    KEEP_LOOP
    for (uint64_t y = 0; y < PADDED_ROWS; y++) {
        uint64_t any = lower->rows[y] | lower->rows[y + 1] | upper->rows[y] | upper->rows[y + 1];
        uint64_t all = lower->rows[y] & lower->rows[y + 1] & upper->rows[y] & upper->rows[y + 1];

        mixed[y] = (any | any >> 1) & ~(all & all >> 1) & points;
        rows |= (uint64_t)(mixed[y] != 0) << y;
    }

    return rows;
}

/* Leaves the cells' edges unset. */
static void list_slice(const sample_block *samples, const sign_slice *lower, const sign_slice *upper,
                       surface_cells *cells)
{
    uint64_t points = ((uint64_t)1 << (samples->size[0] - 2)) - 1,
             rows = ((uint64_t)1 << (samples->size[1] - 2)) - 1;
    uint64_t mixed[PADDED_ROWS];
    surface_cell *next = cells->list.items + cells->list.count;

    for (rows &= find_mixed(lower, upper, points, mixed); rows; rows &= rows - 1) {
        uint32_t y = lowest_bit(rows);
        uint64_t a = lower->rows[y], b = lower->rows[y + 1] << 2, c = upper->rows[y] << 4,
                 d = upper->rows[y + 1] << 6;

        for (uint64_t bits = mixed[y]; bits; bits &= bits - 1) {
            uint32_t x = lowest_bit(bits);
            uint32_t corners = (uint32_t)((a >> x & 3) | (b >> x & 12) | (c >> x & 48) | (d >> x & 192));

            *next++ = pack_cell(x, y, corners);
        }
    }

    cells->list.count = (uint32_t)(next - cells->list.items);
}

/* Sets the edges, and takes the triangles from the points that own no cell. The compiler vectorises this. */
static uint32_t finish_cells(surface_cell *cells, uint32_t count, uint32_t width, uint32_t height)
{
    uint32_t vertex_count = 0;

    for (size_t i = 0; i < count; i++) {
        uint32_t x = cell_x(cells[i]), y = cell_y(cells[i]), corners = cell_case(cells[i]);
        uint32_t edges = (((corners >> 1 & 3) | (corners >> 2 & 4)) ^ (0 - (corners & 1))) & 7;

        vertex_count += edges - (edges >> 1) - (edges >> 2);
        cells[i] = pack_cell(x, y, ((x < width) & (y < height)) ? corners : 0) | edges;
    }

    return vertex_count;
}

static void count_surface(const sample_block *samples, surface_cells *cells)
{
    surface_cell *items = cells->list.items;
    uint32_t top = cells->slice_starts[cells->slice_count - 1], triangle_count = 0;

    cells->vertex_count = finish_cells(items, top, samples->size[0] - 3, samples->size[1] - 3) +
                          finish_cells(items + top, cells->list.count - top, 0, 0);

    for (uint32_t i = 0; i < top; i++)
        triangle_count += cube_cases[cell_case(items[i])].triangle_count;

    cells->triangle_count = triangle_count;
}

scree_status KERNEL(find_surface_cells)(const sample_block *samples, arena *scratch, surface_cells *cells)
{
    sign_slice slices[2] = {0};
    uint32_t depth = samples->size[2] - 3, slice_points = (samples->size[0] - 2) * (samples->size[1] - 2);

    *cells = (surface_cells){.slice_count = depth + 1};
    TRY(LIST_RESERVE(scratch, &cells->list, 4 * slice_points));
    read_signs(samples, 0, &slices[0]);

    for (uint32_t z = 0; z <= depth; z++) {
        sign_slice *lower = &slices[z & 1], *upper = z < depth ? &slices[~z & 1] : lower;

        if (z < depth)
            read_signs(samples, z + 1, upper);

        TRY(LIST_RESERVE(scratch, &cells->list, slice_points));
        list_slice(samples, lower, upper, cells);
        cells->slice_starts[z + 1] = cells->list.count;
    }

    count_surface(samples, cells);
    return SCREE_OK;
}
