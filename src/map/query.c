/* Point, box and ray queries on the published tree. */

#include "map/kind.h"

#include "core/space.h"

typedef struct slot_visitor {
    chunk_visitor *visit;
    void *user;
} slot_visitor;

typedef struct ray_cast {
    grid_ray ray;
    ray_hit nearest;
    const map_node *leaf; /* where the nearest hit is, or NULL */
} ray_cast;

static scree_status visit_slot(void *user, map_node *leaf)
{
    const slot_visitor *visitor = user;

    if (leaf->mesh)
        visitor->visit(visitor->user, leaf->slot);

    return SCREE_OK;
}

void map_visit_chunks(const scree_world *world, const scree_box *box, chunk_visitor *visit, void *user)
{
    const map_world *map = as_const_map(world);
    tree_visit(map->root, PUBLISHED, fine_box_bounds(fine_box_of(map, box)), visit_slot,
               &(slot_visitor){visit, user});
}

bool map_solid_meets_box(const scree_world *world, const chunk_slot *chunk, const scree_box *box)
{
    const map_node *leaf = chunk->owner;
    return probe_box(chunk_region(leaf->chunk), fine_box_of(as_const_map(world), box));
}

static label label_at(const map_world *map, scree_vec3 position, const map_node **leaf)
{
    fine_point point = fine_point_at(in_steps(map, position));

    *leaf = tree_leaf_at(map->root, fine_box_bounds((fine_box){point, point}).min);
    return (*leaf)->chunk ? probe_point(chunk_region((*leaf)->chunk), point) : LABEL_EMPTY;
}

scree_status map_sample(const scree_world *world, scree_vec3 point, scree_sample *sample)
{
    const map_node *leaf;
    label face = label_at(as_const_map(world), point, &leaf);

    *sample = is_solid(face) ? (scree_sample){true, material_of_label(face)} : (scree_sample){0};
    return SCREE_OK;
}

/* Narrows the stretch of the ray to where one coordinate is between two others. */
static void clip_to_slab(double from, double direction, double low, double high, double *enter, double *leave)
{
    if (direction == 0) {
        if (from < low || from > high)
            *leave = -1;

        return;
    }

    double at_low = (low - from) / direction, at_high = (high - from) / direction;
    double first = direction > 0 ? at_low : at_high, last = direction > 0 ? at_high : at_low;

    *enter = first > *enter ? first : *enter;
    *leave = last < *leave ? last : *leave;
}

/* Nearer children first. Each cell is taken a step larger, so that rounding cannot skip one. */
static void cast_into(ray_cast *cast, const map_node *node)
{
    const grid_ray *ray = &cast->ray;
    grid_box cell = box_grown(node_cell(node), 1);
    double enter = 0, leave = cast->nearest.distance;

    if (!node->children && !node->chunk)
        return;

    clip_to_slab(ray->from.x, ray->direction.x, cell.min.x, cell.max.x, &enter, &leave);
    clip_to_slab(ray->from.y, ray->direction.y, cell.min.y, cell.max.y, &enter, &leave);

    if (enter > leave)
        return;

    if (node->chunk && probe_ray(chunk_region(node->chunk), ray, &cast->nearest))
        cast->leaf = node;

    int nearest_child = (ray->direction.x < 0) + 2 * (ray->direction.y < 0);

    for (int i = 0; node->children && i < 4; i++)
        cast_into(cast, &node->children[i ^ nearest_child]);
}

scree_status map_cast_ray(const scree_world *world, const scree_ray *ray, scree_hit *hit, scree_error *error)
{
    /* In steps. From much further away, doubles no longer tell the steps of the grid apart. */
    const double furthest_start = 0x1p48;

    const map_world *map = as_const_map(world);
    scree_vec2 direction = normalized((scree_vec2){ray->direction.x, ray->direction.y});
    ray_cast cast = {.ray = {in_steps(map, ray->from), direction}};

    if (fabs(cast.ray.from.x) > furthest_start || fabs(cast.ray.from.y) > furthest_start)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the ray starts over 2^48 grid steps from the origin");

    cast.nearest.face = label_at(map, ray->from, &cast.leaf);

    if (!is_solid(cast.nearest.face)) {
        cast.leaf = NULL;
        cast.nearest.distance = ray->max_distance > 0 ? ray->max_distance * map->steps_per_unit : INFINITY;
        cast_into(&cast, map->root);
    }

    *hit = (scree_hit){0};

    if (cast.leaf) {
        hit->is_found = true;
        hit->material = material_of_label(cast.nearest.face);
        hit->chunk = chunk_id(cast.leaf->slot, world->chunks.slots[cast.leaf->slot].generation);
        hit->distance = cast.nearest.distance * map->options.resolution;
        hit->point.x = ray->from.x + direction.x * hit->distance;
        hit->point.y = ray->from.y + direction.y * hit->distance;
        hit->normal = (scree_vec3){cast.nearest.normal.x, cast.nearest.normal.y, 0};
    }

    return SCREE_OK;
}
