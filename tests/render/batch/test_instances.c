/* Pictures of instances, and of draws that hang from transforms. */

#include "render/support/props.h"

#include <string.h>

enum {
    SIDE = 96,
    CROWD = 200,
    SKY = 0x102030FF,
};

static const view from_above = {
    .camera = {.at = {2, 6, 8}, .forward = {-2, -5, -8}}, .light = {.to_sun = {1, 2, 1}}, .background = SKY};

/* Rounding may move an edge across a few pixels' centres. */
static void assert_alike(picture a, picture b)
{
    assert_that(picture_count(&a, SKY, 0) < SIDE * SIDE * 9 / 10);
    assert_in_range(picture_differences(&a, &b, 4), 0, 12);
    picture_destroy(&a);
    picture_destroy(&b);
}

/* A spiral, whose outer turns are out of view. */
static mesh_instance member_of_crowd(uint32_t index)
{
    double angle = 2.4 * index, reach = 1.5 * sqrt(index);
    versor turn = versor_about((vec3){1, sin(angle), 2}, angle);

    return (mesh_instance){.at = {reach * cos(angle), index % 3, reach * sin(angle)},
                           .rotation = {(float)turn.x, (float)turn.y, (float)turn.z, (float)turn.w},
                           .scale = (float)(index % 4) / 2,
                           .tint = index % 2 ? 0x30E050A0 : 0};
}

static void check_crowd(studio *room, const prop *kind, const view *seen)
{
    mesh_instance crowd[CROWD];
    prop apart[CROWD];

    for (uint32_t i = 0; i < CROWD; i++) {
        crowd[i] = member_of_crowd(i);
        apart[i] = *kind;
        apart[i].style.at = crowd[i].at;
        apart[i].style.scale = crowd[i].scale;
        apart[i].style.tint = crowd[i].tint ? crowd[i].tint : kind->style.tint;
        memcpy(apart[i].style.rotation, crowd[i].rotation, sizeof crowd[i].rotation);
    }

    renderer_begin(room->painter, seen);
    draw_instances(room->painter, kind->mesh, kind->materials, crowd, CROWD, &kind->style);

    picture together = studio_take(room);
    renderer_stats stats = renderer_get_stats(room->painter);

    assert_in_range(stats.world_draw_calls, 1, 2);
    assert_in_range(stats.triangles, 12, 12 * CROWD * 3 / 4);
    picture_show(&together, "instances");
    assert_alike(together, picture_of_props(room, seen, apart, CROWD));
}

TEST(instances_look_as_separate_draws_do_and_are_culled_one_by_one)
{
    studio *room = studio_shared(SIDE);
    prop kinds[] = {
        prop_of(room, shape_box((vec3){0}, (vec3){1, 0.5, 0.8}), (material_desc){.color = 0xE0A060FF}),
        prop_of(room, shape_box((vec3){0}, (vec3){1, 0.5, 0.8}), (material_desc){.color = 0x60A0E080})};
    transform far_off = {
        .position = {3e7, 0, -1e7}, .rotation = versor_about((vec3){0, 1, 0}, 1), .scale = {1, 2, 1.5}};
    view following = from_above;

    check_crowd(room, &kinds[0], &from_above);
    check_crowd(room, &kinds[1], &from_above);

    following.camera.at = plus(following.camera.at, far_off.position);
    kinds[0].style = (draw_style){.parent = &far_off, .tint = 0xFF000080};
    check_crowd(room, &kinds[0], &following);

    props_destroy(kinds, 2);
}

/* A turned child of a stretched parent is sheared, which its normals must follow. */
TEST(a_draw_lies_and_is_lit_where_its_parents_put_it)
{
    studio *room = studio_shared(SIDE);
    transform hull = {.position = {0, 1, 0}, .scale = {3, 1, 2}};
    transform wing = {.parent = &hull, .anchor = {1, 0, 0}, .rotation = versor_about((vec3){1, 1, 2}, 0.8)};
    test_shape moved = shape_box((vec3){0}, (vec3){2, 2, 2});

    for (shape_corner *corners = moved.corners; corners < moved.corners + 3 * (size_t)moved.triangle_count;
         corners += 3) {
        vec3 points[3];

        for (int i = 0; i < 3; i++)
            points[i] = transform_point(&wing, widen(corners[i].position));

        for (int i = 0; i < 3; i++) {
            corners[i].position = narrow(points[i]);
            corners[i].normal = narrow(unit(area_vector(points[0], points[1], points[2])));
        }
    }

    prop props[] = {prop_of(room, moved, (material_desc){0}),
                    prop_of(room, shape_box((vec3){0}, (vec3){2, 2, 2}), (material_desc){0})};

    props[1].style.parent = &wing;
    assert_alike(picture_of_props(room, &from_above, &props[0], 1),
                 picture_of_props(room, &from_above, &props[1], 1));

    props_destroy(props, 2);
}

static void assert_draw_refused(studio *room, const prop *kind, const mesh_instance *copy,
                                const transform *parent, const char *words)
{
    scree_error error = {0};

    renderer_begin(room->painter, &from_above);
    draw_instances(room->painter, kind->mesh, kind->materials, copy, 1, &(draw_style){.parent = parent});
    assert_int_equal(renderer_end(room->painter, &error), SCREE_INVALID_ARGUMENT);
    assert_non_null(strstr(error.message, words));
}

TEST(bad_instances_and_parents_are_refused_and_flat_ones_are_not_drawn)
{
    studio *room = studio_shared(SIDE);
    prop kind = prop_of(room, shape_card(0, 1), (material_desc){0});
    transform own_parent = {.parent = &own_parent};
    const mesh_instance plain = {0};

    assert_draw_refused(room, &kind, NULL, NULL, "no instances");
    assert_draw_refused(room, &kind, &(mesh_instance){.at.y = NAN}, NULL, "not finite");
    assert_draw_refused(room, &kind, &(mesh_instance){.scale = -1}, NULL, "negative");
    assert_draw_refused(room, &kind, &plain, &own_parent, "circle");
    assert_draw_refused(room, &kind, &plain, &(transform){.scale = {1, -1, 1}}, "mirrors");

    renderer_begin(room->painter, &from_above);
    draw_instances(room->painter, kind.mesh, kind.materials, NULL, 0, NULL);
    draw_mesh(room->painter, kind.mesh, kind.materials, &(draw_style){.parent = &(transform){.scale.x = 1}});
    studio_end(room);
    assert_int_equal(renderer_get_stats(room->painter).triangles, 0);

    props_destroy(&kind, 1);
}

TEST(the_tests_above_leave_no_leak_and_no_message)
{
    studio_close(studio_shared(SIDE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_look_as_separate_draws_do_and_are_culled_one_by_one),
        cmocka_unit_test(a_draw_lies_and_is_lit_where_its_parents_put_it),
        cmocka_unit_test(bad_instances_and_parents_are_refused_and_flat_ones_are_not_drawn),
        cmocka_unit_test(the_tests_above_leave_no_leak_and_no_message),
    };

    return RUN_TESTS(tests);
}
