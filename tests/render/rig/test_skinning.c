/* Rigs that are built in code: their pictures, their clips, and what is refused. */

#include "render/support/skinning.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 96,
    JOINTS = 4,
    SKY = 0x102030FF,
};

/* A ball around (0, 2, 0) on a chain of joints up the Y axis, striped in two materials. */
typedef struct figure {
    studio *room;
    scree_mesh *mesh;
    material_set *materials;
    scree_joint joints[JOINTS];
    scree_bone bones[JOINTS];
    uint16_t *vertex_bones;
    float *vertex_weights;
    scree_rig desc;
} figure;

static const view from_above = {.camera = {.at = {2, 6, 8}, .forward = {-2, -4, -8}, .field_of_view = 0.7},
                                .light = {.to_sun = {1, 2, 1}},
                                .background = SKY};

static void tie_by_height(figure *made)
{
    scree_mesh_data data;

    assert_ok(scree_mesh_get_data(made->mesh, &data, NULL));
    made->vertex_bones = test_allocate(data.vertex_count, SCREE_VERTEX_BONES * sizeof(uint16_t));
    made->vertex_weights = test_allocate(data.vertex_count, SCREE_VERTEX_BONES * sizeof(float));

    for (size_t slot = 0; slot < SCREE_VERTEX_BONES * (size_t)data.vertex_count; slot++) {
        uint16_t joint = slot % JOINTS;
        double away = data.origin.y + data.positions[slot / SCREE_VERTEX_BONES * 3 + 1] - joint;

        made->vertex_bones[slot] = joint;
        made->vertex_weights[slot] = (float)exp(-away * away);
    }
}

static void figure_open(figure *made)
{
    static const char *const names[JOINTS] = {"foot", "knee", "hip", "head"};
    const material_desc paints[] = {{.color = 0xD04020FF}, {.color = 0x30A0E0FF}};
    test_shape ball = shape_sphere(1.5, 12);

    ball.origin = (vec3){0, 2, 0};

    for (uint32_t i = 0; i < ball.triangle_count; i++)
        ball.materials[i] = i / 5 % 2;

    *made = (figure){.room = studio_shared(SIDE)};
    made->mesh = mesh_of_shape(made->room->context, ball);
    made->materials = material_set_create(made->room->painter, paints, 2, NULL);
    tie_by_height(made);

    for (int i = 0; i < JOINTS; i++) {
        made->joints[i] = (scree_joint){names[i], i - 1, .position = {0, i > 0, 0}};
        made->bones[i] = (scree_bone){(uint32_t)i, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, -i, 0}};
    }

    made->desc = (scree_rig){.joints = made->joints,
                             .bones = made->bones,
                             .vertex_bones = made->vertex_bones,
                             .vertex_weights = made->vertex_weights,
                             .joint_count = JOINTS,
                             .bone_count = JOINTS};
}

static void figure_close(figure *made)
{
    free(made->vertex_bones);
    free(made->vertex_weights);
    scree_mesh_release(made->mesh);
    material_set_destroy(made->materials);
}

static rig *rig_of(const figure *made, const scree_rig *desc)
{
    scree_error error = {0};
    rig *rigged = rig_create(made->room->painter, made->mesh, desc, made->materials, &error);

    assert_no_error(&error);
    return rigged;
}

static rig_pose *bent_pose(const rig *rigged, double bend)
{
    rig_pose *pose = rig_pose_create(rigged, NULL);

    pose->joints[1].rotation = versor_about((vec3){0, 0, 1}, bend);
    pose->joints[2].rotation = versor_about((vec3){1, 3, 0}, 2 * bend);
    pose->joints[2].scale = (vec3){0.6, 1.5, 1};
    pose->joints[3].position.x = bend;
    return pose;
}

/* Rounding may move an edge across a few pixels' centres. */
static void assert_alike(picture a, picture b)
{
    assert_that(picture_count(&a, SKY, 0) < SIDE * SIDE * 9 / 10);
    assert_in_range(picture_differences(&a, &b, 4), 0, 12);
    picture_destroy(&a);
    picture_destroy(&b);
}

TEST(poses_and_their_shadows_match_skinning_on_the_cpu)
{
    figure made;

    figure_open(&made);

    studio *room = made.room;
    rig *rigged = rig_of(&made, &made.desc);
    rig_pose *poses[] = {bent_pose(rigged, 0.6), bent_pose(rigged, -0.4)};
    prop props[3] = {prop_of(room, shape_box((vec3){-9, -1, -9}, (vec3){9, 0, 9}), (material_desc){0})};

    poses[0]->root.position.x = -1;
    poses[1]->root = (transform){.position = {2, 0, 0}, .scale = {0.5, 1, 0.7}};

    /* The second frame needs more room than the first. */
    for (uint32_t count = 1; count <= 2; count++) {
        props[count] = (prop){skin_on_cpu(room->context, made.mesh, &made.desc, poses[count - 1]),
                              made.materials,
                              {.scale = 1}};

        renderer_begin(room->painter, &from_above);
        draw_mesh(room->painter, props[0].mesh, props[0].materials, NULL);

        for (uint32_t i = 0; i < count; i++)
            draw_rig(room->painter, poses[i], NULL);

        picture skinned = studio_take(room);

        picture_show(&skinned, "skinned");
        assert_alike(skinned, picture_of_props(room, &from_above, props, 1 + count));
    }

    for (int i = 0; i < 2; i++) {
        scree_mesh_release(props[1 + i].mesh);
        rig_pose_destroy(poses[i]);
    }

    props_destroy(props, 1);
    rig_destroy(rigged);
    figure_close(&made);
}

