/* The inside of a map. */

#ifndef MAP_MAP_H
#define MAP_MAP_H

#include "map/tree.h"
#include "polygon/probe.h"
#include "world/world.h"

#include <scree/map.h>

typedef struct point_cloud {
    grid_point *points;
    uint32_t count;
} point_cloud;

typedef LIST_OF(struct staging *) staging_list;

/* What the jobs of the current round do. */
typedef enum map_phase {
    PHASE_IDLE,
    PHASE_CARVING,
    PHASE_FITTING,
    PHASE_MESHING,
} map_phase;

/* The lists live in the world's arena for the update. Zeroed is idle. */
typedef struct map_update {
    map_phase phase;
    uint32_t label_count;
    queued_edit *next_edit; /* the first that has not been dealt out */
    uint32_t dealt_count;
    struct map_edit *detaching; /* the edit that ended the current round, if it asks for loose parts */

    staging_list stagings;
    staging_list carving; /* those with work in the current round */
    node_list unmeshed;

    bool first_split_done;
    bool replaces_cloud;
    point_cloud cloud;
} map_update;

typedef struct map_world {
    scree_world world;
    scree_map_desc options; /* with the defaults filled in */
    double steps_per_unit;

    map_node *root;
    bool first_split_done;
    point_cloud cloud;
    map_update update;

    /* The corners of the last circle that was asked for, at radius 1. */
    scree_vec2 *unit_circle;
    uint32_t unit_circle_segments;
} map_world;

static inline map_world *as_map(scree_world *world)
{
    return (map_world *)world;
}

static inline const map_world *as_const_map(const scree_world *world)
{
    return (const map_world *)world;
}

static inline label label_of_material(uint32_t material)
{
    return (label)(material + LABEL_FIRST_SOLID);
}

static inline uint16_t material_of_label(label face)
{
    return (uint16_t)(face - LABEL_FIRST_SOLID);
}

/* Merging at half the threshold keeps a chunk near the threshold from splitting and merging in turn. */
static inline uint32_t most_edges_to_merge(const map_world *map)
{
    return map->options.chunk_vertices / 2;
}

static inline double min_edge_in_steps(const map_world *map)
{
    return map->options.collider_min_edge * map->steps_per_unit;
}

/* How far beyond its cell the outline matters to a chunk's collider. */
static inline int32_t collider_reach(const map_world *map)
{
    const double furthest = GRID_EXTENT / 2.0;
    return (int32_t)(min_edge_in_steps(map) < furthest ? min_edge_in_steps(map) + 1 : furthest);
}

static inline scree_vec3 world_point(const map_world *map, grid_point point)
{
    return (scree_vec3){point.x * map->options.resolution, point.y * map->options.resolution, 0};
}

static inline scree_box world_box(const map_world *map, grid_box box)
{
    return (scree_box){world_point(map, box.min), world_point(map, box.max)};
}

static inline double world_area(const map_world *map, uint64_t twice_area)
{
    return (double)twice_area / 2 * map->options.resolution * map->options.resolution;
}

static inline scree_vec2 in_steps(const map_world *map, scree_vec3 point)
{
    return (scree_vec2){point.x * map->steps_per_unit, point.y * map->steps_per_unit};
}

static inline fine_box fine_box_of(const map_world *map, const scree_box *box)
{
    return (fine_box){fine_point_at(in_steps(map, box->min)), fine_point_at(in_steps(map, box->max))};
}

static inline scree_status require_map(const scree_world *map, scree_error *error)
{
    TRY(REQUIRE(error, map));
    return map->kind->id == SCREE_KIND_MAP ? SCREE_OK
                                           : FAIL(error, SCREE_UNSUPPORTED, "this world is not a map");
}

#endif
