/* Writing pieces and solids, and reading back what was written. */

#include "io/support/models.h"
#include "support/fracture/breaking.h"

#include <cJSON.h>
#include <stdio.h>

enum {
    CELLS = 6
};

typedef struct broken_model {
    scree_model *model;
    scree_solid *solid;
    breakage broken;
    scree_model_write_desc desc;
} broken_model;

static broken_model break_model(test_path path)
{
    broken_model made = {
        scree_model_read(shared_context(), &(scree_source){.path = path.text}, NULL, NULL, NULL),
        .solid = NULL};
    scree_model_data data;

    assert_ok(scree_model_get_data(made.model, &data, NULL));
    made.solid = scree_solid_create(shared_context(), data.mesh, NULL, NULL);
    assert_ok(scree_solid_decompose(made.solid, NULL, NULL));
    made.broken = break_solid(made.solid, (scree_pattern_desc){.count = CELLS}, NULL);
    made.desc = (scree_model_write_desc){.materials = data.materials, .material_count = data.material_count};
    return made;
}

static void destroy_broken(broken_model made)
{
    finish_breakage(made.broken);
    scree_solid_destroy(made.solid);
    scree_model_destroy(made.model);
}

static scree_report last_report;

static test_path write_pieces(const broken_model *made, const char *name)
{
    test_path path = scratch_path(name);
    scree_error error = {0};

    scree_pieces_write(shared_context(), made->broken.pieces, made->broken.count, path.text, &made->desc,
                       &last_report, &error);
    assert_no_error(&error);
    return path;
}

static uint32_t count_in_file(test_path path, const char *words)
{
    char *text = test_read_file(path.text, NULL);
    uint32_t count = 0;

    for (const char *at = text; (at = strstr(at, words)); at++)
        count++;

    free(text);
    return count;
}

static test_path write_far_model(void)
{
    return scratch_edited("far.obj", tetrahedron_obj, "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n",
                          "v 1e8 0 0\nv 100000001 0 0\nv 1e8 2 0\nv 1e8 0 3\n");
}

TEST(exploded_pieces_read_back_closed_in_every_format)
{
    const char *const names[] = {"apart.obj", "apart.GLB", "apart.stl"};
    broken_model crate = break_model(write_crate());

    crate.desc.explode = 1;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const mesh_survey *survey = &model_at(write_pieces(&crate, names[i]))->survey;

        assert_int_equal(survey->lumps, CELLS);
        assert_int_equal(survey->open_edges + survey->branching_edges, 0);
        assert_near(survey->volume, 1, 1e-5);
        assert_same_place(plus(survey->data.origin, survey->center), ((vec3){0.5, 0.5, 0.5}), 1e-5);
    }

    destroy_broken(crate);
}

static void assert_crate_has_its_looks(const scree_model_data *data)
{
    size_t size;
    char *grain = test_read_file(scratch_path("grain.png").text, &size);
    const scree_texture *texture = data->materials[0]->textures[SCREE_TEXTURE_COLOR];

    assert_that(texture != NULL);
    assert_int_equal(texture->size, size);
    assert_memory_equal(texture->data, grain, size);
    assert_string_equal(data->materials[1]->name, "glass");
    assert_near(data->materials[1]->color[1], 0.214, 0.001);
    assert_near(data->materials[1]->color[3], 0.25, 0);
    free(grain);
}

/* On the crate's wooden faces the UV is the position's x and y. */
static void assert_wood_is_mapped(const scree_mesh_data *mesh)
{
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const float *uv = &mesh->uvs[2 * (size_t)mesh->indices[i]];
        vec3 at = world_corner(mesh, i / 3, i % 3);

        if (mesh->materials[i / 3] == 0) {
            assert_same_place(((vec3){uv[0], uv[1], at.z}), at, 1e-5);
            assert_same_place(mesh_normal(mesh, mesh->indices[i]), ((vec3){0, 0, 2 * at.z - 1}), 1e-5);
        }
    }
}

