/* The loop has the brushes' bounds in one array of floats, tests them without branches, and shortens the ray
   at each hit. Within a brush it runs the level's own test. */

#include "csg/rays.h"

#include "brush/query/ray_search.h"
#include "core/random.h"
#include "turns.h"

#include <stdlib.h>

enum {
    RAY_COUNT = 10000
};

typedef struct ray_work {
    const scree_world *level;
    const scree_ray *rays;
    aabb *bounds;
    double distances[RAY_COUNT]; /* 0 for a miss */
} ray_work;

static vec3 point_within(random_stream *random, scree_box box)
{
    double x = random_between(random, box.min.x, box.max.x), y = random_between(random, box.min.y, box.max.y);

    return (vec3){x, y, random_between(random, box.min.z, box.max.z)};
}

static scree_ray *draw_rays(const scree_world *level, const aabb *targets, uint32_t target_count)
{
    scree_ray *rays = bench_allocate(RAY_COUNT, sizeof(scree_ray));
    random_stream random = {1};
    scree_world_info info = {0};
    scree_error error = {0};

    scree_world_get_info(level, &info, &error);

    for (uint32_t count = 0; count < RAY_COUNT;) {
        vec3 from = point_within(&random, info.bounds);
        vec3 toward = point_within(&random, (scree_box){{-1, -1, -1}, {1, 1, 1}});
        scree_sample start = {0};

        scree_world_query_point(level, &from, &start, &error);
        bench_check(&error);

        if (start.is_solid || length_of(toward) > 1)
            continue;

        if (target_count > 0)
            toward =
                minus(point_within(&random, box_of_aabb(targets[random_below(&random, target_count)])), from);

        rays[count++] = (scree_ray){.from = from, .direction = unit(toward)};
    }

    return rays;
}

static double time_query(void *given)
{
    ray_work *work = given;
    scree_error error = {0};
    double start = bench_now();

    for (uint32_t i = 0; i < RAY_COUNT; i++) {
        scree_level_hit hit;

        work->distances[i] =
            scree_level_query_ray(work->level, &work->rays[i], &hit, 1, &error) ? hit.distance : 0;
    }

    double time = bench_now() - start;

    bench_check(&error);
    return time;
}

static inline bool meets_box(const aabb *box, const float origin[3], const float rates[3], float reach)
{
    float entry = 0, leave = reach;

    for (int axis = 0; axis < 3; axis++) {
        float a = (box->min[axis] - origin[axis]) * rates[axis],
              b = (box->max[axis] - origin[axis]) * rates[axis];
        float first = a < b ? a : b, last = a > b ? a : b;

        entry = axis == 0 || first > entry ? first : entry;
        leave = last < leave ? last : leave;
    }

    return (entry <= leave) & (leave >= 0);
}

static double loop_over_bounds(const ray_work *work, const scree_ray *ray)
{
    const level_world *level = as_const_level(work->level);
    fragment_hit nearest;
    ray_search search;

    ray_search_begin(&search, ray, &nearest, 1);

    vec3 from = search.ray.origin.position, direction = search.ray.direction.position;
    const float origin[3] = {(float)from.x, (float)from.y, (float)from.z};
    const float rates[3] = {1 / (float)direction.x, 1 / (float)direction.y, 1 / (float)direction.z};
    double limit = INFINITY;
    float reach = INFINITY;

    for (uint32_t i = 0, count = level->entry_count; i < count; i++) {
        if (meets_box(&work->bounds[i], origin, rates, reach)) {
            limit = ray_search_entry(&search, level->entries[i], limit);
            reach = (float)limit;
        }
    }

    return search.count > 0 ? distance_to(&search, &nearest) : 0;
}

static double time_loop(void *given)
{
    ray_work *work = given;
    double start = bench_now();

    for (uint32_t i = 0; i < RAY_COUNT; i++)
        work->distances[i] = loop_over_bounds(work, &work->rays[i]);

    return bench_now() - start;
}

bench_case compare_rays(const scree_world *level, bool are_aimed)
{
    const level_world *inside = as_const_level(level);
    aabb *bounds = bench_allocate(inside->entry_count, sizeof(aabb));

    for (uint32_t i = 0; i < inside->entry_count; i++)
        bounds[i] = inside->entries[i]->built.brush->shape->bounds;

    scree_ray *rays = draw_rays(level, bounds, are_aimed ? inside->entry_count : 0);
    ray_work ours = {level, rays, bounds, {0}}, loop = ours;
    bench_case result = bench_compare((bench_side){time_query, &ours}, (bench_side){time_loop, &loop});

    for (uint32_t i = 0; i < RAY_COUNT; i++)
        bench_check_agreement("the distance of a hit", ours.distances[i], loop.distances[i], 0);

    free(rays);
    free(bounds);
    return (bench_case){
        .unit = "us", .ours = 1e3 * result.ours / RAY_COUNT, .peer = 1e3 * result.peer / RAY_COUNT};
}
