/* Building and stepping the scenes. */

#include "physics/scenes.h"

#include "core/random.h"
#include "harness.h"

#include <stdlib.h>

enum {
    PILE_WIDTH = 10,
    HULL_DENSITY = 1000,
    DRIFT_SHAPES = 64,
    MIXED_SIZES = 8,
};

#define PILE_SPACING 1.15
#define PILE_JITTER 0.05
#define DRIFT_SPACING 10.0
#define LEAST_MIXED_SIZE 0.5

static vec3 random_in_cube(random_stream *stream, double half_side)
{
    double x = random_between(stream, -half_side, half_side);
    double y = random_between(stream, -half_side, half_side);

    return (vec3){x, y, random_between(stream, -half_side, half_side)};
}

static shape *random_hull(scree_context *context, random_stream *stream, double size,
                          vec3f points[HULL_POINTS])
{
    scree_error error = {0};

    for (int i = 0; i < HULL_POINTS; i++)
        points[i] = narrow(random_in_cube(stream, size / 2));

    shape *made = shape_create_hull(context, points, HULL_POINTS, &error);
    bench_check(&error);
    return made;
}

static pile_hull plan_hull(scree_context *context, random_stream *stream, vec3 place)
{
    vec3f points[HULL_POINTS];
    shape *made = random_hull(context, stream, 1, points);
    pile_hull planned = {.start = plus(place, widen(made->center)), .mass = HULL_DENSITY * made->volume};

    for (int i = 0; i < HULL_POINTS; i++)
        points[i] = minusf(points[i], made->center);

    memcpy(planned.points, points, sizeof points);
    shape_release(made);
    return planned;
}

pile_plan plan_pile(void)
{
    scree_context *context = bench_context(1);
    random_stream stream = {1};
    pile_plan plan = {.hulls = bench_allocate(PILE_HULLS, sizeof(pile_hull)),
                      .count = PILE_HULLS,
                      .ground_half_size = {200, 2, 200},
                      .gravity = {0, -9.81, 0},
                      .friction = 0.6,
                      .step = 1 / 60.0};

    for (uint32_t i = 0; i < plan.count; i++) {
        uint32_t column = i % PILE_WIDTH, row = i / PILE_WIDTH % PILE_WIDTH;
        uint32_t layer = i / (PILE_WIDTH * PILE_WIDTH);
        vec3 cell = {column - PILE_WIDTH / 2.0, layer + 1, row - PILE_WIDTH / 2.0};
        vec3 place = plus(scaled(cell, PILE_SPACING), random_in_cube(&stream, PILE_JITTER));

        plan.hulls[i] = plan_hull(context, &stream, place);
    }

    scree_context_destroy(context);
    return plan;
}

static bench_scene empty_scene(scree_context *context, simulation_desc desc, uint32_t count)
{
    scree_error error = {0};

    desc.never_sleeps = true;

    bench_scene scene = {.sim = simulation_create(context, &desc, &error),
                         .bodies = bench_allocate(count, sizeof(body_id)),
                         .count = count};
    bench_check(&error);
    return scene;
}

/* Uses a reference to the shape up. */
static body_id add_body(const bench_scene *scene, body_desc desc)
{
    scree_error error = {0};
    body_id id = body_create(scene->sim, &desc, &error);

    bench_check(&error);
    shape_release(desc.shape);
    return id;
}

bench_scene pile_scene(const pile_plan *plan, uint32_t threads)
{
    scree_context *context = bench_context(threads);
    body_surface surface = {.friction = plan->friction};
    bench_scene scene =
        empty_scene(context, (simulation_desc){.gravity = plan->gravity, .step = plan->step}, plan->count);

    scene.ground =
        add_body(&scene, (body_desc){.kind = BODY_STATIC,
                                     .shape = shape_create_box(context, plan->ground_half_size, NULL),
                                     .state.at.position.y = -plan->ground_half_size.y,
                                     .surface = &surface});

    for (uint32_t i = 0; i < plan->count; i++) {
        vec3f points[HULL_POINTS];

        memcpy(points, plan->hulls[i].points, sizeof points);
        scene.bodies[i] =
            add_body(&scene, (body_desc){.shape = shape_create_hull(context, points, HULL_POINTS, NULL),
                                         .state.at.position = plan->hulls[i].start,
                                         .mass = plan->hulls[i].mass,
                                         .surface = &surface});
    }

    scree_context_destroy(context);
    return scene;
}

/* Shape i is 2^(i % size_count) times the least size. */
static bench_scene scatter(uint32_t count, double least_size, uint32_t size_count)
{
    scree_context *context = bench_context(1);
    bench_scene scene = empty_scene(context, (simulation_desc){0}, count);
    random_stream stream = {2};
    shape *shapes[DRIFT_SHAPES];
    vec3f points[HULL_POINTS];

    for (uint32_t i = 0; i < DRIFT_SHAPES; i++)
        shapes[i] = random_hull(context, &stream, least_size * (1U << i % size_count), points);

    for (uint32_t i = 0; i < count; i++) {
        uint32_t chosen = size_count * random_below(&stream, DRIFT_SHAPES / size_count);
        body_desc desc = {.density = HULL_DENSITY};

        for (uint32_t size = 1, rank = i + 1; size < size_count && rank % 3 == 0; size++, rank /= 3)
            chosen++;

        desc.shape = shape_retain(shapes[chosen]);
        desc.state.at.position = random_in_cube(&stream, cbrt(count) * DRIFT_SPACING / 2);
        desc.state.velocity = random_in_cube(&stream, 5);
        desc.state.spin = random_in_cube(&stream, 2 / greater(1, desc.shape->outer.radius));
        scene.bodies[i] = add_body(&scene, desc);
    }

    for (uint32_t i = 0; i < DRIFT_SHAPES; i++)
        shape_release(shapes[i]);

    scree_context_destroy(context);
    return scene;
}

bench_scene drift_scene(uint32_t count)
{
    return scatter(count, 1, 1);
}

bench_scene mixed_scene(uint32_t count)
{
    return scatter(count, LEAST_MIXED_SIZE, MIXED_SIZES);
}

double time_steps(const bench_scene *scene, uint32_t steps)
{
    scree_error error = {0};
    double start = bench_now();

    for (uint32_t i = 0; i < steps; i++)
        simulation_step(scene->sim, &error);

    double time = bench_now() - start;
    bench_check(&error);
    return time / steps;
}

body_info info_of_body(const bench_scene *scene, body_id id)
{
    body_info info;

    if (!body_get_info(scene->sim, id, &info))
        bench_fail("a body is gone");

    return info;
}

void bench_scene_destroy(bench_scene *scene)
{
    simulation_destroy(scene->sim);
    free(scene->bodies);
}