TEST(materials_textures_uvs_and_normals_read_back)
{
    const char *const names[] = {"my shards.obj", "shards.glb"};
    broken_model crate = break_model(write_crate());

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const read_model *copy = model_at(write_pieces(&crate, names[i]));

        assert_int_equal(copy->data.material_count, 3);

        assert_crate_has_its_looks(&copy->data);
        assert_wood_is_mapped(&copy->survey.data);
        assert_string_equal(copy->data.materials[2]->name, "inside");
    }

    assert_int_equal(count_scratch_files("my_shards_texture_0.png"), 1);
    destroy_broken(crate);
}

TEST(all_five_textures_read_back_with_their_strengths)
{
    static const char textures[] =
        "\"baseColorTexture\": {\"index\": 0}, \"metallicRoughnessTexture\": {\"index\": 0}},"
        "\"normalTexture\": {\"index\": 0, \"scale\": -2.5}, \"emissiveTexture\": {\"index\": 0},"
        "\"occlusionTexture\": {\"index\": 0, \"strength\": 0.25}}],"
        "\"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"grain.png\"}]";
    const float strengths[] = {0, 0, -2.5F, 0.25F, 0};
    const char *const names[] = {"mapped.glb", "mapped.scree"};
    char *plain = test_read_file(write_tetrahedron_gltf("plain.gltf", "{'mesh': 0}", 0).text, NULL);

    write_crate();

    broken_model mapped =
        break_model(scratch_edited("mapped.gltf", plain, "\"metallicFactor\": 0.125}}]", textures));

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const scree_model_material *material = model_at(write_pieces(&mapped, names[i]))->data.materials[0];

        for (size_t kind = 0; kind < COUNT_OF(strengths); kind++) {
            assert_that(material->textures[kind] != NULL);
            assert_near(material->textures[kind]->strength, strengths[kind], 0);
        }
    }

    destroy_broken(mapped);
    free(plain);
}

TEST(emission_reads_back_with_its_strength)
{
    static const char glowing[] =
        "\"metallicFactor\": 0.125}, \"emissiveFactor\": [1, 0.5, 0],"
        "\"extensions\": {\"KHR_materials_emissive_strength\": {\"emissiveStrength\": 12}}}]";
    const char *const names[] = {"glowing.glb", "glowing.scree"};
    char *plain = test_read_file(write_tetrahedron_gltf("plain.gltf", "{'mesh': 0}", 0).text, NULL);
    broken_model lamp =
        break_model(scratch_edited("glowing.gltf", plain, "\"metallicFactor\": 0.125}}]", glowing));

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const scree_model_material *material = model_at(write_pieces(&lamp, names[i]))->data.materials[0];

        assert_memory_equal(material->emissive, ((float[]){12, 6, 0}), sizeof material->emissive);
    }

    destroy_broken(lamp);
    free(plain);
}

TEST(vertex_colors_read_back)
{
    const char *const names[] = {"tint.obj", "tint.glb"};
    broken_model tinted = break_model(scratch_text("tint.ply", tetrahedron_ply));

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const scree_mesh_data *mesh = &model_at(write_pieces(&tinted, names[i]))->survey.data;
        uint32_t corners = 0;

        for (uint32_t k = 0; k < 3 * mesh->triangle_count; k++) {
            if (length_of(world_corner(mesh, k / 3, k % 3)) < 1e-6) {
                assert_memory_equal(&mesh->colors[4 * (size_t)mesh->indices[k]],
                                    ((uint8_t[]){10, 20, 30, 255}), 4);
                corners++;
            }
        }

        assert_true(corners >= 3);
    }

    destroy_broken(tinted);
}

