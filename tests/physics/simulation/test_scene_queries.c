/* Rays, sweeps and overlaps in a whole simulation, against trying every body. */

#include "physics/collide/collide.h"
#include "physics/support/scenes.h"

enum {
    BODY_COUNT = 120,
    QUERY_COUNT = 200
};

#define FIELD_REACH 6.0

static const vec3 middles[] = {{0, 0, 0}, {3e8, -1e7, 5e5}};

/* Bodies of all kinds that have moved, and of which some are gone. Layer 1 has a third of them. */
static rig open_field(vec3 middle, random_stream *stream)
{
    rig scene = open_rig(IN_SPACE);
    body_id ids[BODY_COUNT];

    for (uint32_t i = 0; i < BODY_COUNT; i++) {
        body_desc desc = {.kind = (body_kind)random_below(stream, 3), .filter.layer = i % 3 == 0};

        desc.shape = random_specimen(&scene, (specimen)random_below(stream, SPECIMEN_COUNT), stream);
        desc.state.at.position = plus(middle, random_offset(stream, FIELD_REACH));
        desc.state.at.rotation = random_attitude(stream);

        if (desc.kind != BODY_STATIC) {
            desc.state.velocity = random_offset(stream, 4);
            desc.state.spin = random_offset(stream, 4);
        }

        ids[i] = put_body(&scene, desc);
    }

    run_steps(&scene, 15);

    for (uint32_t i = 0; i + 1 < BODY_COUNT; i += 10) {
        body_state moved = {.at.position = plus(middle, random_offset(stream, FIELD_REACH))};

        body_destroy(scene.sim, ids[i]);
        assert_ok(body_set_state(scene.sim, ids[i + 1], &moved, NULL));
    }

    return scene;
}

typedef struct query {
    shape *probe; /* NULL for a ray */
    placement from;
    vec3 path;
    collision_filter filter;
} query;

static query random_query(const rig *scene, vec3 middle, bool has_probe, random_stream *stream)
{
    query asked = {.filter.ignored_layers = 2 * random_below(stream, 2)};

    if (has_probe)
        asked.probe = random_specimen(scene, (specimen)random_below(stream, SPECIMEN_COUNT), stream);

    asked.from.position = plus(middle, random_offset(stream, FIELD_REACH));
    asked.from.rotation = random_attitude(stream);
    asked.path = random_offset(stream, 2 * FIELD_REACH);
    return asked;
}

static bool is_ignored(const query *asked, const body_info *body)
{
    return asked->filter.ignored_layers >> body->filter.layer & 1;
}

static bool cast_at_body(const query *asked, const body_info *body, cast_hit *hit)
{
    pose seen = pose_seen_from(&body->state.at, &asked->from);
    vec3f path = unrotatedf(body->state.at.rotation, narrow(asked->path));

    if (is_ignored(asked, body))
        return false;

    return asked->probe ? shape_cast_shape(body->shape, asked->probe, &seen, path, hit)
                        : shape_cast_ray(body->shape, seen.position, path, hit);
}

/* Returns whether it hit. */
static bool check_cast(const rig *scene, const query *asked)
{
    double nearest = INFINITY;
    body_hit hit;
    cast_hit own;

    for (body_id id = 0; (id = simulation_next_body(scene->sim, id));) {
        body_info body = body_of(scene, id);

        if (cast_at_body(asked, &body, &own))
            nearest = lesser(nearest, own.share);
    }

    bool has_hit = asked->probe ? simulation_cast_shape(scene->sim, asked->probe, &asked->from, asked->path,
                                                        &asked->filter, &hit, NULL)
                                : simulation_cast_ray(scene->sim, asked->from.position, asked->path,
                                                      &asked->filter, &hit, NULL);

    assert_int_equal(has_hit, nearest <= 1);

    if (!has_hit)
        return false;

    body_info body = body_of(scene, hit.body);

    assert_near((hit.share - nearest) * length_of(asked->path), 0, asked->probe ? 0.005 : 1e-4);
    assert_that(cast_at_body(asked, &body, &own));
    assert_near(length_of(hit.normal), hit.share > 0, 1e-4);

    if (!asked->probe) {
        assert_vector_near(hit.point, plus(asked->from.position, scaled(asked->path, hit.share)), 1e-4);
        assert_vector_near(hit.normal, widen(rotatedf(body.state.at.rotation, own.normal)), 0.001);
        assert_int_equal(hit.part, own.part);
    }

    return true;
}

