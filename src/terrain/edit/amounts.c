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

/* Where the mesher would put a vertex on four edges, from their lower ends: on an odd tick. It is given how
   far the values are from zero. */
static inline void find_shares(const float lower[4], const float upper[4], float shares[4])
{
    const float fractions = 0.5F * TICKS_PER_STEP;

    KEEP_LOOP
    for (int i = 0; i < 4; i++)
        shares[i] = ((float)(int32_t)(lower[i] * fractions / (lower[i] + upper[i])) + 0.5F) / fractions;
}

/* What a line between the vertices on its two sides cuts off a face's corner. Corners and sides go round the
   face: side i leaves corner i, and its vertex lies `shares[i]` from there. */
static inline float area_of_tip(const float shares[4], uint32_t corner)
{
    return shares[corner] * (1 - shares[(corner + 3) % 4]) / 2;
}

/* The solid area of the face at x = 1, given the vertices on its four sides. Solid corners that only face
   each other are not joined. Nothing here is rounded. */
static float area_of_far_face(uint32_t solid_corners, const float along_y[4], const float along_z[4])
{
    const float shares[4] = {along_y[1], along_z[3], 1 - along_y[3], 1 - along_z[1]};
    uint32_t solid = (solid_corners >> 1 & 1) | (solid_corners >> 2 & 2) | (solid_corners >> 5 & 4) |
                     (solid_corners >> 2 & 8);
    uint32_t air = solid ^ 15, solid_sides = solid & (solid >> 1 | solid << 3);

    if (solid == 0 || air == 0)
        return air == 0;

    if (solid_sides == 0) {
        uint32_t first = lowest_bit(solid), other = solid & (solid - 1);

        return area_of_tip(shares, first) + (other ? area_of_tip(shares, first + 2) : 0);
    }

    if ((air & (air - 1)) == 0)
        return 1 - area_of_tip(shares, lowest_bit(air));

    uint32_t side = lowest_bit(solid_sides);

    return (1 - shares[(side + 3) % 4] + shares[(side + 1) % 4]) / 2;
}

/* By the divergence theorem, with the field (x, 0, 0). */
static double volume_of_cell(const cell_state *cell)
{
    const cube_case *triangles = &cube_cases[cell->solid];
    int16_t values[CORNER_COUNT];
    float gaps[CORNER_COUNT], shares[3][4], flux = 0;
    vec3f vertices[CORNER_COUNT * EDGE_SLOTS];

    if (triangles->triangle_count == 0)
        return cell->solid == ALL_CORNERS;

    for (int i = 0; i < CORNER_COUNT; i += 2)
        memcpy(values + i, cell->block->values + cell->index + cell->offsets[i], 2 * sizeof *values);

    KEEP_LOOP
    for (int i = 0; i < CORNER_COUNT; i++)
        gaps[i] = fabsf((float)values[i] + 0.5F);

    find_shares((float[4]){gaps[0], gaps[2], gaps[4], gaps[6]},
                (float[4]){gaps[1], gaps[3], gaps[5], gaps[7]}, shares[0]);
    find_shares((float[4]){gaps[0], gaps[1], gaps[4], gaps[5]},
                (float[4]){gaps[2], gaps[3], gaps[6], gaps[7]}, shares[1]);
    find_shares(gaps, gaps + 4, shares[2]);

    for (int i = 0; i < 4; i++) {
        int u = i % 2, v = i / 2;

        vertices[EDGE_SLOTS * (2 * u + 4 * v)] = (vec3f){shares[0][i], (float)u, (float)v};
        vertices[EDGE_SLOTS * (u + 4 * v) + 1] = (vec3f){(float)u, shares[1][i], (float)v};
        vertices[EDGE_SLOTS * (u + 2 * v) + 2] = (vec3f){(float)u, (float)v, shares[2][i]};
    }

    for (uint32_t t = 0; t < triangles->triangle_count; t++) {
        const uint8_t *edges = triangles->edges + 3 * t;
        vec3f a = vertices[edges[0]], b = vertices[edges[1]], c = vertices[edges[2]];

        flux += (a.x + b.x + c.x) * ((b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y));
    }

    return (double)flux * (1.0 / 6) + area_of_far_face(cell->solid, shares[1], shares[2]);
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

/* Marks the samples whose change can alter a volume. One that keeps its sign and material, and had no crossed
   edge, moves no vertex but those towards a neighbour that is marked itself. */
static void find_telling_samples(const sample_patch *patch, uint64_t *telling)
{
    uint32_t slice = patch->before.size[1];

    for (uint32_t row = slice; row < patch->row_count - slice; row++) {
        uint64_t solid = patch->was_solid[row];
        uint64_t at_surface = (solid & beside_gap(patch, patch->was_solid, row)) |
                              (~solid & beside_mask(patch, patch->was_solid, row));

        telling[row] =
            (patch->changed[row] & at_surface) | (solid ^ patch->is_solid[row]) | patch->repainted[row];
    }
}

scree_status tally_patch(volume_tally *total, const queued_edit *edit, const sample_patch *patch,
                         const cell_box *cells, arena *scratch)
{
    const int32_t *origin = patch->before.origin;
    uint32_t lead = patch->before.size[1] + 1;
    uint64_t columns = columns_of_patch(patch, cells), spans[3] = {0};
    uint64_t *whole = ARENA_ZEROED(scratch, uint64_t, lead + patch->row_count);
    uint64_t *telling = ARENA_ZEROED(scratch, uint64_t, patch->row_count);
    TRY_MEMORY(whole);
    TRY_MEMORY(telling);

    find_telling_samples(patch, telling);

    for (int32_t z = cells->min[2]; z <= cells->max[2]; z++) {
        for (int32_t y = cells->min[1]; y <= cells->max[1]; y++) {
            uint32_t row = row_of_patch(patch, y, z);
            uint64_t changed = columns & cells_with_any(corners_of_row(patch, telling, row));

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
