/* Terrains in files: height maps, regions, exports and saves, and all of it short of memory. */

#include "support/terrain/terrains.h"
#include "io/support/images.h"
#include "io/support/models.h"
#include "io/support/volumes.h"

#define TILTED "space directions: (0,2,0) (1,0,0) (0,0.5,3)\nspace origin: (100,200,300)\n"

static const scree_terrain_read_desc at_zero = {.has_iso = true};

static uint32_t ramp(int x, int y)
{
    uint32_t level = (uint32_t)(20 + x + 3 * y);

    return level * 0x01010100 | 0xFF;
}

/* In the file's space, whose frame only scales. */
static double height_at(const read_terrain *read, double x, double z)
{
    const vec3 *axes = read->report.frame.axes;
    scree_ray down = {.from = {x / axes[0].x, 1e5, z / axes[2].z}, .direction = {0, -1, 0}};
    scree_hit hit = hit_of(read->world, down);

    assert_true(hit.is_found);
    return hit.point.y * axes[1].y;
}

TEST(a_pixels_value_is_its_height)
{
    const png_kind kinds[] = {
        {PNG_COLOR_TYPE_GRAY, 8, false, false}, {PNG_COLOR_TYPE_GRAY, 16, true, false}, PLAIN_PNG};

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        test_path path = write_image("ramp.png", 20, 12, ramp, kinds[i]);
        double unit = kinds[i].bit_depth == 16 ? 257 : 1;
        const read_terrain *read = terrain_from((scree_source){.path = path.text}, NULL);

        assert_near(height_at(read, 10, 4) / unit, 42, 0.02);
        assert_that(read->skin.triangle_count < 50000);

        read =
            terrain_from((scree_source){.path = path.text},
                         &(scree_terrain_read_desc){.spacing = 30, .height_scale = 2 / unit, .cubic = true});
        assert_near(height_at(read, 150, 240), 98, 0.3);
        assert_near(read->report.frame.axes[1].y, 1, 0);
    }
}

TEST(the_public_height_map_keeps_its_metres)
{
    test_path path = test_data_path("volumes/vtk-data/st_helens_16bit.png");
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint16_t *heights = test_allocate((size_t)327 * 467, sizeof *heights);

    assert_true(png_image_begin_read_from_file(&image, path.text) && image.format == PNG_FORMAT_LINEAR_Y);
    assert_true(png_image_finish_read(&image, NULL, heights, 0, NULL));

    const read_terrain *read =
        terrain_from((scree_source){.path = path.text}, &(scree_terrain_read_desc){.spacing = 30});

    for (int i = 10; i < 320; i += 17)
        assert_near(height_at(read, 30 * i, 30 * (i + 70)), heights[i + 327 * (i + 70)], 0.5);

    free(heights);
}

TEST(a_region_crops_a_file_or_a_save)
{
    test_path ball = write_ball("ball.nrrd", ""), save = scratch_path("ball.scree");
    const read_terrain *read = terrain_from((scree_source){.path = ball.text}, &at_zero);
    double whole = read->skin.volume;
    scree_error error = {0};

    assert_ok(scree_world_write(shared_context(), read->world, save.text, NULL, NULL, NULL));

    for (int i = 0; i < 2; i++) {
        scree_source source = {.path = i ? save.text : ball.text};

        read = terrain_from(source, &(scree_terrain_read_desc){.has_iso = true, .origin = {11, 0, 0}});
        assert_near(read->skin.volume / whole, 0.5, 0.02);
        assert_box_near(read->bounds, (vec3){11, 2, 2}, (vec3){20, 20, 20}, 0.1);

        read = terrain_from(source, &(scree_terrain_read_desc){.has_iso = true, .size = {30, 11, 11}});
        assert_near(read->skin.volume / whole, 0.25, 0.02);

        assert_null(scree_terrain_read(shared_context(), &source,
                                       &(scree_terrain_read_desc){.origin = {0, 50, 0}}, NULL, &error));
        assert_error(&error, SCREE_OUT_OF_RANGE);
    }
}

TEST(exports_are_closed_and_face_outward_in_a_mirroring_frame)
{
    const read_terrain *read =
        terrain_from((scree_source){.path = write_ball("ball.nrrd", TILTED).text}, &at_zero);
    const char *const names[] = {"out.obj", "out.glb", "out.stl"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_ok(scree_world_write(shared_context(), read->world, scratch_path(names[i]).text,
                                    &(scree_world_write_desc){.frame = &read->report.frame}, NULL, NULL));

        const read_model *model = model_at(scratch_path(names[i]));
        const scree_mesh_data *mesh = &model->survey.data;

        assert_int_equal(model->survey.open_edges + model->survey.branching_edges, 0);
        assert_near(model->survey.volume / (6 * BALL_VOLUME), 1, 0.01);
        assert_box_near(bounds_of_mesh(model->data.mesh), read->bounds.min, read->bounds.max, 1e-3);

        for (uint32_t k = 0; mesh->normals && k < mesh->triangle_count; k++)
            assert_that(
                dot(mesh_normal(mesh, mesh->indices[3 * (size_t)k]), unit(mesh_area_vector(mesh, k))) > 0);
    }
}