/* Tangents that are made anew for a bent mesh are not quite the bent ones, so this turns it whole. */
TEST(a_normal_map_turns_with_its_bone)
{
    static const uint8_t leaning_normal[] = {210, 128, 225, 255};
    const material_map bumps = {.pixels = leaning_normal, .width = 1, .height = 1};
    figure made;

    figure_open(&made);
    material_set_destroy(made.materials);
    made.materials = material_set_create(made.room->painter, &(material_desc){.normal_map = &bumps}, 1, NULL);

    rig *rigged = rig_of(&made, &made.desc);
    rig_pose *pose = rig_pose_create(rigged, NULL);
    prop turned = {made.mesh, made.materials, {.at = {0, 2, 0}, .parent = &pose->joints[0]}};

    pose->joints[0].anchor = pose->joints[0].position = (vec3){0, 2, 0};
    pose->joints[0].rotation = versor_about((vec3){1, 1, 3}, 2);
    assert_alike(picture_of_pose(made.room, &from_above, pose),
                 picture_of_props(made.room, &from_above, &turned, 1));

    rig_pose_destroy(pose);
    rig_destroy(rigged);
    figure_close(&made);
}

TEST(a_pose_is_culled_where_it_is_and_not_where_it_rests)
{
    figure made;

    figure_open(&made);

    rig *rigged = rig_of(&made, &made.desc);
    rig_pose *pose = bent_pose(rigged, 0.5);
    view seen = {.camera = from_above.camera, .light = {.has_no_shadows = true}, .background = SKY};
    picture home = picture_of_pose(made.room, &seen, pose);

    pose->joints[0].position.x = 40;

    picture gone = picture_of_pose(made.room, &seen, pose);

    assert_int_equal(renderer_get_stats(made.room->painter).triangles, 0);
    picture_destroy(&gone);

    pose->root.position.z = 3e7;
    seen.camera.at = plus(seen.camera.at, (vec3){40, 0, 3e7});
    assert_alike(home, picture_of_pose(made.room, &seen, pose));

    rig_pose_destroy(pose);
    rig_destroy(rigged);
    figure_close(&made);
}

TEST(at_rest_or_without_skinning_a_rig_is_its_mesh)
{
    figure made;

    figure_open(&made);
    made.joints[1].rotation[2] = made.joints[1].rotation[3] = 1;
    made.joints[2].scale = (vec3){2, 3, 4};
    made.desc.bones = NULL;

    rig *rigged = rig_of(&made, &made.desc);
    rig_pose *resting = rig_pose_create(rigged, NULL), *bent = bent_pose(rigged, 1);
    prop plain = {made.mesh, made.materials, {.at = {0, 2, 0}}};
    view unskinned = from_above;

    unskinned.turned_off = TECHNIQUE_SKINNING;

    picture expected = picture_of_props(made.room, &from_above, &plain, 1);

    assert_alike(expected, picture_of_pose(made.room, &from_above, resting));
    assert_true(studio_has_run(made.room, "skinning"));

    expected = picture_of_props(made.room, &from_above, &plain, 1);
    assert_false(studio_has_run(made.room, "skinning"));
    assert_alike(expected, picture_of_pose(made.room, &unskinned, bent));
    assert_false(studio_has_run(made.room, "skinning"));

    rig_pose_destroy(resting);
    rig_pose_destroy(bent);
    rig_destroy(rigged);
    figure_close(&made);
}

static const transform *played(rig_pose *pose, double seconds, bool plays_once)
{
    assert_ok(rig_pose_play(pose, &(clip_moment){.seconds = seconds, .plays_once = plays_once}, NULL));
    return pose->joints;
}

