/* A GPU changes no piece, however little floats can tell. */

#include "core/random.h"
#include "gpu/support/twin_solids.h"

#include <stdlib.h>

static compute_rig rig;

static test_shape tilted_torus(void)
{
    return shape_turned(shape_torus(1, 0.4, 32, 16), (vec3){1, 2, 3}, 0.7);
}

static scree_pattern_desc uniform_cells(const twin_solids *twins, uint32_t count)
{
    return (scree_pattern_desc){.count = count, .seed = count, .solid = twins->on_cpu};
}

static void assert_mostly_on_gpu(shared_work work)
{
    assert_int_equal(work.fallbacks, 0);
    assert_that(work.gpu_labels > 9 * work.cpu_labels);
    assert_that(work.gpu_clips > 9 * work.cpu_clips);
}

TEST(every_pattern_gives_the_pieces_of_the_cpu)
{
    twin_solids twins = twins_of_shape(&rig, tilted_torus());

    for (int32_t kind = 0; kind <= SCREE_PATTERN_CELLS; kind++)
        for (uint64_t seed = 0; seed < 3; seed++) {
            shared_work work = break_twins_by_seed(&twins, kind, seed);

            /* Where four half bricks meet in a line, only the exact signs can say which two are neighbours.
             */
            if (kind == SCREE_PATTERN_BRICKS || kind == SCREE_PATTERN_PLANES || kind == SCREE_PATTERN_RADIAL)
                assert_that(work.gpu_clips > work.cpu_clips);
            else
                assert_mostly_on_gpu(work);
        }

    twins_destroy(&twins);
}

TEST(a_clip_is_one_polygon_of_a_triangle_that_a_border_crosses)
{
    twin_solids twins = twins_of_shape(&rig, shape_cube(1));
    shared_work halves = break_twins(&twins, planes_pattern(&(scree_plane){{1, 0, 0}, 0.4}, 1), NULL);
    shared_work whole = break_twins(&twins, sites_pattern(&(vec3){0}, 1), NULL);

    /* The plane crosses both triangles of four faces. */
    assert_int_equal(halves.gpu_clips, 16);
    assert_int_equal(halves.cpu_clips, 0);
    assert_int_equal(halves.gpu_labels, 8);
    assert_int_equal(whole.gpu_clips + whole.cpu_clips, 0);
    twins_destroy(&twins);
}

TEST(cells_within_a_triangle_are_clipped_until_there_are_too_many)
{
    twin_solids twins = twins_of_shape(&rig, shape_cube(1));

    for (uint32_t count = 20; count <= 200; count += 20)
        assert_that(break_twins(&twins, uniform_cells(&twins, count), NULL).gpu_clips > count);

    assert_that(break_twins(&twins, uniform_cells(&twins, 2000), NULL).cpu_clips > 0);
    twins_destroy(&twins);
}

/* A site among a ring of others has a side for each. */
static shared_work break_with_ring(const twin_solids *twins, uint32_t count, double radius)
{
    vec3 *sites = test_allocate(count + 1, sizeof *sites);

    for (uint32_t i = 1; i <= count; i++) {
        double angle = 6.283185307179586 * i / count, distance = radius * (1 + 0.1 * sin(i) / count / count);
        sites[i] = (vec3){distance * cos(angle), distance * sin(angle), 0.01 * radius * sin(3.0 * i) / count};
    }

    shared_work work =
        break_twins(twins, sites_pattern(sites, count + 1), &(scree_fracture_desc){.at = {0.7, 0.21, 0.5}});

    free(sites);
    return work;
}

TEST(a_polygon_with_too_many_corners_is_left_to_the_cpu)
{
    twin_solids twins = twins_of_shape(&rig, shape_cube(1));

    assert_int_equal(break_with_ring(&twins, 11, 0.1).cpu_clips, 0);
    assert_that(break_with_ring(&twins, 23, 0.1).cpu_clips > 23);
    twins_destroy(&twins);
}

