/* Each triangle gets its share of the points by area, at random places within it. */

#include "map/cloud.h"

#include "core/random.h"
#include "map/carve.h"
#include "polygon/triangulate.h"

/* A leaf may hold this fraction of the cloud. */
enum {
    LEAF_SHARE_DIVISOR = 2000
};

typedef struct sampler {
    random_stream random;
    point_cloud *cloud;
    uint32_t wanted_count;
    uint64_t twice_area, twice_area_passed;
} sampler;

static grid_point random_point_in(random_stream *random, grid_point a, grid_point b, grid_point c)
{
    double u = random_between(random, 0, 1);
    double v = random_between(random, 0, 1);

    if (u + v > 1) {
        u = 1 - u;
        v = 1 - v;
    }

    return (grid_point){round_to_grid(a.x + u * (b.x - a.x) + v * (c.x - a.x)),
                        round_to_grid(a.y + u * (b.y - a.y) + v * (c.y - a.y))};
}

static scree_status sample_chunk(sampler *state, const map_chunk *chunk, arena *scratch)
{
    arena_mark mark = arena_save(scratch);
    triangulation triangles;

    TRY(triangulate(chunk_region(chunk), scratch, &triangles));

    for (size_t t = 0; t < triangles.triangle_count; t++) {
        const uint32_t *corners = triangles.indices + 3 * t;
        grid_point a = triangles.points[corners[0]], b = triangles.points[corners[1]],
                   c = triangles.points[corners[2]];

        state->twice_area_passed += (uint64_t)orientation(a, b, c);
        uint32_t due =
            (uint32_t)((double)state->twice_area_passed / (double)state->twice_area * state->wanted_count);

        while (state->cloud->count < due)
            state->cloud->points[state->cloud->count++] = random_point_in(&state->random, a, b, c);
    }

    arena_rewind(scratch, mark);
    return SCREE_OK;
}

/* Moves the points that lie in one child's cell to the front, and returns their number. */
static uint32_t gather_points_in(const map_node *leaf, grid_point *points, uint32_t count)
{
    uint32_t gathered = 0;

    for (uint32_t i = 0; i < count; i++) {
        grid_point point = points[i];

        if (box_holds(node_cell(leaf), point)) {
            points[i] = points[gathered];
            points[gathered++] = point;
        }
    }

    return gathered;
}

static scree_status split_while_dense(map_node *leaf, grid_point *points, uint32_t count, uint32_t capacity,
                                      arena *scratch)
{
    if (count <= capacity || leaf->level == SMALLEST_LEVEL)
        return SCREE_OK;

    TRY(leaf_split(leaf, scratch));

    for (int i = 0; i < 4; i++) {
        uint32_t share = gather_points_in(&leaf->children[i], points, count);

        TRY(split_while_dense(&leaf->children[i], points, share, capacity, scratch));
        points += share;
        count -= share;
    }

    return SCREE_OK;
}

scree_status split_by_density(map_world *map, arena *scratch)
{
    point_cloud *cloud = &map->update.cloud;
    sampler state = {
        .random = {map->options.cloud_seed}, .cloud = cloud, .wanted_count = map->options.cloud_points};
    uint32_t capacity = (state.wanted_count + LEAF_SHARE_DIVISOR - 1) / LEAF_SHARE_DIVISOR;
    node_list leaves = {0};

    TRY(tree_collect(map->root, STAGED, WHOLE_GRID, scratch, &leaves));

    for (uint32_t i = 0; i < leaves.count; i++)
        if (leaves.items[i]->chunk)
            state.twice_area += region_twice_solid_area(chunk_region(leaves.items[i]->chunk));

    if (state.twice_area == 0)
        return SCREE_OK;

    TRY_MEMORY(cloud->points = heap_allocate(map->world.memory, state.wanted_count, sizeof(grid_point)));
    map->update.replaces_cloud = true;
    map->update.first_split_done = true;

    for (uint32_t i = 0; i < leaves.count; i++) {
        uint32_t first = cloud->count;

        if (leaves.items[i]->chunk) {
            TRY(sample_chunk(&state, leaves.items[i]->chunk, scratch));
            TRY(split_while_dense(leaves.items[i], cloud->points + first, cloud->count - first, capacity,
                                  scratch));
        }
    }

    return SCREE_OK;
}

uint32_t scree_map_get_cloud(const scree_world *map, scree_vec2 *points, uint32_t capacity,
                             scree_error *error)
{
    if (require_map(map, error) != SCREE_OK || (capacity > 0 && REQUIRE(error, points) != SCREE_OK))
        return 0;

    const point_cloud *cloud = &as_const_map(map)->cloud;

    for (uint32_t i = 0; i < cloud->count && i < capacity; i++) {
        scree_vec3 point = world_point(as_const_map(map), cloud->points[i]);
        points[i] = (scree_vec2){point.x, point.y};
    }

    return cloud->count;
}
