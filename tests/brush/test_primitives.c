/* Boxes, wedges, round shapes and hulls, against their formulas. */

#include "core/trig.h"
#include "support/brush/levels.h"

#include <stdlib.h>

typedef struct shape_figures {
    level_survey survey;
    scree_box bounds;
    uint32_t face_count, side_count;
} shape_figures;

/* Also checks that no face is empty. */
static shape_figures figures_of(scree_brush_desc desc)
{
    scree_world *level = new_level(NULL);
    uint64_t brush = add_brush(level, desc);
    shape_figures figures = {.survey = survey_update(level)};
    brush_faces faces = faces_of(level, brush);

    figures.bounds = faces.data.bounds;
    figures.face_count = faces.data.face_count;

    for (uint32_t i = 0; i < faces.data.face_count; i++) {
        assert_true(faces.data.faces[i].point_count >= 3);
        figures.side_count += faces.data.faces[i].point_count;
    }

    scree_faces_destroy(faces.handle);
    finish_level(level);
    return figures;
}

/* By Euler's formula. */
static uint32_t corner_count(shape_figures figures)
{
    return 2 + figures.side_count / 2 - figures.face_count;
}

static const scree_box uneven = {{-1.1, 0.3, 0.1234567891}, {2.9, 2.3, 3.1234567891}};

/* Of the regular polygon in a circle of radius 1. */
static double polygon_area(uint32_t sides)
{
    return sides * sin(RADIANS_PER_TURN / sides) / 2;
}

TEST(a_wedge_is_half_of_its_box_and_rises_along_x)
{
    scree_world *level = new_level(NULL);
    scree_brush_desc wedge = shape_brush(SCREE_BRUSH_WEDGE, uneven, 0);
    shape_figures figures = figures_of(wedge);

    assert_near(figures.survey.volume, 12, 1e-5);
    assert_int_equal(figures.face_count, 5);
    assert_int_equal(corner_count(figures), 6);

    add_brush(level, wedge);
    update_world(level);
    assert_int_equal(level_sample_at(level, 2.8, 2.2, 1).volume, SCREE_VOLUME_SOLID);
    assert_int_equal(level_sample_at(level, -1, 0.4, 1).volume, SCREE_VOLUME_AIR);

    add_brush(level, turned_by(RADIANS_PER_TURN / 2, (vec3){0, 0, 1}, box_center(uneven), wedge));
    assert_near(survey_exact_update(level).area, 52, 1e-5);
    finish_level(level);
}

TEST(cylinders_and_cones_stand_on_a_regular_polygon)
{
    const uint32_t counts[] = {3, 4, 5, 6, 7, 12, 16, 33, SCREE_MAX_BRUSH_FACES - 2};

    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        shape_figures cylinder = figures_of(shape_brush(SCREE_BRUSH_CYLINDER, uneven, counts[i]));
        shape_figures cone = figures_of(shape_brush(SCREE_BRUSH_CONE, uneven, counts[i]));

        assert_near(cylinder.survey.volume, 6 * polygon_area(counts[i]), 1e-5);
        assert_int_equal(cylinder.face_count, counts[i] + 2);
        assert_int_equal(corner_count(cylinder), 2 * counts[i]);

        assert_near(cone.survey.volume, 2 * polygon_area(counts[i]), 1e-5);
        assert_int_equal(cone.face_count, counts[i] + 1);
        assert_int_equal(corner_count(cone), counts[i] + 1);
    }
}

TEST(a_sphere_is_a_stack_of_frustums_with_flat_quads)
{
    const uint32_t counts[] = {3, 4, 5, 8, 10, 16, 44};

    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        shape_figures sphere = figures_of(shape_brush(SCREE_BRUSH_SPHERE, uneven, counts[i]));
        uint32_t bands = (counts[i] + 3) / 4 * 2;
        double step = RADIANS_PER_TURN / 2 / bands, volume = 0;

        for (uint32_t band = 0; band < bands; band++) {
            double low = sin(band * step), high = sin((band + 1) * step);
            double height = cos(band * step) - cos((band + 1) * step);

            volume += polygon_area(counts[i]) * height * (low * low + low * high + high * high) / 3;
        }

        assert_near(sphere.survey.volume, 3 * volume, 1e-5);
        assert_int_equal(sphere.face_count, bands * counts[i]);
        assert_int_equal(corner_count(sphere), (bands - 1) * counts[i] + 2);
    }
}

