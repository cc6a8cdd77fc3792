/* The search goes from clump to clump, across the faces of bricks, and unites those that touch into groups.
   It starts from all clumps at the edit at once. A group is held as soon as it shows a reason to stay, and
   loose when it has no face left to cross.

   Bricks that have been read come first, so what hangs together at the edit is soon one group. Then it heads
   for the nearest anchor, or else down, so a held group costs about one path. Where the largest part is to
   stay it keeps close to the edit instead, and ends once only one group is open and no finished one is
   larger. */

#include "terrain/edit/parts.h"

#include "core/index_table.h"
#include "core/priority_queue.h"
#include "terrain/query/cells.h"

enum {
    FIRST_BRICK_ROOM = 64,
    TOUCHING_DEPTH = -SAMPLE_UNIT - 2, /* one cell, and rounding */
};

typedef struct known_brick {
    int32_t corner[3];
    uint32_t last_clump;
    brick_mask unclaimed; /* solid, and in no clump yet */
    brick_mask holding;   /* indestructible, or at an anchor */
} known_brick;

typedef struct found_clump {
    clump shape;
    uint32_t previous; /* in its brick */
    uint32_t parent;   /* in its group; the first of a group is its own, and holds what follows */

    cell_box box;
    uint32_t sample_count, open_faces;
    bool is_held;
} found_clump;

typedef struct part_search {
    const ground *source;
    const terrain_edit *edit;
    arena *scratch, reading;

    cell_boxes anchors; /* the samples that they hold */
    cell_box goal;
    bool keeps_largest;

    LIST_OF(known_brick) bricks;
    index_table table;
    uint32_t table_room;
    LIST_OF(found_clump) clumps;
    priority_queue faces; /* FACE_COUNT times a clump, plus a face */

    uint32_t open_groups;
    uint32_t largest_loose; /* its sample count */
} part_search;

/* Bricks */

static uint32_t *slot_of_brick(const part_search *search, const int32_t corner[3])
{
    uint64_t hash = 0;

    for (int axis = 0; axis < 3; axis++)
        hash = hash_with(hash, (uint32_t)corner[axis]);

    uint32_t *slot = table_first(&search->table, hash);

    while (*slot != NO_INDEX && memcmp(search->bricks.items[*slot].corner, corner, 3 * sizeof(int32_t)) != 0)
        slot = table_next(&search->table, slot);

    return slot;
}

static scree_status enlarge_table(part_search *search)
{
    search->table_room = search->table_room ? 4 * search->table_room : FIRST_BRICK_ROOM;
    TRY(table_create(&search->table, search->table_room, search->scratch));

    for (uint32_t i = 0; i < search->bricks.count; i++)
        *slot_of_brick(search, search->bricks.items[i].corner) = i;

    return SCREE_OK;
}

static scree_status read_brick(part_search *search, known_brick *brick)
{
    const material_set *hard = &search->edit->queued.indestructible;
    bool has_hard = !material_set_is_empty(hard);
    cell_box box = brick_box(brick->corner);
    sample_block block;

    arena_reset(&search->reading);
    TRY(read_cells(search->source, &box, &search->reading, &block));

    for (uint32_t row = 0; row < BRICK_ROWS; row++) {
        uint64_t solid = signs_of_row(block.values + (size_t)row * block.row_stride, BRICK_SIDE);
        uint32_t z = row / BRICK_SIDE, shift = row % BRICK_SIDE * BRICK_SIDE;

        brick->unclaimed.slices[z] |= solid << shift;

        if (has_hard)
            brick->holding.slices[z] |= row_of_materials(&block, row, solid, hard) << shift;
    }

    for (uint32_t i = 0; i < search->anchors.count; i++)
        mask_add_box(&brick->holding, brick->corner, search->anchors.items[i]);

    return SCREE_OK;
}

/* The pointer holds until the next call. */
static scree_status find_brick(part_search *search, const int32_t corner[3], known_brick **brick)
{
    if (search->bricks.count == search->table_room)
        TRY(enlarge_table(search));

    uint32_t *slot = slot_of_brick(search, corner);

    if (*slot == NO_INDEX) {
        known_brick read = {.corner = {corner[0], corner[1], corner[2]}, .last_clump = NO_INDEX};

        TRY(read_brick(search, &read));
        TRY(LIST_PUSH(search->scratch, &search->bricks, read));
        *slot = search->bricks.count - 1;
    }

    *brick = &search->bricks.items[*slot];
    return SCREE_OK;
}

/* Groups */

static uint32_t first_of_group(part_search *search, uint32_t member)
{
    found_clump *clumps = search->clumps.items;

    while (clumps[member].parent != member)
        member = clumps[member].parent = clumps[clumps[member].parent].parent;

    return member;
}

