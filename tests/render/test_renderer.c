/* The renderer as an app drives it: frames, sizes, figures and mistakes. */

#include "render/support/studio.h"
#include "support/fracture/shapes.h"

#include <string.h>

#define BACKGROUND 0x204060FFu
#define PANEL 0xF08010FFu

static const view box_view = {.camera = {.at = {2.5, 2, 3.5}, .forward = {-2.5, -2, -3.5}},
                              .background = BACKGROUND};

/* A studio with a box to draw. */
typedef struct still_life {
    studio *room;
    material_set *materials;
    scree_mesh *box;
} still_life;

static still_life open_still_life(uint32_t width, uint32_t height)
{
    studio *room = studio_open(width, height, 0);

    return (still_life){room,
                        material_set_create(room->painter, &(material_desc){.color = 0xC04030FF}, 1, NULL),
                        mesh_of_shape(room->context, shape_box((vec3){-1, -1, -1}, (vec3){1, 1, 1}))};
}

static void close_still_life(still_life *scene)
{
    scree_mesh_release(scene->box);
    material_set_destroy(scene->materials);
    studio_close(scene->room);
}

static void begin_still_life(const still_life *scene, const view *seen)
{
    renderer *painter = scene->room->painter;

    renderer_begin(painter, seen);
    draw_mesh(painter, scene->box, scene->materials, NULL);
    draw_line(painter, (vec3){-2, -1, 1}, (vec3){2, -1, 1}, NULL);
    draw_panel(painter, &(panel_style){.x = 2, .y = 2, .width = 6, .height = 4, .color = PANEL});
    draw_text(painter, "scree", &(text_style){.x = 10});
}

static picture take_still_life(const still_life *scene, const view *seen)
{
    begin_still_life(scene, seen);
    return studio_take(scene->room);
}

static void assert_takes(const still_life *scene, const picture *expected)
{
    picture taken = take_still_life(scene, &box_view);

    assert_int_equal(picture_differences(&taken, expected, 0), 0);
    picture_destroy(&taken);
}

TEST(a_frame_shows_a_lit_mesh_under_its_overlay_and_counts_its_work)
{
    still_life scene = open_still_life(128, 72);
    picture taken = take_still_life(&scene, &box_view);
    uint32_t top = picture_at(&taken, 64, 22), side = picture_at(&taken, 54, 42);

    picture_show(&taken, "still_life");
    assert_int_equal(picture_at(&taken, 127, 71), BACKGROUND);
    assert_true(top >> 24 > (top >> 8 & 255) + 40 && color_distance(top, side) > 10);
    assert_int_equal(picture_count(&taken, PANEL, 1), 6 * 4);
    assert_true(picture_count(&taken, 0xFFFFFFFF, 40) > 20);

    renderer_stats stats = renderer_get_stats(scene.room->painter);
    assert_int_equal(stats.triangles, 12);
    assert_int_equal(stats.world_draw_calls, 1);
    assert_true(stats.draw_calls >= 3 && stats.pass_count >= 3 && stats.uploaded_bytes > 0);
    assert_true(stats.used_bytes > 0 && stats.used_bytes <= stats.allocated_bytes && stats.device_name[0]);

    assert_takes(&scene, &taken);
    assert_int_equal(renderer_get_stats(scene.room->painter).uploaded_bytes, 0);

    view coarse_view = box_view;
    coarse_view.resolution = 0.5;

    picture coarse = take_still_life(&scene, &coarse_view);
    assert_int_equal(picture_count(&coarse, PANEL, 1), 6 * 4);
    assert_in_range(color_distance(picture_at(&coarse, 64, 22), top), 0, 4);
    assert_in_range(picture_differences(&coarse, &taken, 8), 20, 128 * 72 / 10);

    picture_destroy(&coarse);
    picture_destroy(&taken);
    close_still_life(&scene);
}

TEST(resizing_and_minimising_leave_no_trace_in_the_picture_or_in_memory)
{
    const uint32_t sizes[][2] = {{33, 57}, {0, 0}, {1, 1}, {64, 0}, {80, 20}, {48, 27}};
    const view unshadowed = {.camera = box_view.camera, .light.has_no_shadows = true};
    still_life scene = open_still_life(48, 27);
    renderer *painter = scene.room->painter;
    picture first = take_still_life(&scene, &box_view);
    uint64_t gpu_bytes = 0, host_bytes = 0;

    for (int round = 0; round < 10; round++) {
        for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
            studio_resize(scene.room, sizes[i][0], sizes[i][1]);
            begin_still_life(&scene, &unshadowed);
            studio_end(scene.room);
            assert_int_equal(renderer_get_stats(painter).draw_calls > 0, sizes[i][1] > 0);
        }

        /* Waiting for a few frames lets all that was retired be freed, however slow the GPU is. */
        for (int i = 0; i < 3; i++) {
            picture taken = take_still_life(&scene, &unshadowed);
            picture_destroy(&taken);
        }

        if (round == 2) {
            gpu_bytes = renderer_get_stats(painter).used_bytes;
            host_bytes = scene.room->allocator.live_bytes;
        }
    }

    assert_int_equal(renderer_get_stats(painter).used_bytes, gpu_bytes);
    assert_in_range(scene.room->allocator.live_bytes, 0, host_bytes + 4096);
    assert_takes(&scene, &first);
    picture_destroy(&first);
    close_still_life(&scene);
}

