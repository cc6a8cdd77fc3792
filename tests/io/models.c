/* Reading models that are sound. */

#include "io/support/models.h"

#include "core/random.h"
#include "support/fracture/breaking.h"

#include <stdio.h>

static const mesh_survey *assert_closed_with_volume(test_path path, double volume)
{
    const mesh_survey *survey = &model_at(path)->survey;

    assert_int_equal(survey->open_edges, 0);
    assert_near(survey->volume, volume, 1e-6 * volume);
    return survey;
}

TEST(every_format_gives_the_same_solid)
{
    const char *const conversions[][2] = {{"stlb", "binary.STL"}, {"plyb", "binary.Ply"},
                                          {"fbx", "binary.FBX"},  {"fbxa", "text.fbx"},
                                          {"glb2", "binary.GLB"}, {"gltf2", "text.gltf"}};
    test_path obj = scratch_text("four.obj", tetrahedron_obj);

    assert_int_equal(assert_closed_with_volume(obj, 1)->data.vertex_count, 12);
    assert_closed_with_volume(scratch_text("four.stl", tetrahedron_stl), 1);
    assert_closed_with_volume(scratch_text("four.ply", tetrahedron_ply), 1);
    assert_closed_with_volume(scratch_text("no extension", tetrahedron_ply), 1);

    for (size_t i = 0; i < COUNT_OF(conversions); i++) {
        const mesh_survey *survey =
            assert_closed_with_volume(convert_model(obj.text, conversions[i][0], conversions[i][1]), 1);

        assert_same_place(plus(survey->data.origin, survey->bounds.max), ((vec3){1, 2, 3}), 0);
    }
}

TEST(an_obj_may_be_spelt_in_many_ways)
{
    test_path path =
        scratch_text("odd.obj", "# four faces\nf 1 3 2\n  v .0 -.0 +0 1\n\tv 1e0 0 0 # right\nv 0 2. \\\n0\n"
                                "v 0 0 3.00000000000000000000000000000001\ng\ns off\n"
                                "f -4 -3 -1\nvn nan nan nan\nf 1//1 4//1 3//1\nf 2// 3// 4//\nl 1 2\np 1\n");
    const mesh_survey *survey = assert_closed_with_volume(path, 1);

    assert_same_place(mesh_normal(&survey->data, survey->data.indices[6]), ((vec3){-1, 0, 0}), 1e-6);
    assert_int_equal(warning_count(&model_at(path)->report, "points and lines"), 2);
}

TEST(an_obj_may_color_only_some_vertices)
{
    const read_model *read =
        model_at(scratch_edited("some.obj", tetrahedron_obj, "v 0 0 0", "v 0 0 0 1 0 0"));

    assert_memory_equal(read->survey.data.colors, ((uint8_t[]){255, 0, 0, 255, 255, 255, 255, 255}), 8);

    read = model_at(scratch_edited("some.obj", tetrahedron_obj, "v 1 0 0", "v 1 0 0 1 0 0"));
    assert_int_equal(warning_count(&read->report, "a colour is left out"), 1);
}

TEST(a_concave_polygon_keeps_its_area)
{
    test_path path =
        scratch_text("l.obj", "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n");

    assert_near(model_at(path)->survey.area, 3, 1e-6);
}

/* One face, like a bar chart, turned out of the planes of the axes. */
static test_path write_skyline(const uint32_t *heights, uint32_t count)
{
    scree_vec2 corners[64] = {{count, 0}, {0, 0}};
    uint32_t corner_count = 2;
    char text[8192];
    size_t size = 0;

    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || heights[i] != heights[i - 1])
            corners[corner_count++] = (scree_vec2){i, heights[i]};

        corners[corner_count++] = (scree_vec2){i + 1, heights[i]};
    }

    for (uint32_t i = 0; i < corner_count; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "v %g %g %g\n", 0.6 * corners[i].x,
                                 corners[i].y, 0.8 * corners[i].x);

    size += (size_t)snprintf(text + size, sizeof text - size, "f");

    for (uint32_t i = 0; i < corner_count; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, " %u", i + 1);

    return scratch_file("skyline.obj", text, size);
}

TEST(a_concave_polygon_with_corners_in_line_keeps_its_area)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        random_stream random = {seed};
        uint32_t heights[12];
        double area = 0;

        for (size_t i = 0; i < COUNT_OF(heights); i++) {
            heights[i] = 1 + random_below(&random, 4);
            area += heights[i];
        }

        assert_near(model_at(write_skyline(heights, COUNT_OF(heights)))->survey.area, area, 1e-4);
    }
}