static bool is_open(const found_clump *group)
{
    return !group->is_held && group->open_faces > 0;
}

static void hold_group(part_search *search, found_clump *group)
{
    group->is_held = true;
    search->keeps_largest = false;
}

static void unite_groups(part_search *search, uint32_t a, uint32_t b)
{
    a = first_of_group(search, a);
    b = first_of_group(search, b);

    if (a == b)
        return;

    found_clump *kept = &search->clumps.items[a < b ? a : b], *joined = &search->clumps.items[a < b ? b : a];

    search->open_groups -= (uint32_t)is_open(kept) + is_open(joined);
    joined->parent = kept->parent;
    kept->box = cells_around_both(kept->box, joined->box);
    kept->sample_count += joined->sample_count;
    kept->open_faces += joined->open_faces;

    if (joined->is_held || cells_across(kept->box) > MOST_LOOSE_CELLS)
        hold_group(search, kept);

    search->open_groups += is_open(kept);
}

static void note_if_loose(part_search *search, const found_clump *group)
{
    if (!group->is_held && group->open_faces == 0 && group->sample_count > search->largest_loose)
        search->largest_loose = group->sample_count;
}

static void find_next_corner(const clump *from, uint32_t face, int32_t corner[3])
{
    memcpy(corner, from->corner, sizeof from->corner);
    corner[face / 2] += face % 2 ? BRICK_SIDE : -BRICK_SIDE;
}

static double priority_of_brick(const part_search *search, const int32_t corner[3])
{
    double squared_distance = 0;

    if (*slot_of_brick(search, corner) != NO_INDEX)
        return -1;

    for (int axis = 0; axis < 3; axis++) {
        double middle = corner[axis] + 0.5 * BRICK_SIDE;
        double gap = greater(greater(search->goal.min[axis] - middle, middle - search->goal.max[axis]), 0);

        squared_distance += gap * gap;
    }

    return squared_distance;
}

/* Makes a clump, and a group of it, from the first of some unclaimed samples. */
static scree_status claim_clump(part_search *search, known_brick *brick, const brick_mask *start)
{
    uint32_t index = search->clumps.count;
    found_clump found = {.shape.samples = flood_mask(start, &brick->unclaimed),
                         .previous = brick->last_clump,
                         .parent = index};

    memcpy(found.shape.corner, brick->corner, sizeof brick->corner);
    found.box = box_of_mask(&found.shape.samples, brick->corner);
    found.sample_count = mask_sample_count(&found.shape.samples);
    brick->last_clump = index;

    for (int z = 0; z < BRICK_SIDE; z++)
        brick->unclaimed.slices[z] &= ~found.shape.samples.slices[z];

    if (masks_meet(&found.shape.samples, &brick->holding))
        hold_group(search, &found);

    for (uint32_t face = 0; face < FACE_COUNT && !found.is_held; face++) {
        uint32_t axis = face / 2;
        int32_t corner[3];

        if (face % 2 ? found.box.max[axis] < brick->corner[axis] + BRICK_SIDE - 1
                     : found.box.min[axis] > brick->corner[axis])
            continue;

        find_next_corner(&found.shape, face, corner);
        TRY(priority_push(&search->faces, priority_of_brick(search, corner), index * FACE_COUNT + face,
                          search->scratch));
        found.open_faces++;
    }

    search->open_groups += is_open(&found);
    note_if_loose(search, &found);
    return LIST_PUSH(search->scratch, &search->clumps, found);
}

static scree_status claim_clumps(part_search *search, known_brick *brick, brick_mask samples)
{
    for (;;) {
        samples = mask_in_both(samples, &brick->unclaimed);

        if (mask_is_empty(&samples))
            return SCREE_OK;

        TRY(claim_clump(search, brick, &samples));
    }
}

static scree_status cross_face(part_search *search, uint32_t from, uint32_t face)
{
    brick_mask touched = mask_across(&search->clumps.items[from].shape.samples, face);
    int32_t corner[3];
    known_brick *brick;

    find_next_corner(&search->clumps.items[from].shape, face, corner);
    TRY(find_brick(search, corner, &brick));
    TRY(claim_clumps(search, brick, touched));

    for (uint32_t i = brick->last_clump; i != NO_INDEX; i = search->clumps.items[i].previous)
        if (masks_meet(&touched, &search->clumps.items[i].shape.samples))
            unite_groups(search, from, i);

    found_clump *group = &search->clumps.items[first_of_group(search, from)];

    search->open_groups -= is_open(group);
    group->open_faces--;
    search->open_groups += is_open(group);
    note_if_loose(search, group);
    return SCREE_OK;
}

/* The search */

