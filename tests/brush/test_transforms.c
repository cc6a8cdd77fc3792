/* Transforms, and the textures that follow them or stay put. */

#include "core/trig.h"
#include "support/brush/levels.h"

#include <stdlib.h>

static const scree_face_style skewed = {
    .material = 3, .u = {0.5F, 0.25F, -1, 2}, .v = {-0.125F, 1, 0.75F, -3}};

static double apply_row(const float row[4], vec3 p)
{
    return row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
}

static vec3 apply_transform(const double *rows, vec3 p)
{
    double parts[3];

    for (int i = 0; i < 3; i++, rows += 4)
        parts[i] = rows[0] * p.x + rows[1] * p.y + rows[2] * p.z + rows[3];

    return (vec3){parts[0], parts[1], parts[2]};
}

/* A turn, a stretch, a shear, a mirror and a move. */
static scree_brush_desc distorted(scree_brush_desc desc)
{
    const double rows[12] = {-2, 0.5, 0, 3, 0, 1, 0, -1, 0, 0.25, 1.5, 0};

    for (int i = 0; i < 12; i++)
        desc.transform[i] = rows[i];

    return turned_by(0.9, (vec3){1, -1, 2}, (vec3){1, 1, 1}, desc);
}

static level_triangles triangles_of_brush(scree_brush_desc desc, double uv_scale)
{
    scree_world *level = new_level(&(scree_level_desc){.uv_scale = uv_scale});

    add_brush(level, desc);
    update_world(level);

    level_triangles triangles = triangles_of(level);
    assert_int_equal(triangles.count, 12);
    finish_level(level);
    return triangles;
}

TEST(a_transform_may_stretch_shear_and_mirror)
{
    scree_world *level = new_level(NULL);
    scree_brush_desc desc = distorted(box_brush(0, 0, 0, 1, 2, 3));
    vec3 inside = apply_transform(desc.transform, (vec3){0.99, 1.99, 2.99});
    vec3 outside = apply_transform(desc.transform, (vec3){1.01, 1.99, 2.99});

    add_brush(level, desc);
    assert_near(survey_exact_update(level).volume, 18, 1e-4);
    assert_int_equal(level_sample_at(level, inside.x, inside.y, inside.z).volume, SCREE_VOLUME_SOLID);
    assert_int_equal(level_sample_at(level, outside.x, outside.y, outside.z).volume, SCREE_VOLUME_AIR);
    finish_level(level);
}

TEST(a_brush_that_is_turned_for_long_and_put_back_has_not_drifted)
{
    for (int locks = 0; locks < 2; locks++) {
        scree_world *level = new_level(NULL);
        scree_brush_desc start = shape_brush(SCREE_BRUSH_CYLINDER, (scree_box){{0.1, 0, 0}, {2, 3, 1.7}}, 5);

        start.lock_uvs = locks;
        add_brush(level, box_brush(-5, -1, -5, 5, 0, 5));
        uint64_t brush = add_brush(level, start);
        uint64_t triangle_hash = survey_update(level).hash, hash = hash_of(level);

        for (int i = 0; i < 500; i++) {
            change_brush(level, brush,
                         turned_by(0.1, (vec3){1, i, 2}, (vec3){1, 1, 1}, desc_of_brush(level, brush)));

            if (i % 10 == 0)
                assert_int_not_equal(survey_update(level).hash, triangle_hash);
        }

        start.shape = SCREE_BRUSH_SAME;
        change_brush(level, brush, start);
        assert_int_equal(survey_update(level).hash, triangle_hash);
        assert_int_equal(hash_of(level), hash);
        finish_level(level);
    }
}

TEST(a_texture_without_a_mapping_is_projected_along_the_nearest_axis)
{
    const scree_brush_desc box = box_brush(0, 0, 0, 1, 2, 3);
    const scree_brush_desc brushes[] = {box, turned_by(1.2, (vec3){1, 2, 3}, (vec3){0}, box)};

    for (size_t i = 0; i < COUNT_OF(brushes); i++) {
        level_triangles triangles = triangles_of_brush(brushes[i], 0.25);

        for (const level_triangle *next = triangles.items; next < triangles.items + triangles.count; next++) {
            const scree_vec2 *uv = next->uvs;
            double uv_area =
                (uv[1].x - uv[0].x) * (uv[2].y - uv[0].y) - (uv[1].y - uv[0].y) * (uv[2].x - uv[0].x);

            assert_near(fabs(uv_area), largest_magnitude(triangle_area_vector(next)) / 16, 1e-5);
        }

        free(triangles.items);
    }
}

TEST(an_unlocked_texture_stays_put_in_the_world)
{
    scree_brush_desc desc = distorted(box_brush(0, 0, 0, 1, 2, 3));

    desc.styles = &skewed;
    desc.style_count = 1;
    level_triangles triangles = triangles_of_brush(desc, 0);

    for (uint32_t i = 0; i < 3 * triangles.count; i++) {
        const level_triangle *triangle = &triangles.items[i / 3];

        assert_near(triangle->uvs[i % 3].x, apply_row(skewed.u, triangle->corners[i % 3]), 1e-5);
        assert_near(triangle->uvs[i % 3].y, apply_row(skewed.v, triangle->corners[i % 3]), 1e-5);
    }

    free(triangles.items);
}

/* Whether a corner of some triangle has this place and these texture coordinates. */
static bool has_corner(level_triangles triangles, vec3 position, scree_vec2 uv)
{
    for (uint32_t i = 0; i < 3 * triangles.count; i++) {
        const level_triangle *triangle = &triangles.items[i / 3];
        scree_vec2 own = triangle->uvs[i % 3];

        if (length_of(minus(triangle->corners[i % 3], position)) < 1e-5 &&
            hypot(own.x - uv.x, own.y - uv.y) < 1e-4)
            return true;
    }

    return false;
}

TEST(a_locked_texture_moves_with_its_brush_with_or_without_a_mapping)
{
    for (uint32_t style_count = 0; style_count < 2; style_count++) {
        scree_brush_desc still = box_brush(0, 0, 0, 1, 2, 3);

        still.styles = &skewed;
        still.style_count = style_count;
        still.lock_uvs = true;

        scree_brush_desc moved = distorted(still);
        level_triangles before = triangles_of_brush(still, 0.5), after = triangles_of_brush(moved, 0.5);

        for (uint32_t i = 0; i < 3 * before.count; i++) {
            const level_triangle *triangle = &before.items[i / 3];
            vec3 position = apply_transform(moved.transform, triangle->corners[i % 3]);

            assert_true(has_corner(after, position, triangle->uvs[i % 3]));
        }

        free(before.items);
        free(after.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transform_may_stretch_shear_and_mirror),
        cmocka_unit_test(a_brush_that_is_turned_for_long_and_put_back_has_not_drifted),
        cmocka_unit_test(a_texture_without_a_mapping_is_projected_along_the_nearest_axis),
        cmocka_unit_test(an_unlocked_texture_stays_put_in_the_world),
        cmocka_unit_test(a_locked_texture_moves_with_its_brush_with_or_without_a_mapping),
    };

    return RUN_TESTS(tests);
}