TEST(a_polygon_may_be_a_dart_or_have_a_bridge_to_a_hole)
{
    const char *dart = "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n";
    const char *frame = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\n"
                        "f 1 2 3 4 1 5 6 7 8 5\n";

    assert_near(model_at(scratch_text("dart.obj", dart))->survey.area, 4, 1e-6);
    assert_near(model_at(scratch_text("frame.obj", frame))->survey.area, 8, 1e-6);
}

TEST(a_binary_ply_may_be_big_endian_with_any_types_in_any_order)
{
    const char ply[] = "ply\r\nformat binary_big_endian 1.0\r\nelement face 1\r\n"
                       "property list uint8 uint16 vertex_indices\r\nelement vertex 3\r\n"
                       "property char z\r\nproperty short x\r\nproperty float y\r\nend_header\r\n"
                       "\3\0\0\0\1\0\2"
                       "\n\0\0\0\0\0\0"
                       "\n\xFF\xFD\0\0\0\0"
                       "\n\0\0\x40\0\0\0";
    const mesh_survey *survey = &model_at(scratch_file("big.ply", ply, sizeof ply - 1))->survey;

    assert_same_place(world_corner(&survey->data, 0, 1), ((vec3){-3, 0, 10}), 0);
    assert_same_place(world_corner(&survey->data, 0, 2), ((vec3){0, 2, 10}), 0);
}

TEST(a_binary_stl_may_begin_as_text_does)
{
    size_t size;
    char *stl = test_read_file(
        convert_model(scratch_text("s.obj", tetrahedron_obj).text, "stlb", "s.stl").text, &size);

    (void)snprintf(stl, 80, "solid four");
    assert_closed_with_volume(scratch_file("s.stl", stl, size), 1);
    free(stl);
}

TEST(nodes_place_their_instances_and_a_mirror_keeps_the_outside_out)
{
    const char *nodes = "{'translation': [10, 0, 0], 'children': [1, 2]}, {'mesh': 0},"
                        "{'mesh': 0, 'translation': [-1, 0, 0], 'scale': [-2, 1, 1]}";
    const mesh_survey *survey = assert_closed_with_volume(write_tetrahedron_gltf("two.gltf", nodes, 0), 3);

    assert_int_equal(survey->lumps, 2);
    assert_near(survey->data.origin.x + survey->bounds.min.x, 7, 0);
    assert_same_place(mesh_normal(&survey->data, 0), ((vec3){-0.6, -0.8, 0}), 1e-6);
    assert_same_place(mesh_normal(&survey->data, 4), unit((vec3){0.3, -0.8, 0}), 1e-6);
}

TEST(a_model_far_from_the_origin_keeps_its_detail)
{
    const char *vertices = "5000000.01 0 0\n5000000.02 0 0\n5000000.01 0.02 0\n5000000.01 0 0.03\n";
    const char *obj = "v 5000000.01 0 0\nv 5000000.02 0 0\nv 5000000.01 0.02 0\nv 5000000.01 0 0.03\n";
    char ply[512];

    (void)snprintf(
        ply, sizeof ply,
        "ply\nformat ascii 1.0\nelement vertex 4\nproperty double x\nproperty double y\nproperty double z\n"
        "element face 4\nproperty list uchar int vertex_index\nend_header\n%s%s",
        vertices, strstr(tetrahedron_ply, "3 0 2 1"));

    const test_path paths[] = {
        scratch_edited("far.obj", tetrahedron_obj, "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n", obj),
        scratch_text("far.ply", ply),
        write_tetrahedron_gltf("far.gltf",
                               "{'translation': [5000000, 0, 0], 'children': [1]},"
                               "{'mesh': 0, 'translation': [0.01, 0, 0], 'scale': [0.01, 0.01, 0.01]}",
                               0),
    };

    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const mesh_survey *survey = assert_closed_with_volume(paths[i], 1e-6);

        assert_near(survey->data.origin.x + survey->bounds.min.x, 5000000.01, 1e-8);
    }
}

