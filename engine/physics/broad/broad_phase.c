/* The first phase of collision, in a tree of boxes. An item of the tree is a body's number.

   A body that moves keeps its place in the tree, whose boxes stretch to follow. That wears the tree out, so
   a body that has stretched its node too far is inserted anew, and when the wear adds up, all is rebuilt. */

#include "physics/broad/broad_phase.h"

#include "core/error.h"
#include "core/spatial/box_tree.h"

/* Wear is counted in shares of a node's area. An insertion counts as the most. */
static const float MOST_WEAR_BY_ONE = 2, MOST_MEAN_WEAR = 0.3F;

typedef struct broad_entry {
    uint32_t handle; /* NO_INDEX for a body that is not there */
    float wear;      /* since it was last given a place */
} broad_entry;

struct broad_phase {
    heap *memory;
    box_tree tree;
    broad_entry *entries; /* by body */
    uint32_t capacity;
    double wear; /* since the last rebuild */
};

typedef struct search {
    broad_visitor *visit;
    broad_ray_visitor *visit_on_ray;
    void *user;
} search;

broad_phase *broad_create(heap *memory)
{
    broad_phase *broad = HEAP_NEW(memory, broad_phase);

    if (broad)
        broad->memory = memory;

    return broad;
}

void broad_destroy(broad_phase *broad)
{
    if (!broad)
        return;

    box_tree_free(&broad->tree);
    heap_free(broad->entries);
    heap_free(broad);
}

scree_status broad_reserve(broad_phase *broad, uint32_t count)
{
    if (count <= broad->capacity)
        return SCREE_OK;

    TRY(box_tree_reserve(&broad->tree, broad->memory, count - broad->tree.item_count));

    uint32_t capacity = broad->tree.capacity;
    broad_entry *entries =
        heap_enlarge(broad->memory, broad->entries, broad->capacity, capacity, sizeof(broad_entry));
    TRY_MEMORY(entries);

    for (uint32_t body = broad->capacity; body < capacity; body++)
        entries[body].handle = NO_INDEX;

    broad->entries = entries;
    broad->capacity = capacity;
    return SCREE_OK;
}

void broad_remove(broad_phase *broad, uint32_t body)
{
    if (body >= broad->capacity || broad->entries[body].handle == NO_INDEX)
        return;

    box_tree_remove(&broad->tree, broad->entries[body].handle);
    broad->entries[body].handle = NO_INDEX;
}

void broad_set(broad_phase *broad, uint32_t body, aabb box)
{
    broad_entry *entry = &broad->entries[body];
    float allowance = MOST_WEAR_BY_ONE - entry->wear;
    float growth =
        entry->handle == NO_INDEX ? INFINITY : box_tree_shift(&broad->tree, entry->handle, box, allowance);

    if (growth < INFINITY) {
        entry->wear += fabsf(growth);
        broad->wear += fabsf(growth);
        return;
    }

    void *item = (void *)(uintptr_t)body; /* NOLINT(performance-no-int-to-ptr): it is never followed */

    broad_remove(broad, body);
    *entry = (broad_entry){.handle = box_tree_insert(&broad->tree, box, item)};
    broad->wear += MOST_WEAR_BY_ONE;
}

static void renew(broad_phase *broad)
{
    box_tree_rebuild(&broad->tree);
    broad->wear = 0;

    for (uint32_t body = 0; body < broad->capacity; body++)
        broad->entries[body].wear = 0;
}

void broad_set_many(broad_phase *broad, const uint32_t *bodies, const aabb *boxes, uint32_t count)
{

    for (uint32_t i = 0; i < count; i++)
        broad_set(broad, bodies[i], boxes[i]);

    if (broad->tree.item_count > 0 && broad->wear > MOST_MEAN_WEAR * (float)broad->tree.item_count)
        renew(broad);
}

static bool visit_body(void *user, void *item)
{
    const search *asked = user;
    return asked->visit(asked->user, (uint32_t)(uintptr_t)item);
}

static double visit_body_on_ray(void *user, void *item, double limit)
{
    const search *asked = user;
    return asked->visit_on_ray(asked->user, (uint32_t)(uintptr_t)item, limit);
}

void broad_search(const broad_phase *broad, aabb box, broad_visitor *visit, void *user)
{
    box_tree_search(&broad->tree, box, visit_body, &(search){.visit = visit, .user = user});
}

void broad_cast_ray(const broad_phase *broad, vec3 origin, vec3 direction, double limit,
                    broad_ray_visitor *visit, void *user)
{
    box_tree_cast_ray(&broad->tree, &(box_ray){.origin = origin, .direction = direction, .limit = limit},
                      visit_body_on_ray, &(search){.visit_on_ray = visit, .user = user});
}
