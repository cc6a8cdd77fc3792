/* The first phase of collision, in a tree of boxes. An item of the tree is a body's number. */

#include "physics/broad/broad_phase.h"

#include "core/box_tree.h"
#include "core/error.h"

struct broad_phase {
    heap *memory;
    box_tree tree;
    uint32_t *handles; /* by body; NO_INDEX for one that is not there */
    uint32_t capacity;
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
    heap_free(broad->handles);
    heap_free(broad);
}

scree_status broad_reserve(broad_phase *broad, uint32_t count)
{
    if (count <= broad->capacity)
        return SCREE_OK;

    TRY(box_tree_reserve(&broad->tree, broad->memory, count - broad->tree.item_count));

    uint32_t capacity = broad->tree.capacity;
    uint32_t *handles =
        heap_enlarge(broad->memory, broad->handles, broad->capacity, capacity, sizeof(uint32_t));
    TRY_MEMORY(handles);

    for (uint32_t body = broad->capacity; body < capacity; body++)
        handles[body] = NO_INDEX;

    broad->handles = handles;
    broad->capacity = capacity;
    return SCREE_OK;
}

void broad_remove(broad_phase *broad, uint32_t body)
{
    if (body >= broad->capacity || broad->handles[body] == NO_INDEX)
        return;

    box_tree_remove(&broad->tree, broad->handles[body]);
    broad->handles[body] = NO_INDEX;
}

void broad_set(broad_phase *broad, uint32_t body, aabb box)
{
    broad_remove(broad, body);
    broad->handles[body] = box_tree_insert(&broad->tree, box, (void *)(uintptr_t)body);
}

void broad_set_many(broad_phase *broad, const uint32_t *bodies, const aabb *boxes, uint32_t count,
                    arena *scratch)
{
    (void)scratch;

    for (uint32_t i = 0; i < count; i++)
        broad_set(broad, bodies[i], boxes[i]);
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
    box_tree_cast_ray(&broad->tree, origin, direction, limit, visit_body_on_ray,
                      &(search){.visit_on_ray = visit, .user = user});
}
