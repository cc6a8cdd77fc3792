/* A cell's volume is that under the mesher's own triangles, and belongs to its solid corners in equal shares.
   So the amounts add up to the change in the mesh's volume. */

#include "terrain/edit/amounts.h"

#include "core/vector.h"
#include "terrain/mesher/cases.h"
#include "terrain/mesher/vertices.h"

enum {
    CORNER_COUNT = 8,
    ALL_CORNERS = 0xFF,
};

/* Corners are numbered x + 2 y + 4 z. */
typedef struct cell_state {
    const sample_block *block;
    size_t index;
    const size_t *offsets; /* of each corner */
    uint32_t solid;        /* a bit for each corner */
} cell_state;

/* Where the mesher puts a vertex, from the lower end of its edge: on an odd tick. */
static inline float crossing_share(int32_t lower, int32_t upper)
{
    const float fractions = 0.5F * TICKS_PER_STEP;
    int32_t fraction = (int32_t)(((float)lower + 0.5F) * fractions / (float)(lower - upper));

    return ((float)fraction + 0.5F) / fractions;
}

static inline float solid_length(int16_t lower, int16_t upper)
{
    if ((lower < 0) == (upper < 0))
        return lower < 0 ? 1 : 0;

    return lower < 0 ? crossing_share(lower, upper) : 1 - crossing_share(lower, upper);
}

/* The solid area of the face at x = 1. Solid corners that only face each other are not joined. */
static float area_of_far_face(const int16_t values[CORNER_COUNT])
{
    const int16_t ring[4] = {values[1], values[3], values[7], values[5]};

    /* Of the side that leaves each corner. */
    const float lengths[4] = {solid_length(ring[0], ring[1]), solid_length(ring[1], ring[2]),
                              solid_length(ring[3], ring[2]), solid_length(ring[0], ring[3])};
    float solid_tips = 0, air_tips = 0, perimeter = lengths[0] + lengths[1] + lengths[2] + lengths[3];
    int solid_count = (ring[0] < 0) + (ring[1] < 0) + (ring[2] < 0) + (ring[3] < 0);

    if (solid_count == 2 && (ring[0] < 0) != (ring[2] < 0))
        return (perimeter - 1) / 2;

    for (int i = 0; i < 4; i++) {
        if (ring[i] < 0)
            solid_tips += lengths[i] * lengths[(i + 3) % 4];
        else
            air_tips += (1 - lengths[i]) * (1 - lengths[(i + 3) % 4]);
    }

    return solid_count <= 2 ? solid_tips / 2 : 1 - air_tips / 2;
}