static scree_status gather_anchors(part_search *search, const box_table *anchors)
{
    cell_box reach = search->edit->reach;
    cell_box range = cells_widened(reach, MOST_LOOSE_CELLS + 2 * BRICK_SIDE);
    double nearest = INFINITY;

    search->keeps_largest = search->source->is_bounded && anchors->count == 0;
    search->goal = reach;

    if (!search->keeps_largest)
        search->goal.min[1] = search->goal.max[1] = range.min[1];

    for (uint32_t i = 0; i < anchors->count; i++) {
        cell_box held = samples_near_box(search->source, &anchors->entries[i].box, 1, range);

        if (!anchors->entries[i].used || cells_are_none(held))
            continue;

        cell_box overlap = cells_in_both(held, reach);
        double distance = 0;

        for (int axis = 0; axis < 3; axis++)
            distance += greater((double)overlap.min[axis] - overlap.max[axis], 0);

        if (distance < nearest) {
            nearest = distance;
            search->goal = held;
        }

        TRY(LIST_PUSH(search->scratch, &search->anchors, held));
    }

    return SCREE_OK;
}

/* Starts from the solid samples that touch the shape, in a box within one brick. */
static scree_status start_in_box(part_search *search, const cell_box *box)
{
    const terrain_edit *edit = search->edit;
    bool clears = edit->queued.op == SCREE_SUBTRACT || edit->queued.op == SCREE_INTERSECT;
    int32_t corner[3] = {brick_start(box->min[0]), brick_start(box->min[1]), brick_start(box->min[2])};
    brick_mask touching = {0};
    double least_depth, greatest_depth;
    known_brick *brick;

    find_depth_range(&edit->shape, box, &least_depth, &greatest_depth);

    if (greatest_depth * SAMPLE_UNIT < TOUCHING_DEPTH || (clears && least_depth > 0))
        return SCREE_OK;

    TRY(find_brick(search, corner, &brick));

    for (int32_t z = box->min[2]; z <= box->max[2]; z++) {
        for (int32_t y = box->min[1]; y <= box->max[1]; y++) {
            int32_t shift = (y - corner[1]) * BRICK_SIDE;
            int16_t depths[BRICK_SIDE];

            if ((brick->unclaimed.slices[z - corner[2]] >> shift & WHOLE_BRICK_ROW) == 0)
                continue;

            find_row_depths(&edit->shape, (int32_t[3]){corner[0], y, z}, BRICK_SIDE, depths);

            for (int x = 0; x < BRICK_SIDE; x++)
                touching.slices[z - corner[2]] |=
                    (uint64_t)(depths[x] >= TOUCHING_DEPTH && !(clears && depths[x] >= 0)) << (shift + x);
        }
    }

    return claim_clumps(search, brick, touching);
}

static scree_status run_search(part_search *search)
{
    for (tiling bricks = {.whole = search->edit->reach, .shift = BRICK_SHIFT}; next_tile(&bricks);)
        TRY(start_in_box(search, &bricks.tile));

    while (search->open_groups > 0) {
        uint32_t entry = priority_pop(&search->faces);
        const found_clump *group = &search->clumps.items[first_of_group(search, entry / FACE_COUNT)];

        if (group->is_held)
            continue;

        if (search->keeps_largest && search->open_groups == 1 &&
            group->sample_count > search->largest_loose) {
            search->keeps_largest = false;
            break;
        }

        TRY(cross_face(search, entry / FACE_COUNT, entry % FACE_COUNT));
    }

    return SCREE_OK;
}

static scree_status collect_parts(part_search *search, ground_parts *parts)
{
    uint32_t *part_of_group = ARENA_ARRAY(search->scratch, uint32_t, search->clumps.count);
    TRY_MEMORY(part_of_group);

    for (uint32_t i = 0; i < search->clumps.count; i++) {
        uint32_t first = first_of_group(search, i);
        found_clump *group = &search->clumps.items[first];

        if (first == i && search->keeps_largest && group->sample_count == search->largest_loose)
            hold_group(search, group);

        if (group->is_held || is_open(group))
            continue;

        if (first == i) {
            part_of_group[i] = parts->count;
            TRY(LIST_PUSH(search->scratch, parts, (ground_part){.box = group->box}));
        }

        TRY(LIST_PUSH(search->scratch, &parts->items[part_of_group[first]].clumps,
                      search->clumps.items[i].shape));
    }

    return SCREE_OK;
}

scree_status find_loose_ground(const ground *source, const box_table *anchors, const terrain_edit *edit,
                               arena *scratch, ground_parts *parts)
{
    part_search search = {
        .source = source, .edit = edit, .scratch = scratch, .reading.memory = scratch->memory};

    if (cells_are_none(edit->reach))
        return SCREE_OK;

    TRY(gather_anchors(&search, anchors));

    scree_status status = run_search(&search);

    arena_destroy(&search.reading);
    return status == SCREE_OK ? collect_parts(&search, parts) : status;
}
