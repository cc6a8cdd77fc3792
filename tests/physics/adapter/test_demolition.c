/* One scene that uses all of the adapters: on any threads, and with each allocation refused in turn. */

#include "physics/support/yard.h"
#include "support/allocator.h"

/* A pillar, a free rock and a ball, over a floor that gets a pit and loses a knob. */
typedef struct demolition {
    yard site;
    scree_structure *structures[2];
} demolition;

static scree_world *new_ground(scree_context *context, int32_t kind)
{
    scree_terrain_desc block = {.field = SCREE_FIELD_EMPTY, .min = {-8, -8, -8}, .max = {8, 8, 8}};
    scree_world *world = kind == SCREE_KIND_TERRAIN ? scree_terrain_create(context, &block, NULL)
                         : kind == SCREE_KIND_LEVEL ? scree_level_create(context, NULL, NULL)
                                                    : scree_map_create(context, NULL, NULL);

    assert_ok(scree_world_set_anchor(world, 0, &(scree_box){{-9, -9, -9}, {9, -2, 9}}, NULL));
    queue_edit(world, cuboid_edit(SCREE_ADD, (vec3){-7, -4, -7}, (vec3){7, 0, 7}));
    queue_edit(world, cuboid_edit(SCREE_ADD, (vec3){3.5, -1, -1.5}, (vec3){6.5, 4.5, 1.5}));
    update_world(world);
    queue_edit(world, with_detach(cuboid_edit(SCREE_SUBTRACT, (vec3){2, 0.5, -3}, (vec3){8, 2.5, 3})));
    return world;
}

/* With no parts, it has no structures. */
static demolition prepare_demolition(scree_context_desc context, int32_t kind, uint32_t part_count)
{
    demolition job = {.site = open_yard((yard_desc){.context = context})};
    yard *site = &job.site;
    scree_box footing = {{-1, -1, -1}, {1, 0, 1}};
    scree_structure_desc pillar = {&footing, 1, .gravity = EARTH_GRAVITY, .part_count = part_count,
                                   .max_generation = 1};
    body_desc shot = flying_at((vec3){-0.8, 1, 0}, (vec3){60, 0, 0});

    site->world = new_ground(site->scene.context, kind);
    site->frame.depth = kind == SCREE_KIND_MAP ? 4 : 0;

    if (part_count > 0) {
        job.structures[0] =
            new_yard_structure(site, shape_box((vec3){-0.2, 0, -0.2}, (vec3){0.2, 3, 0.2}), pillar);
        job.structures[1] = new_yard_structure(site, shape_box((vec3){-5, 0.5, 0}, (vec3){-4, 1.5, 1}),
                                               (scree_structure_desc){.max_generation = 1});
    }

    shot.mass = 20;
    add_yard_ball(site, 0.15, shot);
    return job;
}

/* Makes a call until it has had its memory. It must take `&error`. */
#define PERSIST(call)                              \
    for (scree_error error = {0};;) {              \
        (void)(call);                              \
                                                   \
        if (error.code == SCREE_OK)                \
            break;                                 \
                                                   \
        assert_error(&error, SCREE_OUT_OF_MEMORY); \
    }

static void step_persistently(yard *site)
{
    PERSIST(world_collider_follow_bodies(site->collider, &error))
    PERSIST(scree_world_update(site->world, &error))
    PERSIST(world_collider_take_changes(site->collider, &error))

    for (scree_edit_result result; scree_world_next_result(site->world, &result);)
        PERSIST(rubble_add_pieces(site->pile, result.pieces, result.piece_count,
                                  &(matter_desc){.frame = site->frame}, NULL, &error))

    PERSIST(simulation_step(site->scene.sim, &error))
    PERSIST(rubble_update(site->pile, &error))
}

static void add_and_chip_structures(yard *site, scree_structure *const structures[2])
{
    scree_impact chip = {{-4, 1.4, 0.9}, {-300, 0, 0}, 0};
    body_id rock = 0;

    PERSIST(rubble_add_structure(site->pile, structures[0], NULL, &error))
    PERSIST(rock = rubble_add_structure(site->pile, structures[1], NULL, &error))

    /* A hit that failed is either under way, or was never taken. */
    while (rubble_get_info(site->pile).break_count == 0) {
        rubble_hit(site->pile, rock, &chip, NULL, NULL);
        PERSIST(rubble_update(site->pile, &error))
    }
}

typedef struct outcome {
    uint64_t hash;
    rubble_info rubble;
    uint32_t body_count;
    totals motion;
} outcome;

static outcome demolish(demolition job, int steps)
{
    yard *site = &job.site;
    world_collider_desc ground = {.frame = site->frame};

    PERSIST(site->collider =
                world_collider_create(site->scene.context, site->scene.sim, site->world, &ground, &error))

    if (job.structures[0])
        add_and_chip_structures(site, job.structures);

    while (steps-- > 0)
        step_persistently(site);

    outcome end = {simulation_hash(site->scene.sim), rubble_get_info(site->pile),
                   simulation_get_info(site->scene.sim).body_count, totals_of_yard(site)};

    close_yard(site);
    return end;
}

TEST(the_outcome_is_the_same_on_any_threads_and_instructions)
{
    const scree_context_desc others[] = {
        {.threads = 2}, {.threads = 5}, {.threads = 1, .simd = SCREE_SIMD_SCALAR}};
    outcome first = demolish(prepare_demolition((scree_context_desc){0}, SCREE_KIND_TERRAIN, 64), 40);

    assert_that(first.rubble.break_count >= 3 && first.rubble.debris_count > 20);

    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++)
        assert_int_equal(demolish(prepare_demolition(others[i], SCREE_KIND_TERRAIN, 64), 40).hash,
                         first.hash);
}

/* The step that ends it is the one in which the ball strikes. After that the bodies' ids would tell, and a
   failure uses some up. */
static void refuse_each_allocation(int32_t kind, uint32_t part_count)
{
    enum {
        STEPS = 2
    };

    outcome sound = demolish(prepare_demolition((scree_context_desc){0}, kind, part_count), STEPS);
    assert_int_equal(sound.rubble.break_count, part_count > 0 ? 2 : 0);

    for (uint64_t count = 0;; count++) {
        test_allocator allocator = {0};
        demolition job = prepare_demolition(test_allocator_desc(&allocator, 1), kind, part_count);

        test_allocator_refuse_after(&allocator, count);
        outcome end = demolish(job, STEPS);

        assert_nothing_leaked(&allocator);
        assert_int_equal(end.body_count, sound.body_count);
        assert_int_equal(end.rubble.break_count, sound.rubble.break_count);
        assert_near(end.rubble.mass, sound.rubble.mass, 1e-3);
        assert_same_place(end.motion.momentum, sound.motion.momentum, 1);

        if (allocator.refusals == 0) {
            assert_that(count > 20);
            return;
        }
    }
}

TEST(a_failed_allocation_loses_nothing_on_a_terrain)
{
    refuse_each_allocation(SCREE_KIND_TERRAIN, 0);
}

TEST(nor_among_structures_in_a_level)
{
    refuse_each_allocation(SCREE_KIND_LEVEL, 4);
}

TEST(nor_on_a_map)
{
    refuse_each_allocation(SCREE_KIND_MAP, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outcome_is_the_same_on_any_threads_and_instructions),
        cmocka_unit_test(a_failed_allocation_loses_nothing_on_a_terrain),
        cmocka_unit_test(nor_among_structures_in_a_level),
        cmocka_unit_test(nor_on_a_map),
    };

    return RUN_TESTS(tests);
}