/* Returns whether it met any. */
static bool check_overlap(const rig *scene, const query *asked)
{
    body_id found[BODY_COUNT] = {0}, first[2] = {0};
    uint32_t count =
        simulation_overlap(scene->sim, asked->probe, &asked->from, &asked->filter, found, BODY_COUNT, NULL);
    uint32_t expected_count = 0;

    for (body_id id = 0; (id = simulation_next_body(scene->sim, id));) {
        body_info body = body_of(scene, id);
        pose seen = pose_seen_from(&body.state.at, &asked->from);

        if (!is_ignored(asked, &body) && shapes_overlap(body.shape, asked->probe, &seen))
            assert_int_equal(found[expected_count++], id);
    }

    assert_int_equal(count, expected_count);
    assert_int_equal(
        simulation_overlap(scene->sim, asked->probe, &asked->from, &asked->filter, first, 1, NULL), count);
    assert_true(first[0] == found[0] && first[1] == 0);
    return count > 0;
}

static void check_queries(bool has_probe, bool (*check)(const rig *, const query *))
{
    for (size_t i = 0; i < COUNT_OF(middles); i++) {
        random_stream stream = {i};
        rig scene = open_field(middles[i], &stream);
        uint32_t hit_count = 0;

        for (int k = 0; k < QUERY_COUNT; k++) {
            query asked = random_query(&scene, middles[i], has_probe, &stream);

            hit_count += check(&scene, &asked);
            shape_release(asked.probe);
        }

        assert_in_range(hit_count, QUERY_COUNT / 20, QUERY_COUNT - QUERY_COUNT / 20);
        close_rig(&scene);
    }
}

TEST(a_ray_finds_the_nearest_body)
{
    check_queries(false, check_cast);
}

TEST(a_swept_shape_finds_the_nearest_body)
{
    check_queries(true, check_cast);
}

TEST(an_overlap_finds_every_body_in_order)
{
    check_queries(true, check_overlap);
}

TEST(a_ray_and_a_ball_land_on_the_ground_where_they_should)
{
    rig scene = open_rig(IN_SPACE);
    body_id ground = put_ground(&scene, (vec3){0, 5, 0});
    shape *sphere = sphere_shape(&scene, 1);
    placement from = {.position = {1, 9, 2}};
    body_hit hit;

    assert_true(simulation_cast_ray(scene.sim, from.position, (vec3){8, -8, 0}, NULL, &hit, NULL));
    assert_int_equal(hit.body, ground);
    assert_vector_near(hit.point, ((vec3){5, 5, 2}), 1e-4);

    assert_true(simulation_cast_shape(scene.sim, sphere, &from, (vec3){8, -8, 0}, NULL, &hit, NULL));
    assert_near(hit.share, 3 / 8.0, 0.001);
    assert_vector_near(hit.point, ((vec3){4, 5, 2}), 0.005);
    assert_vector_near(hit.normal, ((vec3){0, 1, 0}), 0.001);
    shape_release(sphere);
    close_rig(&scene);
}

TEST(a_ray_from_a_thousand_kilometres_away_hits_a_crate_to_the_millimetre)
{
    rig scene = open_rig(IN_SPACE);
    vec3 target = {0.5, 0.1, 0.2}, path = {-1e6, 3e5, 2e5};
    body_hit hit;

    put_crate(&scene, (vec3){0});
    assert_true(simulation_cast_ray(scene.sim, minus(target, scaled(path, 0.9)), path, NULL, &hit, NULL));
    assert_vector_near(hit.point, target, 0.001);
    close_rig(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_finds_the_nearest_body),
        cmocka_unit_test(a_swept_shape_finds_the_nearest_body),
        cmocka_unit_test(an_overlap_finds_every_body_in_order),
        cmocka_unit_test(a_ray_and_a_ball_land_on_the_ground_where_they_should),
        cmocka_unit_test(a_ray_from_a_thousand_kilometres_away_hits_a_crate_to_the_millimetre),
    };

    return RUN_TESTS(tests);
}
