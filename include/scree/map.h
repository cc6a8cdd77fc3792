/* The map: a 2D world of polygons on an integer grid, in a quadtree of small chunks.
   Edit, update and query it with the calls of world.h. */

#ifndef SCREE_MAP_H
#define SCREE_MAP_H

#include "world.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_outline scree_outline;

/* Shapes stay within this many grid steps of the origin: just over a million units by default. */
#define SCREE_MAP_GRID_LIMIT 1073741823
#define SCREE_MAP_DEFAULT_RESOLUTION (1.0 / 1024)
#define SCREE_MAP_MAX_CLOUD_POINTS (1 << 24)

typedef struct scree_map_desc {
    /* The grid step in world units, from 2^-60 to 2^60, rounded down to a power of two; 0 for 1/1024. */
    double resolution;

    /* A chunk splits when it holds more outline vertices than this, at least 8; 0 for 64. Whatever the
       threshold, no chunk is over 2^24 steps wide, so that floats hold its vertices exactly. */
    uint32_t chunk_vertices;

    /* Four chunks merge again once they hold half of the threshold between them. */
    uint32_t merges_per_update; /* 0 for 2 */
    bool never_merge;

    /* If not 0, the first update that leaves any solid scatters this many points over it, and also splits
       each chunk that holds more than 1/2,000 of them. */
    uint32_t cloud_points;
    uint64_t cloud_seed;

    double uv_scale; /* texture repeats for each world unit; 0 for 1 */

    /* No edge of a hull or a chain is shorter, and no hull is thinner; 0 for 0.005, which is Box2D's limit
       where a unit is a metre. */
    double collider_min_edge;
} scree_map_desc;

typedef struct scree_map_info {
    double resolution;         /* the grid step, as it was rounded */
    uint64_t outline_vertices; /* counting a vertex where an outline crosses a seam */
    uint64_t cell_count;       /* leaves of the quadtree, empty ones included */
    bool has_pending_merges;   /* a further update would merge cells */
    double uv_scale;
} scree_map_info;

/* Random rectangles and circles whose centres lie in a box. */
typedef struct scree_scatter_desc {
    uint64_t seed;
    scree_vec2 min, max;          /* all zero for (0, 0) to (5000, 5000) */
    uint32_t rectangles, circles; /* both zero for 500 of each */
    double min_size, max_size;    /* of sides and radii; both zero for 10 to 300 */
    uint32_t material;
} scree_scatter_desc;

/* One connected area of one material. Its first ring is the outer one and runs counter-clockwise; the rest
   are holes and run clockwise. Rings may touch each other at points, but never cross or touch themselves.
   Never grows. */
typedef struct scree_polygon {
    uint32_t material;
    uint32_t first_ring, ring_count;
    uint32_t first_point, point_count;
} scree_polygon;

/* The arrays of an outline, valid for as long as the outline is. A ring does not repeat its first point. */
typedef struct scree_outline_data {
    uint32_t polygon_count, ring_count, point_count;
    const scree_polygon *polygons; /* in ascending order of material */
    const uint32_t *ring_sizes;
    const scree_vec2 *points;
} scree_outline_data;

/* An empty map; `desc` may be NULL. */
SCREE_API scree_world *scree_map_create(scree_context *context, const scree_map_desc *desc,
                                        scree_error *error);

/* From what scree_world_save wrote of a map. */
SCREE_API scree_world *scree_map_load(scree_context *context, const void *save, size_t size,
                                      scree_error *error);

SCREE_API scree_status scree_map_get_info(const scree_world *map, scree_map_info *info, scree_error *error);

/* Queues one edit for each shape, or none on failure; `desc` may be NULL. */
SCREE_API scree_status scree_map_scatter(scree_world *map, const scree_scatter_desc *desc,
                                         scree_error *error);

/* For display: the quadtree's leaves, and the density cloud, which is not saved.
   Each returns how many there are, and writes the first `capacity`. */
SCREE_API uint32_t scree_map_get_cells(const scree_world *map, scree_box *cells, uint32_t capacity,
                                       scree_error *error);
SCREE_API uint32_t scree_map_get_cloud(const scree_world *map, scree_vec2 *points, uint32_t capacity,
                                       scree_error *error);

/* The whole map as polygons, without seams. Unless `by_material` is set, all solid counts as material 0.
   The outline is a copy, which later updates leave alone. */
SCREE_API scree_outline *scree_outline_create(const scree_world *map, bool by_material, scree_error *error);
SCREE_API scree_status scree_outline_get_data(const scree_outline *outline, scree_outline_data *data,
                                              scree_error *error);
SCREE_API void scree_outline_destroy(scree_outline *outline);

SCREE_END_DECLARATIONS

#endif
