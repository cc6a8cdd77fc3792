/* The whole map as polygons: join all chunks without rounding, then trace the rings of each face. */

#include "map/map.h"
#include "polygon/boundary.h"
#include "polygon/overlay.h"

struct scree_outline {
    scree_outline_data data;
};

typedef struct ring {
    uint32_t first_border, size;
    uint32_t area;
    label face;
    bool is_hole;
} ring;

typedef LIST_OF(ring) ring_list;

typedef struct gatherer {
    arena *scratch;
    bool by_material;
    edge_list edges;
} gatherer;

static bool ring_precedes(const ring *a, const ring *b)
{
    if (a->face != b->face)
        return a->face < b->face;

    return a->area != b->area ? a->area < b->area : a->is_hole < b->is_hole;
}

DEFINE_SORT(sort_rings, ring, ring_precedes)

static label outline_label(const gatherer *state, label face)
{
    if (!is_solid(face))
        return LABEL_OUTSIDE;

    return state->by_material ? face : LABEL_FIRST_SOLID;
}

static scree_status gather_edges(void *user, map_node *leaf)
{
    gatherer *state = user;

    for (uint32_t i = 0; leaf->chunk && i < leaf->chunk->edge_count; i++) {
        edge line = chunk_region(leaf->chunk).edges[i];

        line.left = outline_label(state, line.left);
        line.right = outline_label(state, line.right);

        if (line.left != line.right)
            TRY(LIST_PUSH(state->scratch, &state->edges, line));
    }

    return SCREE_OK;
}

static scree_status find_borders(region whole, arena *scratch, border_list *borders, uint32_t *area_count)
{
    region_areas areas;
    TRY(find_areas(whole, SAME_LABEL, scratch, &areas));

    for (uint32_t i = 0; i < whole.count; i++) {
        const edge *line = &whole.edges[i];

        if (is_solid(line->left))
            TRY(LIST_PUSH(scratch, borders,
                          (border){line->from, line->to, areas.left[i], .face = line->left}));

        if (is_solid(line->right))
            TRY(LIST_PUSH(scratch, borders,
                          (border){line->to, line->from, areas.right[i], .face = line->right}));
    }

    *area_count = areas.count;
    return link_borders(borders, TURN_RIGHT, scratch);
}

static scree_status find_rings(border_list *borders, arena *scratch, ring_list *rings)
{
    border *items = borders->items;

    for (uint32_t first = 0; first < borders->count; first++) {
        ring found = {.first_border = first, .area = items[first].owner, .face = items[first].face};

        for (uint32_t i = first; !items[i].marked; i = items[i].next) {
            /* The ring starts at its earliest point, where it turns the way that it runs. */
            if (items[i].next == first)
                found.is_hole = orientation(items[i].from, items[first].from, items[first].to) < 0;

            items[i].marked = true;
            found.size++;
        }

        if (found.size > 0)
            TRY(LIST_PUSH(scratch, rings, found));
    }

    return sort_rings(rings->items, rings->count, scratch);
}

static scree_outline *pack_outline(const map_world *map, const border_list *borders, const ring_list *rings,
                                   uint32_t polygon_count)
{
    uint64_t size = sizeof(scree_outline) + (uint64_t)borders->count * sizeof(scree_vec2) +
                    (uint64_t)polygon_count * sizeof(scree_polygon) +
                    (uint64_t)rings->count * sizeof(uint32_t);

    scree_outline *outline = heap_allocate(map->world.memory, 1, size);
    if (!outline)
        return NULL;

    scree_vec2 *points = (scree_vec2 *)(void *)(outline + 1);
    scree_polygon *polygons = (scree_polygon *)(points + borders->count);
    uint32_t *ring_sizes = (uint32_t *)(polygons + polygon_count);
    scree_outline_data *data = &outline->data;

    *data = (scree_outline_data){
        .ring_count = rings->count, .polygons = polygons, .ring_sizes = ring_sizes, .points = points};

    for (uint32_t r = 0; r < rings->count; r++) {
        const ring *source = &rings->items[r];

        if (!source->is_hole)
            polygons[data->polygon_count++] =
                (scree_polygon){material_of_label(source->face), r, 0, data->point_count, 0};

        polygons[data->polygon_count - 1].ring_count++;
        polygons[data->polygon_count - 1].point_count += source->size;
        ring_sizes[r] = source->size;

        for (uint32_t i = 0, at = source->first_border; i < source->size; i++, at = borders->items[at].next) {
            scree_vec3 point = world_point(map, borders->items[at].from);
            points[data->point_count++] = (scree_vec2){point.x, point.y};
        }
    }

    return outline;
}

static scree_status build_outline(const map_world *map, bool by_material, arena *scratch,
                                  scree_outline **outline)
{
    gatherer chunks = {.scratch = scratch, .by_material = by_material};
    border_list borders = {0};
    ring_list rings = {0};
    region whole;
    uint32_t polygon_count;

    TRY(tree_visit(map->root, PUBLISHED, WHOLE_GRID, gather_edges, &chunks));

    region parts = region_of_list(&chunks.edges);

    TRY(region_join(&parts, 1, KEEP_EXACT, scratch, &whole));
    TRY(find_borders(whole, scratch, &borders, &polygon_count));
    TRY(find_rings(&borders, scratch, &rings));
    TRY_MEMORY(*outline = pack_outline(map, &borders, &rings, polygon_count));
    return SCREE_OK;
}

scree_outline *scree_outline_create(const scree_world *map, bool by_material, scree_error *error)
{
    if (require_map(map, error) != SCREE_OK)
        return NULL;

    arena scratch = {.memory = map->memory};
    scree_outline *outline = NULL;

    error_explain(error, build_outline(as_const_map(map), by_material, &scratch, &outline));
    arena_destroy(&scratch);
    return outline;
}

scree_status scree_outline_get_data(const scree_outline *outline, scree_outline_data *data,
                                    scree_error *error)
{
    TRY(REQUIRE(error, outline));
    TRY(REQUIRE(error, data));

    *data = outline->data;
    return SCREE_OK;
}

void scree_outline_destroy(scree_outline *outline)
{
    heap_free(outline);
}