/* Slabs that each have a side for every site of a far ring. A software driver ends such long loops early. */
TEST(cells_with_a_thousand_sides_give_the_same_pieces)
{
    enum {
        SLABS = 40,
        RING = 1000
    };

    twin_solids twins = twins_of_shape(&rig, shape_cube(1));
    vec3 sites[SLABS + RING];

    for (int i = 0; i < SLABS; i++)
        sites[i] = (vec3){0.5, 0.5, (i + 0.5) / SLABS};

    for (int i = 0; i < RING; i++)
        sites[SLABS + i] = (vec3){0.5 + 4 * cos(0.00628 * i), 0.5 + 4 * sin(0.00628 * i), 0.5};

    assert_int_equal(break_twins(&twins, sites_pattern(sites, COUNT_OF(sites)), NULL).gpu_labels, 8);
    twins_destroy(&twins);
}

TEST(ties_on_a_lattice_are_left_to_the_cpu)
{
    test_shape shapes[] = {shape_divided_box((vec3){0}, (vec3){4, 4, 4}, 16), shape_ladder(2),
                           shape_moved(shape_sphere(2, 16), 1, (vec3){2, 2, 2})};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        twin_solids twins = twins_of_shape(&rig, shapes[i]);
        shared_work work = break_twins(&twins, grid_pattern(4, 5, 4, 1), NULL);

        assert_that(work.cpu_labels > 0 && work.cpu_clips > 0);
        assert_int_equal(work.fallbacks, 0);
        twins_destroy(&twins);
    }
}

/* Borders pass the points at all distances from well within the floats' error to well beyond it. */
TEST(near_ties_are_decided_rightly_or_not_at_all)
{
    twin_solids twins = twins_of_shape(&rig, shape_divided_box((vec3){0}, (vec3){3, 3, 3}, 6));
    random_stream random = {8};
    uint32_t shared_count = 0;

    for (int step = 0; step < 80; step++) {
        scree_pattern_desc grid = grid_pattern(3, 3, 3, 1);
        double jitter = exp2(-28 + step / 4.0);
        vec3 sites[27];

        for (size_t i = 0; i < COUNT_OF(sites); i++) {
            sites[i] = grid.sites[i];
            sites[i].x += random_between(&random, -jitter, jitter);
            sites[i].y += random_between(&random, -jitter, jitter);
            sites[i].z += random_between(&random, -jitter, jitter);
        }

        shared_work work = break_twins(&twins, sites_pattern(sites, COUNT_OF(sites)), NULL);
        shared_count += work.gpu_clips > 0 && work.cpu_clips > 0;
    }

    assert_that(shared_count > 10);
    twins_destroy(&twins);
}

TEST(a_far_origin_and_odd_scales_cost_the_gpu_nothing)
{
    const struct {
        double scale;
        vec3 origin;
    } places[] = {{1, {1e9, -3e8, 7e7}}, {3.7e-9, {0, 0, 0}}, {1.3e9, {0, 5e12, 0}}};

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        test_shape shape = shape_moved(tilted_torus(), places[i].scale, (vec3){0});

        shape.origin = places[i].origin;

        twin_solids twins = twins_of_shape(&rig, shape);

        assert_mostly_on_gpu(break_twins_by_seed(&twins, SCREE_PATTERN_UNIFORM, 3));
        twins_destroy(&twins);
    }
}

TEST(coarse_floats_far_from_their_origin_give_the_same_pieces)
{
    for (int power = 4; power <= 16; power += 2) {
        twin_solids twins =
            twins_of_shape(&rig, shape_moved(tilted_torus(), 1, (vec3){exp2(power), 0, -exp2(power)}));

        assert_that(break_twins_by_seed(&twins, SCREE_PATTERN_SITES, 0).gpu_labels > 0);
        twins_destroy(&twins);
    }
}

