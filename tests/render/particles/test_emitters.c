/* How particles are thrown and how they move. Nothing here needs a GPU. */

#include "render/particles/system.h"
#include "support/allocator.h"
#include "support/test.h"

static test_allocator allocator;
static scree_context *context;

static const particle_source origin;
static const particle_look plain;
static const linear_color orange = {1, 0.4f, 0.1f};

static int open_context(void **state)
{
    scree_context_desc desc = test_allocator_desc(&allocator, 1);

    *state = context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    return context ? 0 : -1;
}

static int close_context(void **state)
{
    scree_context_destroy(*state);
    assert_nothing_leaked(&allocator);
    return 0;
}

static particle_system *system_for(uint32_t capacity)
{
    particle_system *system =
        particle_system_create(context, &(particle_system_desc){.capacity = capacity, .seed = 5}, NULL);

    assert_non_null(system);
    return system;
}

static vec3 position_of(const particle_system *system, uint32_t index)
{
    const volley *group = system->volleys;

    assert_that(index < system->count);

    for (uint32_t end = group->count; end <= index; end += group->count)
        group++;

    return plus(group->origin, particle_state_of(system, group, &system->particles[index]).offset);
}

TEST(a_burst_fills_its_cone_evenly_about_any_normal)
{
    const vec3 normals[] = {{0, 1, 0}, {0, -3, 0}, {0, 0, 1e-200}, {1e200, -2e200, 2e200}};
    const particle_look look = {.speed = 4, .spread = 0.6f, .drag = 2, .variety = 0.5f};
    const uint32_t count = 4000;

    for (uint32_t n = 0; n < COUNT_OF(normals); n++) {
        particle_system *system = system_for(count);
        particle_source hit = {.at = {1e7, 2, 3}, .direction = normals[n]};
        vec3 axis = direction_of(normals[n]), sum = {0};
        double least = 1;
        uint32_t inner = 0;

        assert_ok(emit_burst(system, &look, &hit, count, NULL));
        assert_ok(particles_advance(system, 0.4, NULL));

        for (uint32_t i = 0; i < count; i++) {
            vec3 heading = unit(minus(position_of(system, i), hit.at));

            least = lesser(least, dot(heading, axis));
            inner += dot(heading, axis) > (1 + cos(0.6)) / 2;
            sum = plus(sum, heading);
        }

        assert_near(acos(least), 0.599, 0.0011);
        assert_near(inner, count / 2.0, 130);
        assert_that(length_of(cross(sum, axis)) < 0.02 * count);
        particle_system_destroy(system);
    }
}

TEST(no_spark_goes_into_the_surface_that_was_hit)
{
    particle_system *system = system_for(0);
    particle_source hit = {.direction = {1, 2, -2}, .scale = 3};

    for (int i = 0; i < 20; i++)
        assert_ok(emit_sparks(system, &hit, orange, NULL));

    assert_ok(particles_advance(system, 0.1, NULL));
    assert_that(system->count > 1000);

    for (uint32_t i = 0; i < system->count; i++)
        assert_that(dot(unit(position_of(system, i)), unit(hit.direction)) > 0.3);

    particle_system_destroy(system);
}

TEST(a_path_is_what_small_steps_of_drag_and_acceleration_give)
{
    const float drags[] = {0, 1e-4f, 0.049f, 0.051f, 3};
    const particle_source source = {.direction = {1, 0, 0}, .velocity = {0, 0, 7}, .scale = 2};
    const double step = 1e-5;

    for (uint32_t i = 0; i < COUNT_OF(drags); i++) {
        particle_system *system = system_for(1);
        particle_look look = {.life = 3, .speed = 5, .drag = drags[i], .acceleration = {0, -4, 0}};
        vec3 at = {0, 0, 14}, velocity = {10, 0, 0};

        for (int turn = 0; turn < 200000; turn++) {
            velocity = plus(scaled(velocity, 1 - drags[i] * step), (vec3){0, -8 * step, 0});
            at = plus(at, scaled(velocity, step));
        }

        assert_ok(emit_burst(system, &look, &source, 1, NULL));
        assert_ok(particles_advance(system, 2, NULL));
        assert_near(length_of(minus(position_of(system, 0), at)), 0, 1e-3);
        particle_system_destroy(system);
    }
}