static void assert_frame_fails(renderer *painter, scree_status code, const char *words)
{
    scree_error error = {0};

    assert_int_equal(renderer_end(painter, &error), code);

    if (!strstr(error.message, words))
        fail_with("\"%s\" lacks \"%s\"", error.message, words);
}

static void make_mistakes_in_order(renderer *painter)
{
    assert_frame_fails(painter, SCREE_BAD_STATE, "not begun");

    draw_dot(painter, (vec3){0}, NULL);
    renderer_begin(painter, &box_view);
    assert_frame_fails(painter, SCREE_BAD_STATE, "draw_dot");

    renderer_begin(painter, &box_view);
    renderer_begin(painter, &box_view);
    assert_frame_fails(painter, SCREE_BAD_STATE, "before the last");

    renderer_begin(painter, &box_view);
    assert_int_equal(renderer_end_and_read(painter, NULL, NULL), SCREE_INVALID_ARGUMENT);
}

static void make_mistakes_in_arguments(const still_life *scene)
{
    renderer *painter = scene->room->painter;

    begin_still_life(scene, NULL);
    assert_frame_fails(painter, SCREE_INVALID_ARGUMENT, "NULL");
    begin_still_life(scene, &(view){.camera.at.x = NAN});
    assert_frame_fails(painter, SCREE_INVALID_ARGUMENT, "camera");
    begin_still_life(scene, &(view){.resolution = 2});
    assert_frame_fails(painter, SCREE_INVALID_ARGUMENT, "resolution");
    begin_still_life(scene, &(view){.time = INFINITY});
    assert_frame_fails(painter, SCREE_INVALID_ARGUMENT, "time");

    begin_still_life(scene, &box_view);
    draw_mesh(painter, scene->box, scene->materials, &(draw_style){.rotation = {0, NAN}});
    draw_text(painter, NULL, NULL);
    assert_frame_fails(painter, SCREE_INVALID_ARGUMENT, "draw_mesh");

    begin_still_life(scene, &box_view);
    draw_mesh(painter, scene->box, scene->materials, &(draw_style){.scale = -1});
    assert_frame_fails(painter, SCREE_INVALID_ARGUMENT, "scale");

    begin_still_life(scene, &box_view);
    draw_world(painter, NULL, NULL);
    assert_frame_fails(painter, SCREE_INVALID_ARGUMENT, "draw_world");

    begin_still_life(scene, &box_view);
    draw_text(painter, "x", &(text_style){.size = NAN});
    assert_frame_fails(painter, SCREE_INVALID_ARGUMENT, "draw_text");

    renderer_resize(painter, UINT32_MAX, 16);
    begin_still_life(scene, &box_view);
    assert_frame_fails(painter, SCREE_OUT_OF_RANGE, "too large");
    renderer_resize(painter, scene->room->width, scene->room->height);
}

TEST(a_mistake_fails_its_own_frame_and_no_other)
{
    still_life scene = open_still_life(48, 27);

    /* The mesh is first drawn, and so uploaded, in a frame that fails. */
    make_mistakes_in_arguments(&scene);
    picture first = take_still_life(&scene, &box_view);
    assert_true(picture_at(&first, 24, 20) >> 24 > 60);

    make_mistakes_in_order(scene.room->painter);
    make_mistakes_in_arguments(&scene);
    assert_takes(&scene, &first);
    picture_destroy(&first);

    /* A renderer may be destroyed with a frame still open. */
    begin_still_life(&scene, &box_view);
    close_still_life(&scene);
}

TEST(a_renderer_that_cannot_be_made_says_why_and_leaks_nothing)
{
    test_allocator allocator = {0};
    scree_context_desc counted = test_allocator_desc(&allocator, 1);
    scree_context *context = scree_context_create(SCREE_API_VERSION, &counted, NULL);
    scree_error error = {0};

    assert_null(renderer_create(NULL, &(renderer_desc){0}, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(renderer_create(context, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(renderer_create(context, &(renderer_desc){.surface = &(surface_source){0}}, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(renderer_create(context, &(renderer_desc){.width = 16, .height = 1000000}, &error));
    assert_error(&error, SCREE_OUT_OF_RANGE);

    renderer_begin(NULL, &box_view);
    draw_text(NULL, "nobody", NULL);
    assert_int_equal(renderer_end(NULL, NULL), SCREE_INVALID_ARGUMENT);
    assert_int_equal(renderer_destroy(NULL), 0);

    scree_context_destroy(context);
    assert_nothing_leaked(&allocator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_shows_a_lit_mesh_under_its_overlay_and_counts_its_work),
        cmocka_unit_test(resizing_and_minimising_leave_no_trace_in_the_picture_or_in_memory),
        cmocka_unit_test(a_mistake_fails_its_own_frame_and_no_other),
        cmocka_unit_test(a_renderer_that_cannot_be_made_says_why_and_leaks_nothing),
    };

    return RUN_TESTS(tests);
}