TEST(a_save_keeps_its_frame_beside_it)
{
    test_path save = scratch_path("placed.scree");
    scree_source source = {.path = save.text};
    const read_terrain *read =
        terrain_from((scree_source){.path = write_ball("ball.nrrd", TILTED).text}, &at_zero);
    read_terrain first = *read;

    assert_ok(scree_world_write(shared_context(), read->world, save.text,
                                &(scree_world_write_desc){.frame = &first.report.frame}, NULL, NULL));
    read = terrain_from(source, NULL);
    assert_int_equal(read->hash, first.hash);
    assert_int_equal(read->skin.hash, first.skin.hash);

    assert_ok(scree_world_write(shared_context(), read->world, save.text, NULL, NULL, NULL));
    assert_box_near(terrain_from(source, NULL)->bounds, (vec3){2, 2, 2}, (vec3){20, 20, 20}, 0.01);

    scratch_text("placed.scree.frame", "scree frame 0\n");
    assert_int_equal(warning_count(&terrain_from(source, NULL)->report, "of another save"), 1);
}

TEST(an_endless_terrain_is_written_as_far_as_it_is_loaded)
{
    scree_world *terrain = new_terrain(NULL);
    scree_report report;
    scree_error error = {0};

    set_viewer(terrain, 0, (scree_viewer){.radius = 20});
    settle_terrain(terrain);
    assert_ok(
        scree_world_write(shared_context(), terrain, scratch_path("part.stl").text, NULL, &report, NULL));
    assert_int_equal(warning_count(&report, "not loaded whole"), 1);
    assert_int_equal(model_at(scratch_path("part.stl"))->survey.data.triangle_count,
                     survey_world(terrain, NULL).triangle_count);

    scree_world_write(shared_context(), terrain, scratch_path("part.svg").text, NULL, NULL, &error);
    assert_error(&error, SCREE_UNSUPPORTED);

    test_path save = write_map(terrain, "endless.scree");
    scree_terrain_read_desc region = {.origin = {-16, -64, -16}, .size = {32, 128, 32}};

    assert_that(terrain_from((scree_source){.path = save.text}, &region)->skin.volume > 0);
    scree_world_destroy(terrain);
}

static scree_status try_converting(scree_context *context, const char *path, scree_error *error)
{
    scree_report report;
    scree_world *terrain =
        scree_terrain_read(context, &(scree_source){.path = path},
                           &(scree_terrain_read_desc){.cubic = true, .size = {9, 30, 9}}, &report, error);
    scree_world_write_desc desc = {.frame = &report.frame};
    scree_status status = terrain ? scree_world_update(terrain, error) : SCREE_OUT_OF_MEMORY;

    for (int i = 0; i < 2 && status == SCREE_OK; i++)
        status = scree_world_write(context, terrain, scratch_path(i ? "o.glb" : "o.scree").text, &desc, NULL,
                                   error);

    scree_world_destroy(terrain);
    return status;
}

TEST(failed_allocations_leak_nothing)
{
    file_bytes file;

    open_vox(&file);
    put_vox_model(&file, (uint32_t[]){1, 1, 1}, (const uint8_t[][4]){{0, 0, 0, 7}}, 1);
    close_vox(&file);
    fail_each_allocation(try_converting, scratch_file("one.vox", file.bytes, file.size).text);
    fail_each_allocation(try_converting, write_image("ramp.png", 8, 8, ramp, PLAIN_PNG).text);
    fail_each_allocation(try_converting, write_ball("ball.nrrd", "spacings: 1 1 1.3\n").text);
    fail_each_allocation(try_converting, scratch_path("o.scree").text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixels_value_is_its_height),
        cmocka_unit_test(the_public_height_map_keeps_its_metres),
        cmocka_unit_test(a_region_crops_a_file_or_a_save),
        cmocka_unit_test(exports_are_closed_and_face_outward_in_a_mirroring_frame),
        cmocka_unit_test(a_save_keeps_its_frame_beside_it),
        cmocka_unit_test(an_endless_terrain_is_written_as_far_as_it_is_loaded),
        cmocka_unit_test(failed_allocations_leak_nothing),
    };

    return RUN_TESTS(tests);
}
