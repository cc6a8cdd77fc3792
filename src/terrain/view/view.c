/* A view's life, its viewers, and finding its chunks. */

#include "terrain/view/view.h"

#include "core/space.h"
#include "terrain/view/cover.h"

enum {
    DEFAULT_DETAIL = 3 * CHUNK_CELLS,
    LEAST_DETAIL = 2 * CHUNK_CELLS,
};

terrain_view *view_create(heap *memory, const ground *source, uint32_t budget)
{
    terrain_view *view = HEAP_NEW(memory, terrain_view);

    if (view) {
        view->budget.each_update = budget;
        octree_create(&view->drawn, memory, &source->bounds);
        octree_create(&view->collided, memory, &source->bounds);
    }

    return view;
}

void view_destroy(terrain_view *view)
{
    if (!view)
        return;

    octree_destroy(&view->drawn);
    octree_destroy(&view->collided);
    box_tree_free(&view->boxes);
    heap_free(view->viewers);
    heap_free(view);
}

static scree_status check_viewer(const scree_viewer *camera, double cell_size, scree_error *error)
{
    if (!vec3_is_finite(camera->at))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the viewer's position is not finite");

    if (!(camera->radius > 0) || !(camera->detail >= 0))
        return FAIL(error, SCREE_INVALID_ARGUMENT,
                    "the viewer's radius is not positive, or its detail is negative or NaN");

    if (camera->radius > SCREE_MAX_VIEW_CELLS * cell_size ||
        camera->detail > SCREE_MAX_DETAIL_CELLS * cell_size)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a viewer sees %d cells far at most, and %d at full detail",
                    SCREE_MAX_VIEW_CELLS, SCREE_MAX_DETAIL_CELLS);

    return SCREE_OK;
}

static viewer viewer_in_cells(const scree_viewer *camera, uint32_t index, double cell_size)
{
    return (viewer){.at = {camera->at.x / cell_size, camera->at.y / cell_size, camera->at.z / cell_size},
                    .radius = camera->radius / cell_size,
                    .detail = camera->detail > 0 ? greater(camera->detail / cell_size, LEAST_DETAIL)
                                                 : DEFAULT_DETAIL,
                    .index = index};
}

static bool are_alike(const viewer *a, const viewer *b)
{
    return a->at.x == b->at.x && a->at.y == b->at.y && a->at.z == b->at.z && a->radius == b->radius &&
           a->detail == b->detail;
}

static scree_status add_viewer(terrain_view *view, heap *memory)
{
    if (view->viewer_count == view->viewer_capacity) {
        uint32_t capacity = 2 * view->viewer_capacity + 1;
        viewer *viewers = heap_enlarge(memory, view->viewers, view->viewer_count, capacity, sizeof(viewer));

        TRY_MEMORY(viewers);
        view->viewers = viewers;
        view->viewer_capacity = capacity;
    }

    view->viewers[view->viewer_count++] = (viewer){0};
    return SCREE_OK;
}

scree_status scree_terrain_set_viewer(scree_world *terrain, uint32_t index, const scree_viewer *new_viewer,
                                      scree_error *error)
{
    TRY(require_terrain(terrain, error));

    if (index >= SCREE_MAX_VIEWERS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "viewer %u is not below the limit of %d", index,
                    SCREE_MAX_VIEWERS);

    terrain_view *view = as_terrain(terrain)->view;
    double cell_size = as_terrain(terrain)->ground.cell_size;
    uint32_t place = 0;

    while (place < view->viewer_count && view->viewers[place].index != index)
        place++;

    if (new_viewer) {
        TRY(check_viewer(new_viewer, cell_size, error));

        if (place == view->viewer_count)
            TRY(error_explain(error, add_viewer(view, terrain->memory)));

        viewer moved = viewer_in_cells(new_viewer, index, cell_size);

        if (are_alike(&moved, &view->viewers[place]))
            return SCREE_OK;

        view->viewers[place] = moved;
    } else if (place < view->viewer_count) {
        view->viewers[place] = view->viewers[--view->viewer_count];
    } else {
        return SCREE_OK;
    }

    view->fits_viewers = false;
    shared_store(&view->is_settled, false);
    return SCREE_OK;
}

scree_status terrain_check_region(const scree_world *world, const scree_box *box, scree_error *error)
{
    cell_box cells;

    TRY(check_box(box, error));

    if (cells_of_region(&as_const_terrain(world)->ground, box, &cells) &&
        chunks_in(&cells) > SCREE_MAX_WHOLE_CHUNKS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the region holds more than %d chunks of the terrain",
                    SCREE_MAX_WHOLE_CHUNKS);

    return SCREE_OK;
}

typedef struct chunk_search {
    chunk_visitor *visit;
    void *user;
} chunk_search;

static bool visit_node(void *user, void *item)
{
    const chunk_search *search = user;

    search->visit(search->user, ((const octree_node *)item)->chunk.slot);
    return true;
}

void terrain_visit_chunks(const scree_world *world, const scree_box *box, chunk_visitor *visit, void *user)
{
    box_tree_search(&as_const_terrain(world)->view->boxes, aabb_of_box(*box), visit_node,
                    &(chunk_search){visit, user});
}

typedef struct point_search {
    const chunk_table *chunks;
    scree_box point;
    uint64_t found;
} point_search;

/* Of several that meet at the point, the one with the lowest id. */
static void note_if_around(void *user, uint32_t slot)
{
    point_search *search = user;
    const chunk_slot *chunk = &search->chunks->slots[slot];
    uint64_t id = chunk_id(slot, chunk->generation);

    if (is_drawn(chunk) && boxes_touch(&chunk->bounds, &search->point) &&
        (search->found == 0 || id < search->found))
        search->found = id;
}

uint64_t terrain_chunk_at(const terrain_world *terrain, scree_vec3 point)
{
    point_search search = {.chunks = &terrain->world.chunks, .point = {point, point}};

    terrain_visit_chunks(&terrain->world, &search.point, note_if_around, &search);
    return search.found;
}