TEST(an_obj_has_each_position_of_a_piece_once_and_exactly)
{
    broken_model far = break_model(write_far_model());
    char *obj = test_read_file(write_pieces(&far, "exact.obj").text, NULL);
    char *at = obj;

    for (uint32_t i = 0; i < far.broken.count; i++) {
        mesh_survey piece = survey_piece(far.broken.pieces[i]);
        uint32_t count = 0;

        at = strchr(strstr(at, "\no piece_") + 1, '\n');

        for (; strncmp(at, "\nv ", 3) == 0; count++) {
            double x = strtod(at + 3, &at), y = strtod(at, &at), z = strtod(at, &at);
            bool is_there = false;

            for (uint32_t k = 0; k < 3 * piece.data.triangle_count; k++)
                is_there |=
                    taxicab_norm(minus(world_corner(&piece.data, k / 3, k % 3), (vec3){x, y, z})) == 0;

            assert_true(is_there);
        }

        assert_int_equal(count, piece.points);
    }

    write_pieces(&far, "coarse.stl");
    assert_true(warning_count(&last_report, "merge") > 0);
    free(obj);
    destroy_broken(far);
}

TEST(a_glb_has_a_node_at_each_centre_of_mass_with_its_colliders_below)
{
    broken_model far = break_model(write_far_model());

    far.desc.colliders = true;

    char *glb = test_read_file(write_pieces(&far, "nodes.glb").text, NULL);
    cJSON *root = cJSON_Parse(glb + 20);
    const cJSON *nodes = cJSON_GetObjectItem(root, "nodes");
    const cJSON *top = cJSON_GetObjectItem(cJSON_GetObjectItem(root, "scenes")->child, "nodes");

    assert_int_equal(cJSON_GetArraySize(top), CELLS);

    for (int i = 0; i < CELLS; i++) {
        const cJSON *node = cJSON_GetArrayItem(nodes, cJSON_GetArrayItem(top, i)->valueint);
        const cJSON *x = cJSON_GetObjectItem(node, "translation")->child;
        const cJSON *hull = cJSON_GetArrayItem(nodes, cJSON_GetObjectItem(node, "children")->child->valueint);

        assert_same_place(((vec3){x->valuedouble, x->next->valuedouble, x->next->next->valuedouble}),
                          data_of_piece(far.broken.pieces[i]).center, 1e-6);
        assert_contains(cJSON_GetObjectItem(hull, "name")->valuestring, "_collider_0");
    }

    cJSON_Delete(root);
    free(glb);
    destroy_broken(far);
}

TEST(a_pivot_never_merges_the_vertices_of_a_glb)
{
    test_path chipped =
        scratch_text("chipped.obj", "v 1e-9 0 0\nv 0 1e-9 0\nv 0 0 1e-9\nv 1 0 0\nv 0 2 0\nv 0 0 3\n"
                                    "f 1 3 2\nf 1 2 5 4\nf 2 3 6 5\nf 3 1 4 6\nf 4 5 6\n");
    scree_solid *solid = scree_solid_create(shared_context(), model_at(chipped)->data.mesh, NULL, NULL);
    test_path path = scratch_path("chipped.glb");

    assert_int_equal(info_of_solid(solid).triangle_count, 8);
    assert_ok(scree_solid_write(shared_context(), solid, path.text, NULL, NULL, NULL));
    scree_solid_destroy(solid);

    char *glb = test_read_file(path.text, NULL);

    assert_contains(glb + 20, "\"name\":\"piece_0_mesh\",\"mesh\":0");
    assert_int_equal(model_at(path)->survey.points, 6);
    assert_int_equal(model_at(path)->survey.open_edges, 0);
    free(glb);
}

TEST(the_colliders_of_an_obj_are_in_a_file_of_their_own)
{
    broken_model crate = break_model(write_crate());

    crate.desc.colliders = true;
    crate.desc.explode = 1;
    assert_int_equal(count_in_file(write_pieces(&crate, "hulls.obj"), "\no "), CELLS);

    const mesh_survey *hulls = &model_at(scratch_path("hulls.colliders.obj"))->survey;

    assert_int_equal(hulls->open_edges, 0);
    assert_near(hulls->volume, 1, 1e-3);
    destroy_broken(crate);
}