TEST(clips_step_slide_turn_curve_loop_and_blend)
{
    static const float times[] = {1, 3}, places[] = {2, 0, 0, 6, 0, 0}, scales[] = {2, 2, 2, 0, 0, 0};
    static const float quarter_turn[] = {0, 0, 0, 1, 0, 0, -0.70710678F, -0.70710678F};
    static const float time_cubed[] = {9, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 9, 0, 0};
    const scree_track tracks[] = {{0, SCREE_TRACK_POSITION, SCREE_KEYS_LINEAR, 2, times, places},
                                  {1, SCREE_TRACK_ROTATION, SCREE_KEYS_LINEAR, 2, times, quarter_turn},
                                  {2, SCREE_TRACK_POSITION, SCREE_KEYS_CUBIC, 2, times, time_cubed},
                                  {3, SCREE_TRACK_SCALE, SCREE_KEYS_STEP, 2, times, scales}};
    figure made;

    figure_open(&made);
    made.desc.clips = &(scree_clip){"dance", 0, tracks, COUNT_OF(tracks)};
    made.desc.clip_count = 1;

    rig *rigged = rig_of(&made, &made.desc);
    rig_pose *pose = rig_pose_create(rigged, NULL);
    const transform *joints = played(pose, 1.5, false);

    assert_int_equal(rig_find_joint(rigged, "hip"), 2);
    assert_int_equal(rig_find_clip(rigged, "dance"), 0);
    assert_int_equal(rig_find_clip(rigged, "hip"), -1);
    assert_near(rig_clip_duration(rigged, 0), 3, 0);

    assert_near(joints[0].position.x, 3, 1e-12);
    assert_near(transform_direction(&joints[1], (vec3){1, 0, 0}).y, sin(acos(0) / 4), 1e-7);
    assert_near(joints[2].position.x, 1.5 * 1.5 * 1.5, 1e-12);
    assert_near(joints[3].scale.x, 2, 0);

    assert_near(played(pose, 0.5, false)->position.x, 2, 0);
    assert_near(played(pose, 32, false)->position.x, 4, 1e-12);
    assert_near(played(pose, -1, false)->position.x, 4, 1e-12);
    assert_near(played(pose, 32, true)->position.x, 6, 0);
    assert_near(transform_to_parent(&joints[3]).axes[0].x, 0, 1e-9);

    assert_ok(rig_pose_blend(pose, NULL, 0.25, NULL));
    assert_near(joints[0].position.x, 4.5, 1e-12);
    assert_near(joints[3].scale.x, 0.25, 1e-9);

    scree_error error = {0};

    rig_pose_play(pose, &(clip_moment){.clip = 1}, &error);
    assert_error(&error, SCREE_OUT_OF_RANGE);
    rig_pose_play(pose, &(clip_moment){.seconds = NAN}, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    rig_pose_blend(pose, NULL, 2, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    pose->joints[2].position.y = NAN;
    renderer_begin(made.room->painter, &from_above);
    draw_rig(made.room->painter, pose, NULL);
    renderer_end(made.room->painter, &error);
    assert_non_null(strstr(error.message, "joint 2"));

    rig_pose_destroy(pose);
    rig_destroy(rigged);
    figure_close(&made);
}

static void assert_rig_refused(const figure *made, const char *words)
{
    scree_error error = {0};

    assert_null(rig_create(made->room->painter, made->mesh, &made->desc, made->materials, &error));

    if (!strstr(error.message, words))
        fail_with("\"%s\" lacks \"%s\"", error.message, words);
}

/* Each fault is found before those that came earlier, so none needs mending. */
TEST(a_damaged_rig_is_refused_in_words)
{
    float times[] = {0, 1}, values[6] = {NAN};
    scree_track track = {.key_count = 2, .times = times, .values = values};
    figure made;

    figure_open(&made);
    made.desc.clips = &(scree_clip){.tracks = &track, .track_count = 1};
    made.desc.clip_count = 1;

    assert_rig_refused(&made, "track 0 of clip 0 has a value");
    times[1] = -1;
    assert_rig_refused(&made, "times that fall");
    track.joint = JOINTS;
    assert_rig_refused(&made, "a joint that the rig lacks");
    made.vertex_bones[9] = JOINTS;
    assert_rig_refused(&made, "vertex 2 has the bone 4");
    made.vertex_weights[4] = -1;
    assert_rig_refused(&made, "vertex 1 has a weight");
    memset(made.vertex_weights, 0, SCREE_VERTEX_BONES * sizeof(float));
    assert_rig_refused(&made, "weights of vertex 0 are zero");
    made.bones[1].joint = 7;
    assert_rig_refused(&made, "bone 1 has the joint 7");
    made.joints[3].scale.x = INFINITY;
    assert_rig_refused(&made, "joint 3 has");
    made.joints[2].parent = 2;
    assert_rig_refused(&made, "parent of joint 2");
    made.desc.joint_count = 0;
    assert_rig_refused(&made, "needs joints");

    figure_close(&made);
}

TEST(the_tests_above_leave_no_leak_and_no_message)
{
    studio_close(studio_shared(SIDE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_and_their_shadows_match_skinning_on_the_cpu),
        cmocka_unit_test(a_normal_map_turns_with_its_bone),
        cmocka_unit_test(a_pose_is_culled_where_it_is_and_not_where_it_rests),
        cmocka_unit_test(at_rest_or_without_skinning_a_rig_is_its_mesh),
        cmocka_unit_test(clips_step_slide_turn_curve_loop_and_blend),
        cmocka_unit_test(a_damaged_rig_is_refused_in_words),
        cmocka_unit_test(the_tests_above_leave_no_leak_and_no_message),
    };

    return RUN_TESTS(tests);
}