TEST(round_shapes_fill_their_box_and_look_the_same_after_a_quarter_turn)
{
    const scree_box box = {{-1.7, 0.1, -1.7}, {1.7, 5, 1.7}};

    for (int32_t shape = SCREE_BRUSH_CYLINDER; shape <= SCREE_BRUSH_SPHERE; shape++) {
        for (uint32_t segments = 0; segments <= 12; segments += 12) {
            scree_brush_desc desc = shape_brush(shape, box, segments);
            scree_box bounds = figures_of(desc).bounds;
            scree_world *level = new_level(NULL);

            assert_near(largest_magnitude(minus(bounds.min, box.min)), 0, 1e-6);
            assert_near(largest_magnitude(minus(bounds.max, box.max)), 0, 1e-6);

            add_brush(level, desc);
            desc.volume = SCREE_VOLUME_AIR;
            add_brush(level, turned_by(RADIANS_PER_TURN / 4, (vec3){0, 1, 0}, (vec3){0}, desc));
            update_world(level);
            assert_int_equal(level_info_of(level).fragment_count, 0);
            finish_level(level);
        }
    }
}

TEST(a_cylinder_with_a_sphere_below_and_a_cone_above_has_no_ledge)
{
    scree_world *level = new_level(NULL);

    add_brush(level, shape_brush(SCREE_BRUSH_SPHERE, (scree_box){{0.1, -1, 0.2}, {2.3, 1, 1.9}}, 7));
    add_brush(level, shape_brush(SCREE_BRUSH_CYLINDER, (scree_box){{0.1, 0, 0.2}, {2.3, 3, 1.9}}, 7));
    add_brush(level, shape_brush(SCREE_BRUSH_CONE, (scree_box){{0.1, 3, 0.2}, {2.3, 4, 1.9}}, 7));

    /* Two bands of the sphere, the cylinder's and the cone's. A ledge would add to these. */
    assert_int_equal(survey_exact_update(level).triangle_count, 7 * (1 + 2 + 2 + 1));
    finish_level(level);
}

TEST(the_smallest_and_the_largest_round_shapes_keep_their_faces_under_a_turn)
{
    const scree_box boxes[] = {
        {{0, 0, 0}, {1e-10, 2e-10, 3e-10}},
        {{-9e6 + 0.1, -8e6 + 0.3, -7e6 + 0.7}, {1234567.1234567, 2e6 + 1e-9, 3e6 + 0.9}}};

    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        scree_brush_desc sphere = shape_brush(SCREE_BRUSH_SPHERE, boxes[i], 0);
        assert_int_equal(corner_count(figures_of(turned_by(1, (vec3){1, 2, 3}, (vec3){0}, sphere))),
                         7 * 16 + 2);
    }
}

static scree_brush_desc hull_brush(const vec3 *points, uint32_t count)
{
    return (scree_brush_desc){.shape = SCREE_BRUSH_HULL, .points = points, .count = count, .volume = 1};
}

static uint64_t hash_with_brush(scree_brush_desc desc)
{
    scree_world *level = new_level(NULL);

    add_brush(level, desc);
    update_world(level);

    uint64_t hash = hash_of(level);
    scree_world_destroy(level);
    return hash;
}

TEST(the_hull_of_a_full_slanted_lattice_has_six_faces)
{
    vec3 *points = test_allocate(SCREE_MAX_BRUSH_POINTS, sizeof *points);

    /* Each of 32 x 32 x 32 points comes twice. */
    for (uint32_t i = 0; i < SCREE_MAX_BRUSH_POINTS; i++) {
        double u = i & 31, v = (i >> 5) & 31, w = (i >> 10) & 31;
        points[i] = (vec3){0.1 * u + 0.1 * w, 0.2 * v + 0.1 * u, 0.1 * w + 0.3 * v};
    }

    shape_figures figures = figures_of(hull_brush(points, SCREE_MAX_BRUSH_POINTS));
    assert_int_equal(figures.face_count, 6);
    assert_near(figures.survey.volume, 31 * 31 * 31 * 0.005, 1e-3);
    free(points);
}

static bool is_supporting(const vec3 *points, uint32_t count, vec3 base, vec3 normal)
{
    for (uint32_t i = 0; i < count; i++)
        if (dot(normal, minus(points[i], base)) > 0)
            return false;

    return length_of(normal) > 0;
}