/* An explosion, and two seconds of exhaust from a source that flies past. */
static particle_system *fight_in(int frames)
{
    particle_system *system = system_for(0);
    particle_emitter exhaust = {0};

    assert_ok(emit_explosion(system, &origin, NULL));

    for (int i = 0; i <= frames; i++) {
        particle_source nozzle = {{60.0 * i / frames, 0, 0}, {-1, 0, 0}, {30, 0, 0}, 1};

        assert_ok(particles_advance(system, i > 0 ? 2.0 / frames : 0, NULL));
        assert_ok(emit_plume(system, &exhaust, &nozzle, orange, 1, NULL));
    }

    return system;
}

TEST(nothing_depends_on_the_frame_rate)
{
    const int frame_counts[] = {1, 7, 60, 2000};
    particle_system *usual = fight_in(120);

    assert_that(usual->count > 80);

    for (uint32_t i = 0; i < COUNT_OF(frame_counts); i++) {
        particle_system *other = fight_in(frame_counts[i]);

        assert_int_equal(other->count, usual->count);

        for (uint32_t k = 0; k < usual->count; k++)
            assert_near(length_of(minus(position_of(other, k), position_of(usual, k))), 0, 1e-4);

        particle_system_destroy(other);
    }

    particle_system_destroy(usual);
}

TEST(a_steady_emitter_keeps_its_rate_and_owes_nothing_for_a_pause)
{
    particle_system *system = system_for(1000);
    particle_emitter emitter = {0};
    const particle_look look = {.life = 10};

    for (int i = 0; i <= 300; i++) {
        assert_ok(particles_advance(system, 0.01, NULL));
        assert_ok(emit_steadily(system, &emitter, &look, &origin, i > 100 && i <= 200 ? 0 : 7, NULL));
    }

    assert_int_equal(particles_get_stats(system).alive, 14);
    assert_ok(particles_advance(system, 1e8, NULL));
    assert_ok(emit_steadily(system, &emitter, &look, &origin, 7, NULL));
    assert_int_equal(particles_get_stats(system).alive, 70);
    assert_int_equal(particles_get_stats(system).dropped, 0);
    particle_system_destroy(system);
}

TEST(a_full_system_counts_what_it_drops_until_there_is_room)
{
    particle_system *system = system_for(100);

    assert_ok(emit_burst(system, &plain, &origin, 60, NULL));
    assert_ok(particles_advance(system, 0.5, NULL));
    assert_ok(emit_burst(system, &plain, &origin, UINT32_MAX, NULL));
    assert_int_equal(particles_get_stats(system).alive, 100);
    assert_int_equal(particles_get_stats(system).dropped, UINT32_MAX - 40);

    assert_ok(particles_advance(system, 0.5, NULL));
    assert_ok(emit_burst(system, &plain, &origin, 60, NULL));
    assert_int_equal(particles_get_stats(system).alive, 100);
    assert_int_equal(particles_get_stats(system).dropped, UINT32_MAX - 40);
    particle_system_destroy(system);
}