static inline vec3f vertex_on_edge(const int16_t values[CORNER_COUNT], uint32_t edge)
{
    static const vec3f CORNERS[CORNER_COUNT] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                                {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    uint32_t corner = edge / EDGE_SLOTS, step = 1U << (edge % EDGE_SLOTS);
    float share = crossing_share(values[corner], values[corner + step]);
    vec3f start = CORNERS[corner], along = CORNERS[step];

    return (vec3f){start.x + share * along.x, start.y + share * along.y, start.z + share * along.z};
}

/* By the divergence theorem, with the field (x, 0, 0). */
static double volume_of_cell(const cell_state *cell)
{
    const cube_case *triangles = &cube_cases[cell->solid];
    int16_t values[CORNER_COUNT];
    float flux = 0;

    if (triangles->triangle_count == 0)
        return cell->solid == ALL_CORNERS;

    for (int i = 0; i < CORNER_COUNT; i++)
        values[i] = cell->block->values[cell->index + cell->offsets[i]];

    for (const uint8_t *edges = triangles->edges; edges < triangles->edges + 3 * triangles->triangle_count;
         edges += 3) {
        vec3f a = vertex_on_edge(values, edges[0]), b = vertex_on_edge(values, edges[1]),
              c = vertex_on_edge(values, edges[2]);

        flux += (a.x + b.x + c.x) * ((b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y));
    }

    return (double)flux / 6 + area_of_far_face(values);
}

static uint8_t material_of_corner(const cell_state *cell, uint32_t corner)
{
    return material_at(cell->block, cell->index + cell->offsets[corner]);
}

static void share_out(double *amounts, const cell_state *cell, uint32_t corners, double volume)
{
    if (corners != 0 && !cell->block->has_several_materials) {
        amounts[cell->block->material] += volume;
        return;
    }

    for (uint32_t count = set_bit_count(corners); corners; corners &= corners - 1)
        amounts[material_of_corner(cell, lowest_bit(corners))] += volume / count;
}

/* The corners that account for a cell's change: those that went or came, or else all that an edit can change.
 */
static uint32_t corners_to_charge(const cell_state *cell, uint32_t flipped, const queued_edit *edit)
{
    uint32_t corners = 0;

    if (flipped != 0)
        return flipped;

    for (uint32_t rest = cell->solid; rest; rest &= rest - 1)
        if (!material_set_has(&edit->indestructible, material_of_corner(cell, lowest_bit(rest))))
            corners |= 1U << lowest_bit(rest);

    return corners;
}

/* Says whether the cell's surface or materials changed. */
static bool tally_cell(volume_tally *total, const queued_edit *edit, const cell_state *before,
                       const cell_state *after, uint32_t repainted)
{
    uint32_t lost = before->solid & ~after->solid, gained = after->solid & ~before->solid;
    double old_volume = volume_of_cell(before), growth = volume_of_cell(after) - old_volume;
    double removed = lost == 0 && (gained != 0 || growth > 0) ? 0 : -growth;

    if (edit->op == SCREE_ADD)
        removed = 0;
    else if (edit->op == SCREE_SUBTRACT || edit->op == SCREE_INTERSECT)
        removed = -growth;
    else if (lost != 0 && gained != 0)
        removed = greater(old_volume * set_bit_count(lost) / set_bit_count(before->solid), -growth);

    if (removed != 0)
        share_out(total->removed, before, corners_to_charge(before, lost, edit), removed);

    if (edit->op == SCREE_SMOOTH)
        share_out(total->added, after, corners_to_charge(after, gained, edit), growth + removed);
    else
        total->added[edit->material] += growth + removed;

    if (repainted != 0) {
        double volume = old_volume * set_bit_count(repainted) / set_bit_count(before->solid);

        share_out(total->removed, before, repainted, volume);
        total->added[edit->material] += volume;
    }

    return growth != 0 || (lost | gained | repainted) != 0;
}

/* A mask's four rows of samples around a row of cells. */
typedef struct row_corners {
    uint64_t rows[4];
} row_corners;

static inline row_corners corners_of_row(const sample_patch *patch, const uint64_t *mask, uint32_t row)
{
    uint32_t slice = patch->before.size[1];
    return (row_corners){{mask[row], mask[row + 1], mask[row + slice], mask[row + slice + 1]}};
}

static inline uint64_t cells_with_any(row_corners corners)
{
    uint64_t any = corners.rows[0] | corners.rows[1] | corners.rows[2] | corners.rows[3];
    return any | any >> 1;
}

static inline uint64_t cells_with_some(row_corners corners)
{
    uint64_t all = corners.rows[0] & corners.rows[1] & corners.rows[2] & corners.rows[3];
    return cells_with_any(corners) & ~(all & all >> 1);
}

static inline uint32_t corners_of_cell(const row_corners *corners, uint32_t x)
{
    return (uint32_t)((corners->rows[0] >> x & 3) | (corners->rows[1] >> x & 3) << 2 |
                      (corners->rows[2] >> x & 3) << 4 | (corners->rows[3] >> x & 3) << 6);
}

/* Counts the cells that hold a surface, and marks in `whole` the others that changed. Returns all that
 * changed. */
static uint64_t tally_row(volume_tally *total, const queued_edit *edit, const sample_patch *patch,
                          uint32_t row, uint64_t cells, uint64_t *whole)
{
    size_t up = patch->before.row_stride, back = patch->before.slice_stride;
    const size_t offsets[CORNER_COUNT] = {0, 1, up, up + 1, back, back + 1, back + up, back + up + 1};
    row_corners was_solid = corners_of_row(patch, patch->was_solid, row);
    row_corners is_solid = corners_of_row(patch, patch->is_solid, row);
    row_corners repainted = corners_of_row(patch, patch->repainted, row);
    uint64_t with_surface = cells_with_some(was_solid) | cells_with_some(is_solid);
    uint64_t changed =
        cells & ~with_surface & (cells_with_any(repainted) | (was_solid.rows[0] ^ is_solid.rows[0]));

    *whole = changed;

    for (uint64_t bits = cells & with_surface; bits; bits &= bits - 1) {
        uint32_t x = lowest_bit(bits);
        cell_state before = {&patch->before, row * up + x, offsets, corners_of_cell(&was_solid, x)};
        cell_state after = {&patch->after, before.index, offsets, corners_of_cell(&is_solid, x)};

        changed |= (uint64_t)tally_cell(total, edit, &before, &after, corners_of_cell(&repainted, x)) << x;
    }

    return changed;
}

/* Each sample has an eighth of each whole cell around it. The mask may be read a slice and a row before its
 * start. */
static void tally_whole_cells(volume_tally *total, const sample_patch *patch, const uint64_t *whole)
{
    const uint64_t *earlier = whole - patch->before.size[1] - 1;

    for (uint32_t row = 0; row < patch->row_count; row++) {
        uint64_t was_solid = patch->was_solid[row], is_solid = patch->is_solid[row];
        uint64_t samples = (was_solid ^ is_solid) | patch->repainted[row];

        if (samples == 0)
            continue;

        row_corners around = corners_of_row(patch, earlier, row);

        for (int i = 0; i < 4; i++)
            around.rows[i] <<= 1;

        uint64_t in_some = cells_with_some(around);

        for (samples &= cells_with_any(around); samples; samples &= samples - 1) {
            uint32_t x = lowest_bit(samples);
            size_t index = (size_t)row * patch->before.row_stride + x;
            double volume =
                in_some >> x & 1 ? (double)set_bit_count(corners_of_cell(&around, x)) / CORNER_COUNT : 1;

            if (was_solid >> x & 1)
                total->removed[material_at(&patch->before, index)] += volume;

            if (is_solid >> x & 1)
                total->added[material_at(&patch->after, index)] += volume;
        }
    }
}

scree_status tally_patch(volume_tally *total, const queued_edit *edit, const sample_patch *patch,
                         const cell_box *cells, arena *scratch)
{
    const int32_t *origin = patch->before.origin;
    uint32_t lead = patch->before.size[1] + 1;
    uint64_t columns = columns_of_patch(patch, cells), spans[3] = {0};
    uint64_t *whole = ARENA_ZEROED(scratch, uint64_t, lead + patch->row_count);
    TRY_MEMORY(whole);

    for (int32_t z = cells->min[2]; z <= cells->max[2]; z++) {
        for (int32_t y = cells->min[1]; y <= cells->max[1]; y++) {
            uint32_t row = row_of_patch(patch, y, z);
            uint64_t changed = columns & cells_with_any(corners_of_row(patch, patch->changed, row));

            if (changed != 0)
                changed = tally_row(total, edit, patch, row, changed, &whole[lead + row]);

            if (changed != 0) {
                spans[0] |= changed | changed << 1;
                spans[1] |= (uint64_t)3 << (y - origin[1]);
                spans[2] |= (uint64_t)3 << (z - origin[2]);
            }
        }
    }

    tally_whole_cells(total, patch, whole + lead);
    total->bounds = cells_around_both(total->bounds, cells_of_bits(origin, spans));
    return SCREE_OK;
}

scree_status report_amounts(const volume_tally *total, double cell_size, arena *lasting,
                            scree_edit_result *result)
{
    double cell_volume = cell_size * cell_size * cell_size;
    LIST_OF(scree_amount) amounts = {0};

    for (uint32_t i = 0; i < SCREE_MAX_MATERIALS; i++)
        if (total->removed[i] > 0 || total->added[i] > 0)
            TRY(LIST_PUSH(lasting, &amounts,
                          (scree_amount){i, greater(total->removed[i], 0) * cell_volume,
                                         greater(total->added[i], 0) * cell_volume}));

    result->amounts = amounts.items;
    result->amount_count = amounts.count;
    return SCREE_OK;
}