TEST(a_stretched_and_turned_pattern_gives_the_same_pieces)
{
    twin_solids twins = twins_of_shape(&rig, tilted_torus());
    const vec3 scales[] = {{0.3, 1, 7}, {1e3, 0.5, 1}, {1e-2, 1, 1}};

    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const scree_fracture_desc hit = {.at = {0.8, 0.1, 0}, .rotation = {1, 2, 3, 4}, .scale = scales[i]};
        assert_that(break_twins(&twins, (scree_pattern_desc){.count = 60}, &hit).gpu_clips > 0);
    }

    twins_destroy(&twins);
}

TEST(a_solid_at_the_end_of_the_floats_stays_on_the_cpu)
{
    twin_solids twins = twins_of_shape(&rig, shape_moved(tilted_torus(), 1e-26, (vec3){0}));
    shared_work work = break_twins_by_seed(&twins, SCREE_PATTERN_SITES, 0);

    assert_int_equal(work.submissions, 0);
    assert_that(work.cpu_clips > 0);
    twins_destroy(&twins);
}

TEST(submissions_do_not_grow_with_the_cells)
{
    twin_solids twins = twins_of_shape(&rig, tilted_torus());

    for (uint32_t count = 2; count <= 2000; count *= 10) {
        shared_work work = break_twins(&twins, uniform_cells(&twins, count), NULL);

        assert_int_equal(work.submissions, 1);
        assert_mostly_on_gpu(work);
    }

    twins_destroy(&twins);
}

TEST(a_job_system_of_the_users_own_gets_the_gpu_in_a_job)
{
    twin_solids twins = twins_of_shape(&rig, tilted_torus());
    scree_pattern *pattern = new_pattern(uniform_cells(&twins, 40));
    scree_fracture *fracture = scree_fracture_begin(twins.on_gpu, pattern, NULL, NULL);
    uint64_t before = compute_rig_info(&rig).submissions;
    uint32_t count = scree_fracture_prepare(fracture, NULL);

    assert_int_equal(compute_rig_info(&rig).submissions, before);

    for (; count > 0; count = scree_fracture_prepare(fracture, NULL))
        while (count > 0)
            assert_ok(scree_fracture_run_job(fracture, --count, NULL));

    assert_ok(scree_fracture_finish(fracture, NULL));
    assert_int_equal(compute_rig_info(&rig).submissions, before + 1);
    assert_int_equal(hash_and_destroy(fracture),
                     hash_and_destroy(scree_fracture_create(twins.on_cpu, pattern, NULL, NULL)));

    scree_pattern_destroy(pattern);
    twins_destroy(&twins);
}

/* One device serves all, since its pipelines are slow to make. */
TEST(a_gpu_opens)
{
    compute_rig_open(&rig, 2);
}

TEST(validation_had_nothing_to_say_and_nothing_has_leaked)
{
    compute_rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gpu_opens),
        cmocka_unit_test(every_pattern_gives_the_pieces_of_the_cpu),
        cmocka_unit_test(a_clip_is_one_polygon_of_a_triangle_that_a_border_crosses),
        cmocka_unit_test(cells_within_a_triangle_are_clipped_until_there_are_too_many),
        cmocka_unit_test(a_polygon_with_too_many_corners_is_left_to_the_cpu),
        cmocka_unit_test(cells_with_a_thousand_sides_give_the_same_pieces),
        cmocka_unit_test(ties_on_a_lattice_are_left_to_the_cpu),
        cmocka_unit_test(near_ties_are_decided_rightly_or_not_at_all),
        cmocka_unit_test(a_far_origin_and_odd_scales_cost_the_gpu_nothing),
        cmocka_unit_test(coarse_floats_far_from_their_origin_give_the_same_pieces),
        cmocka_unit_test(a_stretched_and_turned_pattern_gives_the_same_pieces),
        cmocka_unit_test(a_solid_at_the_end_of_the_floats_stays_on_the_cpu),
        cmocka_unit_test(submissions_do_not_grow_with_the_cells),
        cmocka_unit_test(a_job_system_of_the_users_own_gets_the_gpu_in_a_job),
        cmocka_unit_test(validation_had_nothing_to_say_and_nothing_has_leaked),
    };

    return RUN_TESTS(tests);
}