TEST(bad_input_is_refused_and_emits_nothing)
{
    const particle_look looks[] = {
        {.shape = PARTICLE_MESH}, {.life = -1},     {.speed = NAN},     {.spread = 3.2f},
        {.variety = 1.1f},        {.drag = 2e9f},   {.radius = -1},     {.opacity = 2},
        {.glow = {0, -1, 0}},     {.stretch = NAN}, {.spin = INFINITY}, {.acceleration = {0, 0, NAN}},
    };
    const particle_source sources[] = {
        {.at = {NAN, 0, 0}}, {.direction = {0, INFINITY, 0}}, {.velocity = {2e9, 0, 0}}, {.scale = -1}};
    particle_system *system = system_for(0);
    particle_emitter emitter = {0};
    scree_error error = {0};

    for (uint32_t i = 0; i < COUNT_OF(looks); i++) {
        emit_burst(system, &looks[i], &origin, 1, &error);
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    for (uint32_t i = 0; i < COUNT_OF(sources); i++) {
        emit_explosion(system, &sources[i], &error);
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    const scree_status statuses[] = {
        emit_burst(NULL, &plain, &origin, 1, NULL),
        emit_burst(system, NULL, &origin, 1, NULL),
        emit_dust(system, NULL, orange, NULL),
        emit_sparks(system, &origin, (linear_color){NAN, 0, 0}, NULL),
        emit_steadily(system, NULL, &plain, &origin, 1, NULL),
        emit_steadily(system, &emitter, &plain, &origin, -1, NULL),
        emit_plume(system, &emitter, &origin, orange, 1.5, NULL),
        particles_advance(system, -1, NULL),
        particles_advance(system, NAN, NULL),
        trail_follow(&(trail_history){0}, (vec3){0}, 1, 0, NULL),
        trail_follow(&(trail_history){0}, (vec3){NAN, 0, 0}, 1, 1, NULL),
    };

    for (uint32_t i = 0; i < COUNT_OF(statuses); i++)
        assert_int_equal(statuses[i], SCREE_INVALID_ARGUMENT);

    assert_int_equal(particles_get_stats(system).alive, 0);
    assert_null(
        particle_system_create(context, &(particle_system_desc){.capacity = PARTICLE_LIMIT + 1}, &error));
    assert_error(&error, SCREE_OUT_OF_RANGE);
    particle_system_destroy(system);
}

TEST(an_effect_is_whole_or_not_there_when_memory_runs_out)
{
    scree_error error = {0};
    particle_system *system = system_for(PARTICLE_LIMIT);
    uint32_t explosions = 1;

    assert_ok(emit_explosion(system, &origin, NULL));

    uint32_t each = system->count;

    test_allocator_refuse_after(&allocator, 0);
    assert_null(particle_system_create(context, NULL, &error));
    assert_error(&error, SCREE_OUT_OF_MEMORY);
    test_allocator_refuse_after(&allocator, 0);

    while (explosions < 5000 && emit_explosion(system, &origin, &error) == SCREE_OK)
        explosions++;

    test_allocator_stop_refusing(&allocator);
    assert_error(&error, SCREE_OUT_OF_MEMORY);
    assert_int_equal(system->count, explosions * each);
    particle_system_destroy(system);
}

TEST(a_history_reaches_back_over_its_duration_at_any_frame_rate)
{
    const int frame_counts[] = {1, 13, 700};

    for (uint32_t i = 0; i < COUNT_OF(frame_counts); i++) {
        trail_history history = {0};
        double step = 3.01 / frame_counts[i];

        for (int frame = 0; frame <= frame_counts[i]; frame++)
            assert_ok(trail_follow(&history, (vec3){10 * step * frame, 0, 0}, step, 1.5, NULL));

        assert_int_equal(history.point_count, TRAIL_HISTORY_POINTS);
        assert_near(history.points[0].x, 30.1, 1e-9);
        assert_near(history.points[TRAIL_HISTORY_POINTS - 1].x, 15.1, 1e-9);

        for (int k = 1; k < TRAIL_HISTORY_POINTS - 1; k++)
            assert_near(history.points[k].x, 30.5 - 0.5 * k, 1e-9);
    }
}

#define IN_CONTEXT(test) cmocka_unit_test_setup_teardown(test, open_context, close_context)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(a_burst_fills_its_cone_evenly_about_any_normal),
        IN_CONTEXT(no_spark_goes_into_the_surface_that_was_hit),
        IN_CONTEXT(a_path_is_what_small_steps_of_drag_and_acceleration_give),
        IN_CONTEXT(nothing_depends_on_the_frame_rate),
        IN_CONTEXT(a_steady_emitter_keeps_its_rate_and_owes_nothing_for_a_pause),
        IN_CONTEXT(a_full_system_counts_what_it_drops_until_there_is_room),
        IN_CONTEXT(bad_input_is_refused_and_emits_nothing),
        IN_CONTEXT(an_effect_is_whole_or_not_there_when_memory_runs_out),
        cmocka_unit_test(a_history_reaches_back_over_its_duration_at_any_frame_rate),
    };

    return RUN_TESTS(tests);
}