/* The planes through three of the points that have none in front. Small whole numbers keep this exact. */
static uint32_t count_faces_by_trial(const vec3 *points, uint32_t count)
{
    const vec3 *end = points + count;
    vec3 normals[64];
    uint32_t face_count = 0;

    for (const vec3 *a = points; a < end; a++) {
        for (const vec3 *b = a; b < end; b++) {
            for (const vec3 *c = a; c < end; c++) {
                vec3 normal = area_vector(*a, *b, *c);
                bool is_new = is_supporting(points, count, *a, normal);

                for (uint32_t i = 0; i < face_count; i++)
                    is_new &= length_of(cross(normal, normals[i])) > 0 || dot(normal, normals[i]) < 0;

                if (is_new)
                    normals[face_count++] = normal;
            }
        }
    }

    return face_count;
}

TEST(hulls_of_crowded_points_have_each_face_once_in_any_order)
{
    random_stream random = {1};
    scree_world *level = new_level(NULL);
    scree_error error = {0};

    for (uint32_t trial = 0; trial < 400; trial++) {
        uint32_t count = 4 + trial % 13, width = 2 + trial % 3;
        vec3 points[16], reversed[16];

        for (uint32_t i = 0; i < count; i++) {
            uint32_t bits = (uint32_t)random_bits(&random);

            points[i] = (vec3){(bits & 255) % width, (bits >> 8 & 255) % width, (bits >> 16) % width};
            reversed[count - 1 - i] = points[i];
        }

        scree_brush_desc hull = hull_brush(points, count);
        uint32_t face_count = count_faces_by_trial(points, count);

        if (face_count < 4) {
            assert_int_equal(scree_brush_add(level, &hull, &error), 0);
            assert_error(&error, SCREE_BAD_DATA);
        } else {
            assert_int_equal(figures_of(hull).face_count, face_count);
            assert_int_equal(hash_with_brush(hull), hash_with_brush(hull_brush(reversed, count)));
        }
    }

    scree_world_destroy(level);
}

TEST(a_hull_is_refused_just_beyond_the_most_faces)
{
    vec3 *points = test_allocate(SCREE_MAX_BRUSH_POINTS, sizeof *points);
    const uint32_t most_points = SCREE_MAX_BRUSH_FACES / 2 + 2;
    const uint32_t refused_counts[] = {most_points + 1, SCREE_MAX_BRUSH_POINTS};
    scree_world *level = new_level(NULL);
    random_stream random = {2};
    scree_error error = {0};

    for (uint32_t i = 0; i < SCREE_MAX_BRUSH_POINTS; i++) {
        double y = random_between(&random, -1, 1), radius = sqrt(1 - y * y);
        points[i] = scaled((vec3){radius * cos(i), y, radius * sin(i)}, 100);
    }

    assert_int_equal(figures_of(hull_brush(points, most_points)).face_count, SCREE_MAX_BRUSH_FACES);

    for (size_t i = 0; i < COUNT_OF(refused_counts); i++) {
        scree_brush_desc hull = hull_brush(points, refused_counts[i]);

        assert_int_equal(scree_brush_add(level, &hull, &error), 0);
        assert_error(&error, SCREE_OUT_OF_RANGE);
    }

    scree_world_destroy(level);
    free(points);
}

TEST(a_hull_sees_one_fine_step_across_the_whole_level)
{
    const double far = SCREE_LEVEL_LIMIT / 2.0;
    const vec3 points[] = {{far, far, 0}, {-far, -far, 0}, {0, far, far}, {0, -far, -far}, {0, 1e-10, 0}};

    assert_int_equal(figures_of(hull_brush(points, 5)).face_count, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wedge_is_half_of_its_box_and_rises_along_x),
        cmocka_unit_test(cylinders_and_cones_stand_on_a_regular_polygon),
        cmocka_unit_test(a_sphere_is_a_stack_of_frustums_with_flat_quads),
        cmocka_unit_test(round_shapes_fill_their_box_and_look_the_same_after_a_quarter_turn),
        cmocka_unit_test(a_cylinder_with_a_sphere_below_and_a_cone_above_has_no_ledge),
        cmocka_unit_test(the_smallest_and_the_largest_round_shapes_keep_their_faces_under_a_turn),
        cmocka_unit_test(the_hull_of_a_full_slanted_lattice_has_six_faces),
        cmocka_unit_test(hulls_of_crowded_points_have_each_face_once_in_any_order),
        cmocka_unit_test(a_hull_is_refused_just_beyond_the_most_faces),
        cmocka_unit_test(a_hull_sees_one_fine_step_across_the_whole_level),
    };

    return RUN_TESTS(tests);
}