TEST(a_save_keeps_its_materials_beside_it)
{
    broken_model crate = break_model(write_crate());
    test_path path = write_pieces(&crate, "kept.scree"), baked = scratch_path("baked.scree");
    const read_model *copy = model_at(path);

    assert_int_equal(scree_pieces_hash(copy->data.pieces, copy->data.piece_count, NULL),
                     scree_pieces_hash(crate.broken.pieces, crate.broken.count, NULL));
    assert_crate_has_its_looks(&copy->data);

    assert_ok(scree_solid_write(shared_context(), crate.solid, baked.text, &crate.desc, NULL, NULL));
    assert_true(info_of_solid(model_at(baked)->data.solid).hull_count > 0);
    assert_crate_has_its_looks(&model_at(baked)->data);

    assert_int_equal(
        rename(scratch_path("baked.scree.materials").text, scratch_path("kept.scree.materials").text), 0);
    assert_int_equal(warning_count(&model_at(path)->report, "of another save"), 1);
    assert_int_equal(model_at(path)->data.material_count, 2);
    assert_int_equal(warning_count(&model_at(baked)->report, "missing"), 1);
    destroy_broken(crate);
}

TEST(bad_arguments_write_nothing)
{
    broken_model crate = break_model(write_crate());
    const scree_model_material *dazzling = &(scree_model_material){.color = {NAN}};
    const struct {
        const char *name;
        scree_model_write_desc desc;
        scree_status code;
    } cases[] = {
        {"never.png", {0}, SCREE_UNSUPPORTED},
        {"never.xyz", {0}, SCREE_UNSUPPORTED},
        {"never.obj", {.format = 99}, SCREE_INVALID_ARGUMENT},
        {"never.obj", {.explode = NAN}, SCREE_OUT_OF_RANGE},
        {"never.glb", {.material_count = 1}, SCREE_INVALID_ARGUMENT},
        {"never.glb", {.materials = &dazzling, .material_count = 1}, SCREE_INVALID_ARGUMENT},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scree_error error = {0};

        scree_pieces_write(shared_context(), crate.broken.pieces, CELLS, scratch_path(cases[i].name).text,
                           &cases[i].desc, NULL, &error);
        assert_error(&error, cases[i].code);
    }

    assert_int_equal(count_scratch_files("never"), 0);
    destroy_broken(crate);
}

static scree_status try_converting(scree_context *context, const char *path, scree_error *error)
{
    test_path save = scratch_path("source.scree");
    scree_model *model = scree_model_read(context, &(scree_source){.path = save.text}, NULL, NULL, error);
    scree_model_data data;

    if (scree_model_get_data(model, &data, error) == SCREE_OK)
        scree_pieces_write(
            context, data.pieces, data.piece_count, path,
            &(scree_model_write_desc){0, data.materials, data.material_count, .colliders = true}, NULL,
            error);

    scree_model_destroy(model);
    assert_int_equal(count_scratch_files(".tmp"), 0);
    return error->code;
}

TEST(converting_without_memory_leaks_nothing)
{
    const char *const names[] = {"short.obj", "short.glb", "short.stl", "short.scree"};
    broken_model crate = break_model(write_crate());

    write_pieces(&crate, "source.scree");

    for (size_t i = 0; i < COUNT_OF(names); i++)
        fail_each_allocation(try_converting, scratch_path(names[i]).text);

    destroy_broken(crate);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exploded_pieces_read_back_closed_in_every_format),
        cmocka_unit_test(materials_textures_uvs_and_normals_read_back),
        cmocka_unit_test(all_five_textures_read_back_with_their_strengths),
        cmocka_unit_test(emission_reads_back_with_its_strength),
        cmocka_unit_test(vertex_colors_read_back),
        cmocka_unit_test(an_obj_has_each_position_of_a_piece_once_and_exactly),
        cmocka_unit_test(a_glb_has_a_node_at_each_centre_of_mass_with_its_colliders_below),
        cmocka_unit_test(a_pivot_never_merges_the_vertices_of_a_glb),
        cmocka_unit_test(the_colliders_of_an_obj_are_in_a_file_of_their_own),
        cmocka_unit_test(a_save_keeps_its_materials_beside_it),
        cmocka_unit_test(bad_arguments_write_nothing),
        cmocka_unit_test(converting_without_memory_leaks_nothing),
    };

    return RUN_TESTS(tests);
}
