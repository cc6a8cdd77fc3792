/* The queries that go by bounds alone: for chunks in a box, and for brushes in a box or a frustum. */

#include "brush/state/kind.h"
#include "brush/state/staging.h"
#include "core/space.h"

typedef struct chunk_search {
    const scree_world *world;
    const scree_box *box;
    chunk_visitor *visit;
    void *user;
} chunk_search;

typedef struct brush_search {
    const level_world *level;
    const scree_box *box; /* or else */
    const frustum_planes *view;

    /* The lowest ids so far, as a binary heap with the highest on top. */
    uint64_t *ids;
    uint32_t capacity, count;
} brush_search;

static bool visit_tiles(void *user, void *item)
{
    const chunk_search *search = user;
    const built_brush *built = &((const level_entry *)item)->built;

    for (const tile *part = built->tiles; part < built->tiles + built->tile_count; part++)
        if (boxes_touch(&search->world->chunks.slots[part->slot].bounds, search->box))
            search->visit(search->user, part->slot);

    return true;
}

void level_visit_chunks(const scree_world *world, const scree_box *box, chunk_visitor *visit, void *user)
{
    const level_world *level = as_const_level(world);
    chunk_search search = {world, box, visit, user};

    /* Twice the reach leaves room for rounding. */
    aabb around = aabb_of_segment(box->min, box->max, 2 * collider_reach(level, level->state));
    box_tree_search(&level->tree, around, visit_tiles, &search);
}

static bool is_sought(const brush_search *search, const level_entry *entry)
{
    const convex *shape = entry->built.brush->shape;
    scree_box bounds = box_of_aabb(shape->bounds);

    if (!search->box)
        return frustum_may_see(search->view, bounds);

    /* A box around all of the padded bounds saves rounding the corners. */
    if (boxes_touch(search->box, &(scree_box){bounds.max, bounds.min}))
        return true;

    bounds = convex_rounded_bounds(shape);
    return boxes_touch(search->box, &bounds);
}

/* Of the parts of an edit that are sought, the first stands for all. */
static bool is_first_part_sought(const brush_search *search, const level_entry *entry)
{
    const level_world *level = search->level;
    const brush *part = entry->built.brush;

    if (part->part > 0)
        for (uint32_t i = level_locate(level, part->id); level->entries[i] != entry; i++)
            if (is_sought(search, level->entries[i]))
                return false;

    return true;
}

/* Puts an id in place of the heap's highest. */
static void replace_top(uint64_t *ids, uint32_t count, uint64_t id)
{
    uint32_t place = 0;

    for (uint32_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += child + 1 < count && ids[child + 1] > ids[child];

        if (ids[child] < id)
            break;

        ids[place] = ids[child];
    }

    ids[place] = id;
}

static bool collect(void *user, void *item)
{
    brush_search *search = user;
    const level_entry *entry = item;

    if (!is_sought(search, entry) || !is_first_part_sought(search, entry))
        return true;

    uint64_t id = entry->built.brush->id, *ids = search->ids;
    uint32_t place = search->count++;

    if (place < search->capacity) {
        for (; place > 0 && ids[(place - 1) / 2] < id; place = (place - 1) / 2)
            ids[place] = ids[(place - 1) / 2];

        ids[place] = id;
    } else if (search->capacity > 0 && id < ids[0]) {
        replace_top(ids, search->capacity, id);
    }

    return true;
}

/* Leaves the lowest ids in ascending order, and returns how many there are in all. */
static uint32_t find_brushes(brush_search *search)
{
    const box_tree *tree = &search->level->tree;

    if (search->box)
        box_tree_search(tree, aabb_of_box(*search->box), collect, search);
    else
        box_tree_search_frustum(tree, search->view, collect, search);

    for (uint32_t left = search->count < search->capacity ? search->count : search->capacity; left > 1;
         left--) {
        uint64_t highest = search->ids[0];

        replace_top(search->ids, left - 1, search->ids[left - 1]);
        search->ids[left - 1] = highest;
    }

    return search->count;
}

uint32_t scree_level_query_box(const scree_world *level, const scree_box *box, uint64_t *brushes,
                               uint32_t capacity, scree_error *error)
{
    if (require_level(level, error) != SCREE_OK || REQUIRE(error, box) != SCREE_OK ||
        (capacity > 0 && REQUIRE(error, brushes) != SCREE_OK) || check_box(box, error) != SCREE_OK)
        return 0;

    return find_brushes(&(brush_search){as_const_level(level), box, NULL, brushes, capacity, 0});
}

uint32_t scree_level_query_frustum(const scree_world *level, const scree_frustum *frustum, uint64_t *brushes,
                                   uint32_t capacity, scree_error *error)
{
    frustum_planes view;

    if (require_level(level, error) != SCREE_OK || REQUIRE(error, frustum) != SCREE_OK ||
        (capacity > 0 && REQUIRE(error, brushes) != SCREE_OK) ||
        frustum_from_camera(frustum, &view, error) != SCREE_OK)
        return 0;

    return find_brushes(&(brush_search){as_const_level(level), NULL, &view, brushes, capacity, 0});
}