TEST(materials_and_colors_are_kept)
{
    const scree_model_material *leaf =
        model_at(write_tetrahedron_gltf("m.gltf", "{'mesh': 0}", 0))->data.materials[0];

    assert_string_equal(leaf->name, "leaf");
    assert_memory_equal(leaf->color, ((float[]){0.5F, 0.25F, 1, 0.75F}), sizeof leaf->color);
    assert_true(leaf->metallic == 0.125F && leaf->roughness == 1 && leaf->double_sided);
    assert_true(leaf->alpha_mode == SCREE_ALPHA_MASK && leaf->alpha_cutoff == 0.25F);

    assert_memory_equal(model_at(scratch_text("m.ply", tetrahedron_ply))->survey.data.colors,
                        ((uint8_t[]){10, 20, 30, 255}), 4);

    const read_model *crate = model_at(write_crate());
    const scree_model_material *wood = crate->data.materials[0], *glass = crate->data.materials[1];

    assert_int_equal(crate->report.warning_count, 0);
    assert_int_equal(crate->data.material_count, 2);
    assert_string_equal(wood->name, "painted wood");
    assert_near(wood->color[0], 1, 0);
    assert_string_equal(wood->textures[SCREE_TEXTURE_COLOR]->extension, ".png");
    assert_near(glass->color[1], 0.214, 0.001);
    assert_true(glass->alpha_mode == SCREE_ALPHA_BLEND && glass->color[3] == 0.25F);
    assert_true(crate->survey.data.materials[0] == 0 && crate->survey.data.materials[11] == 1);
}

TEST(a_missing_texture_or_library_is_a_warning)
{
    test_path crate = write_crate();

    scratch_text("grain.png", "a secret");
    assert_int_equal(warning_count(&model_at(crate)->report, "grain.png` is not an image"), 1);

    assert_int_equal(remove(scratch_path("grain.png").text), 0);
    assert_int_equal(warning_count(&model_at(crate)->report, "grain.png` is missing"), 1);
    assert_null(model_at(crate)->data.materials[0]->textures[SCREE_TEXTURE_COLOR]);

    assert_int_equal(remove(scratch_path("crate looks.mtl").text), 0);
    assert_int_equal(warning_count(&model_at(crate)->report, "`crate looks.mtl` is missing"), 1);
    assert_closed_with_volume(crate, 1);
}

TEST(a_faulty_library_costs_only_its_faulty_lines)
{
    test_path crate = write_crate();

    scratch_text("crate looks.mtl",
                 "Kd 1 1 1\nmap_Kd early.png\nnewmtl painted wood\nKd red\nmap_Ks shine.png\n"
                 "  MAP_KD -s 2 2 1 -clamp on grain.png\nnewmtl glass\nKd 1\nmap_Kd\n");

    const read_model *read = model_at(crate);
    const scree_texture *grain = read->data.materials[0]->textures[SCREE_TEXTURE_COLOR];

    assert_true(grain && grain->clamp_u);
    assert_near(read->data.materials[1]->color[2], 1, 0);
    assert_int_equal(warning_count(&read->report, "line 4 of `crate looks.mtl`"), 1);
    assert_int_equal(warning_count(&read->report, "line 6 of `crate looks.mtl` scales"), 1);
    assert_int_equal(warning_count(&read->report, "`map_Ks` is left out"), 1);

    scratch_text("crate looks.mtl", "");
    assert_int_equal(warning_count(&model_at(crate)->report, "holds no materials"), 1);
}

static void assert_area(const char *path, const expected_row *row)
{
    test_path copy;

    (void)snprintf(copy.text, sizeof copy.text, "%s", path);
    assert_near(model_at(copy)->survey.area, row->last, 1e-6 * row->last);
}

TEST(the_public_models_have_their_area)
{
    for_each_expected("models", assert_area);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_solid),
        cmocka_unit_test(an_obj_may_be_spelt_in_many_ways),
        cmocka_unit_test(an_obj_may_color_only_some_vertices),
        cmocka_unit_test(a_concave_polygon_keeps_its_area),
        cmocka_unit_test(a_concave_polygon_with_corners_in_line_keeps_its_area),
        cmocka_unit_test(a_polygon_may_be_a_dart_or_have_a_bridge_to_a_hole),
        cmocka_unit_test(a_binary_ply_may_be_big_endian_with_any_types_in_any_order),
        cmocka_unit_test(a_binary_stl_may_begin_as_text_does),
        cmocka_unit_test(nodes_place_their_instances_and_a_mirror_keeps_the_outside_out),
        cmocka_unit_test(a_model_far_from_the_origin_keeps_its_detail),
        cmocka_unit_test(materials_and_colors_are_kept),
        cmocka_unit_test(a_missing_texture_or_library_is_a_warning),
        cmocka_unit_test(a_faulty_library_costs_only_its_faulty_lines),
        cmocka_unit_test(the_public_models_have_their_area),
    };

    return RUN_TESTS(tests);
}
