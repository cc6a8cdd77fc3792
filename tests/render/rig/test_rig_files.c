/* The rigs among assimp's own test models, through the whole of each clip. */

#include "render/support/skinning.h"

#include <stdio.h>

#define ASSIMP_MODELS "/usr/share/assimp/models/"

enum {
    SIDE = 96,
    MOMENTS = 3,
    SKY = 0x102030FF,
};

static view view_of_box(scree_box box)
{
    vec3 back = scaled((vec3){0.4, 0.3, 1}, length_of(box_size(box)));

    return (view){
        .camera = {.at = plus(box_center(box), back), .forward = scaled(back, -1), .near = back.z / 100},
        .light = {.to_sun = {1, 2, 3}, .has_no_shadows = true},
        .background = SKY};
}

/* The camera stays where it sees the first moment. */
static void check_clip(studio *room, const scree_model_data *model, material_set *materials, rig_pose *pose,
                       uint32_t clip)
{
    picture first = {0};
    uint32_t moved = 0;
    view seen;

    for (int i = 0; i < MOMENTS; i++) {
        clip_moment moment = {.clip = clip, .seconds = rig_clip_duration(pose->rigged, clip) * i / MOMENTS};

        assert_ok(rig_pose_play(pose, &moment, NULL));

        prop on_cpu = {skin_on_cpu(room->context, model->mesh, model->rig, pose), materials, {.scale = 1}};

        if (i == 0)
            seen = view_of_box(box_around_mesh(on_cpu.mesh));

        picture skinned = picture_of_pose(room, &seen, pose),
                expected = picture_of_props(room, &seen, &on_cpu, 1);

        assert_in_range(picture_count(&skinned, SKY, 0), SIDE, SIDE * SIDE - 100);
        assert_in_range(picture_differences(&skinned, &expected, 4), 0, 12);
        scree_mesh_release(on_cpu.mesh);
        picture_destroy(&expected);

        if (i == 0) {
            first = skinned;
        } else {
            moved += picture_differences(&skinned, &first, 4);
            picture_destroy(&skinned);
        }
    }

    assert_that(moved > 100);
    picture_destroy(&first);
}

static void check_file(const char *path)
{
    FILE *file = fopen(path, "rb");

    if (!file) {
        skip();
        return;
    }

    (void)fclose(file);

    studio *room = studio_shared(SIDE);
    scree_error error = {0};
    scree_model *model = scree_model_read(room->context, &(scree_source){.path = path},
                                          &(scree_model_read_desc){.rig = true}, NULL, &error);
    material_set *materials = material_set_create(room->painter, &(material_desc){0}, 1, &error);
    scree_model_data data = {0};

    scree_model_get_data(model, &data, &error);

    rig *rigged = rig_create(room->painter, data.mesh, data.rig, materials, &error);
    rig_pose *pose = rig_pose_create(rigged, &error);

    assert_no_error(&error);
    check_clip(room, &data, materials, pose, 0);

    rig_pose_destroy(pose);
    rig_destroy(rigged);
    material_set_destroy(materials);
    scree_model_destroy(model);
}

TEST(a_pose_from_gltf_matches_skinning_on_the_cpu)
{
    check_file(ASSIMP_MODELS "glTF2/simple_skin/simple_skin.gltf");
}

TEST(a_pose_from_fbx_matches_skinning_on_the_cpu)
{
    check_file(ASSIMP_MODELS "FBX/animation_with_skeleton.fbx");
    check_file(ASSIMP_MODELS "FBX/huesitos.fbx");
}

TEST(the_tests_above_leave_no_leak_and_no_message)
{
    studio_close(studio_shared(SIDE));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pose_from_gltf_matches_skinning_on_the_cpu),
        cmocka_unit_test(a_pose_from_fbx_matches_skinning_on_the_cpu),
        cmocka_unit_test(the_tests_above_leave_no_leak_and_no_message),
    };

    return RUN_TESTS(tests);
}
