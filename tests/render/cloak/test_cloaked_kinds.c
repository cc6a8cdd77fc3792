/* Cloaks on all that is not a plain mesh: rigs, instances, worlds and cut-outs. Each is red, on grey. */

#include "render/support/props.h"

#include <scree/scree.h>

#include <stdlib.h>

#define BACKGROUND 0x404040FFU

enum {
    SIDE = 48
};

typedef void thing_drawer(const void *thing, const draw_style *style);

static studio *room;
static scree_mesh *ball;
static material_set *red;

static picture picture_with_cloak(thing_drawer *draw, const void *thing, float cloak)
{
    view seen = view_of_card();

    seen.camera = (view_camera){.at = {0, 0, 5}, .field_of_view = 0.6};
    seen.background = BACKGROUND;
    seen.turned_off = TECHNIQUE_BLOOM;

    renderer_begin(room->painter, &seen);
    draw(thing, &(draw_style){.cloak = cloak});
    return studio_take(room);
}

static uint32_t red_with_cloak(thing_drawer *draw, const void *thing, float cloak)
{
    picture taken = picture_with_cloak(draw, thing, cloak);
    uint32_t count = 0;

    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t color = picture_at(&taken, i % SIDE, i / SIDE);

        count += color >> 24 > (color >> 16 & 255) + 40;
    }

    picture_destroy(&taken);
    return count;
}

static void assert_it_fades(thing_drawer *draw, const void *thing)
{
    double whole = red_with_cloak(draw, thing, 0);

    assert_that(whole > 200);
    assert_near(red_with_cloak(draw, thing, 0.001f), whole, 3);
    assert_near(red_with_cloak(draw, thing, 0.5f) / whole, 0.5, 0.2);
    assert_int_equal(red_with_cloak(draw, thing, 1), 0);
    assert_true(studio_has_run(room, "cloak shells"));
}

static void draw_pose(const void *pose, const draw_style *style)
{
    draw_rig(room->painter, pose, style);
}

/* At rest it is out of view. */
TEST(a_rig_is_cloaked_where_it_is_posed)
{
    test_shape shape = shape_sphere(1, 12);
    scree_mesh_data data;

    shape.origin.x = 40;

    scree_mesh *mesh = mesh_of_shape(room->context, shape);

    assert_ok(scree_mesh_get_data(mesh, &data, NULL));

    uint16_t *bones = test_allocate(data.vertex_count, sizeof *bones);
    scree_rig desc = {
        .joints = &(scree_joint){.name = "body", .parent = -1}, .vertex_bones = bones, .joint_count = 1};
    rig *rigged = rig_create(room->painter, mesh, &desc, red, NULL);
    rig_pose *pose = rig_pose_create(rigged, NULL);

    pose->joints[0].position.x = -40;
    assert_it_fades(draw_pose, pose);

    rig_pose_destroy(pose);
    rig_destroy(rigged);
    scree_mesh_release(mesh);
    free(bones);
}

static void draw_pair(const void *pair, const draw_style *style)
{
    draw_instances(room->painter, ball, red, pair, 2, style);
}

TEST(instances_are_cloaked)
{
    assert_it_fades(draw_pair, (mesh_instance[]){{.at = {-0.9, 0, -2}}, {.at = {1.1, 0.3, -2}}});
}

static void draw_batches(const void *batches, const draw_style *style)
{
    draw_world(room->painter, batches, style);
}

/* Uses the world up. */
static void assert_world_fades(scree_world *world, scree_edit matter)
{
    scree_error error = {0};

    scree_world_edit(world, &matter, &error);
    scree_world_update(world, &error);

    world_batches *batches = world_batches_create(room->painter, world, red, &error);

    world_batches_update(batches, &error);
    assert_no_error(&error);
    assert_it_fades(draw_batches, batches);

    world_batches_destroy(batches);
    scree_world_destroy(world);
}

TEST(worlds_are_cloaked)
{
    scree_edit matter = {.op = SCREE_ADD, .shape = SCREE_SPHERE, .radius = 1.2};

    assert_world_fades(scree_map_create(room->context, NULL, NULL), matter);
    assert_world_fades(scree_level_create(room->context, NULL, NULL), matter);
}

static void draw_prop(const void *thing, const draw_style *style)
{
    const prop *card = thing;

    draw_mesh(room->painter, card->mesh, card->materials, style);
}

TEST(a_cloak_does_not_glow_in_the_holes_of_a_cut_out)
{
    /* A Targa file of a red pixel and a clear one. */
    static const uint8_t file[] = {[2] = 2, [12] = 2, 0, 1, 0, 32, 0x28, 0, 0, 0xC8, 0xFF, 0, 0, 0xC8, 0};
    scree_texture texture = {".tga", file, sizeof file, .clamp_u = true};
    scree_model_material model = {.color = {1, 1, 1, 1},
                                  .roughness = 1,
                                  .alpha_mode = SCREE_ALPHA_MASK,
                                  .alpha_cutoff = 0.5f,
                                  .textures = {&texture}};
    prop card = prop_of(room, shape_card(0, 1), (material_desc){.model = &model});
    picture taken = picture_with_cloak(draw_prop, &card, 0.5f);

    for (uint32_t y = 0; y < SIDE; y++)
        for (uint32_t x = SIDE / 2 + 1; x < SIDE; x++)
            assert_color(picture_at(&taken, x, y), BACKGROUND, 0);

    assert_it_fades(draw_prop, &card);
    picture_destroy(&taken);
    props_destroy(&card, 1);
}

static int open_room(void **state)
{
    (void)state;
    room = studio_open(SIDE, SIDE, 0);
    assert_ok(renderer_set_quality(room->painter, QUALITY_MEDIUM, 1, NULL));
    ball = mesh_of_shape(room->context, shape_sphere(1, 12));
    red = material_set_create(room->painter, &(material_desc){.color = 0xC80000FF}, 1, NULL);
    return 0;
}

static int close_room(void **state)
{
    (void)state;
    material_set_destroy(red);
    scree_mesh_release(ball);
    studio_close(room);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rig_is_cloaked_where_it_is_posed),
        cmocka_unit_test(instances_are_cloaked),
        cmocka_unit_test(worlds_are_cloaked),
        cmocka_unit_test(a_cloak_does_not_glow_in_the_holes_of_a_cut_out),
    };

    return test_exit_status(cmocka_run_group_tests(tests, open_room, close_room));
}
