/* Casting a ray. It goes in strides, which double while the box around one is known to be air and halve when
   it is not. The shortest is sampled, and its cells that hold surface and lie along the ray are meshed. */

#include "terrain/query/cells.h"
#include "terrain/query/point.h"
#include "terrain/query/sight.h"
#include "terrain/terrain.h"

/* In cells. */
enum {
    SHORTEST_STRIDE = 8,
    MOST_STRIDES = SCREE_RAY_REACH_CELLS / SHORTEST_STRIDE,
};

/* In cells. From within `near_enough` of the bounds, places on the ray are rounded by far less than the
   margin. */
static const double near_enough = 0x1p32;
static const double margin = 0x1p-12;

typedef struct ray_walk {
    const ground *source;
    arena scratch;
    sight_line line;
    vec3 direction; /* of length 1 */
    double skipped; /* from the caller's start to the line's */
    double end;     /* of the search: the limit, the bounds or the nearest hit so far */
    scree_hit hit;
} ray_walk;

static vec3 point_along(const ray_walk *walk, double distance)
{
    return plus(walk->line.from, scaled(walk->direction, distance));
}

/* Shortens the walk to where the ray leaves the bounds, and gives where it enters them. */
static double clip_to_bounds(const ray_walk *walk, double *end)
{
    scree_box bounds = space_of_cells(walk->source, &walk->source->bounds);
    double start = 0;

    for (int axis = 0; axis < 3; axis++) {
        double from = component(walk->line.from, axis), pace = component(walk->direction, axis);
        double low = component(bounds.min, axis) - from, high = component(bounds.max, axis) - from;

        if (pace != 0) {
            start = greater(start, (pace > 0 ? low : high) / pace);
            *end = lesser(*end, (pace > 0 ? high : low) / pace);
        } else if (low > 0 || high < 0) {
            return INFINITY;
        }
    }

    return start;
}

/* Moves a very distant start up to the bounds. Gives where the ray enters them, or infinity for a miss. */
static double approach(ray_walk *walk, double limit)
{
    for (;;) {
        walk->end = limit - walk->skipped;

        double start = clip_to_bounds(walk, &walk->end);

        if (start > walk->end || isinf(start))
            return INFINITY;

        if (start <= near_enough * walk->source->cell_size)
            return start;

        /* Stopping short leaves room for rounding. */
        start *= 1 - 0x1p-20;
        walk->line.from = point_along(walk, start);
        walk->skipped += start;
    }
}

static bool cells_along(const ray_walk *walk, double start, double end, cell_box *cells)
{
    double width = margin * walk->source->cell_size;
    vec3 first = point_along(walk, start), padding = {width, width, width};
    scree_box box = box_with_point((scree_box){first, first}, point_along(walk, end));

    return cells_under_box(walk->source, &(scree_box){minus(box.min, padding), plus(box.max, padding)},
                           cells);
}

static void meet_triangle(ray_walk *walk, const vec3 corners[3], uint32_t material)
{
    seen_triangle seen = see_triangle(&walk->line, corners);
    const double *weights = seen.weights;

    if (weights[0] < 0 || weights[1] < 0 || weights[2] < 0 || weights[0] + weights[1] + weights[2] == 0)
        return;

    double distance = depth_of_crossing(&seen);
    vec3 normal = unit(area_vector(corners[0], corners[1], corners[2]));

    /* The start counted as air, so a surface that it may be just behind is still to be met. */
    if (distance < 0 &&
        distance * dot(normal, walk->direction) <= 2 * SURFACE_DOUBT * walk->source->cell_size)
        distance = 0;

    if (distance < 0 || distance > walk->end)
        return;

    walk->end = distance;
    walk->hit = (scree_hit){.is_found = true,
                            .material = material,
                            .distance = walk->skipped + distance,
                            .point = point_along(walk, distance),
                            .normal = normal};
}

static scree_status meet_cells(ray_walk *walk, const cell_box *cells)
{
    scree_mesh *mesh = NULL;

    TRY(mesh_cells(walk->source, cells, &walk->scratch, &mesh));

    for (uint32_t triangle = 0; mesh && triangle < mesh->triangle_count; triangle++) {
        vec3 corners[3];

        corners_of_triangle(mesh, triangle, corners);
        meet_triangle(walk, corners, mesh->materials[triangle]);
    }

    scree_mesh_release(mesh);
    return SCREE_OK;
}

/* Two cells' length at a time. `cells` are those of the whole stride. */
static scree_status search_stride(ray_walk *walk, double start, double end, const cell_box *cells)
{
    sample_block block;

    arena_reset(&walk->scratch);
    TRY(read_cells(walk->source, cells, &walk->scratch, &block));

    do {
        double next = lesser(start + 2 * walk->source->cell_size, end);
        cell_box near;

        if (cells_along(walk, start, next, &near) && contents_of_cells(&block, &near) == MAYBE_BOTH)
            TRY(meet_cells(walk, &near));

        start = next;
    } while (start < lesser(end, walk->end));

    return SCREE_OK;
}

static scree_status walk_from(ray_walk *walk, double start)
{
    double shortest = SHORTEST_STRIDE * walk->source->cell_size, stride = shortest;

    for (uint32_t count = 0; count < MOST_STRIDES && start < walk->end;) {
        double end = lesser(start + stride, walk->end);
        cell_box cells;

        if (!cells_along(walk, start, end, &cells) || ground_classify(walk->source, &cells) == ALL_AIR) {
            stride *= 2;
        } else if (stride > shortest) {
            stride /= 2;
            continue;
        } else {
            TRY(search_stride(walk, start, end, &cells));
        }

        start = end;
        count++;
    }

    return SCREE_OK;
}

static scree_status follow_ray(ray_walk *walk, const scree_ray *ray)
{
    scree_sample at_start;

    TRY(ground_at_point(walk->source, ray->from, &walk->scratch, &at_start));

    if (!at_start.is_solid)
        return walk_from(walk, approach(walk, ray->max_distance > 0 ? ray->max_distance : INFINITY));

    walk->hit = (scree_hit){.is_found = true, .material = at_start.material, .point = ray->from};
    return SCREE_OK;
}

scree_status terrain_cast_ray(const scree_world *world, const scree_ray *ray, scree_hit *hit,
                              scree_error *error)
{
    const terrain_world *terrain = as_const_terrain(world);

    /* Scaling first keeps the squares in range. */
    double longest = largest_magnitude(ray->direction);
    vec3 direction =
        unit((vec3){ray->direction.x / longest, ray->direction.y / longest, ray->direction.z / longest});
    ray_walk walk = {.source = &terrain->ground,
                     .scratch = {.memory = world->memory},
                     .line = sight_along(ray->from, direction),
                     .direction = direction};

    scree_status status = follow_ray(&walk, ray);

    arena_destroy(&walk.scratch);
    TRY(error_explain(error, status));

    if (walk.hit.is_found)
        walk.hit.chunk = terrain_chunk_at(terrain, walk.hit.point);

    *hit = walk.hit;
    return SCREE_OK;
}
