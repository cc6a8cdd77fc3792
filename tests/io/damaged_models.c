/* Models that are empty, cut short or wrong, and machines that run short. */

#include "io/support/models.h"

#include "core/random.h"

#include <stdio.h>
#include <stdlib.h>

TEST(a_file_without_triangles_is_refused)
{
    const char *const names[] = {"e.obj", "e.stl", "e.ply", "e.glb", "e.gltf", "e.fbx", "e.scree"};

    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_model_refused(scratch_text(names[i], ""), -1, "empty");

    assert_model_refused(scratch_text("e.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n"), -1, "no triangles");
    assert_model_refused(scratch_text("e.stl", "solid\nendsolid\n"), -1, "no triangles");
    assert_model_refused(scratch_edited("e.ply", tetrahedron_ply, "face 4", "face 0"), -1, "no triangles");
    assert_model_refused(write_tetrahedron_gltf("e.gltf", "{}", 0), -1, "no triangles");
    assert_model_refused(scratch_text("e.dae", "<COLLADA/>"), -1, "not a model");
    assert_model_refused(scratch_path("absent.obj"), -1, "cannot read");
}

TEST(a_bad_index_is_refused)
{
    assert_model_refused(scratch_edited("i.obj", tetrahedron_obj, "f 1 2 4", "f 1 2 5"), 6, "index 5");
    assert_model_refused(scratch_edited("i.obj", tetrahedron_obj, "f 1 2 4", "f 1 2 0"), 6, "index 0");
    assert_model_refused(scratch_edited("i.obj", tetrahedron_obj, "f 1 2 4", "f 1 2 -5"), 6, "index -5");
    assert_model_refused(scratch_edited("i.obj", tetrahedron_obj, "f 1 2 4", "f 1/1 2/1 4/1"), 6, "0 UVs");
    assert_model_refused(scratch_edited("i.ply", tetrahedron_ply, "3 0 1 3", "3 0 1 4"), 18, "index 4");
    assert_model_refused(scratch_edited("i.ply", tetrahedron_ply, "3 0 1 3", "3 0 -1 3"), 18, "index -1");
    assert_model_refused(write_tetrahedron_gltf("i.gltf", "{'mesh': 0}", 4), -1, "index");
    assert_model_refused(write_tetrahedron_gltf("i.gltf", "{'mesh': 1}", 0), -1, "`meshes`");
    assert_model_refused(write_tetrahedron_gltf("i.gltf", "{'mesh': 0, 'children': [0]}", 0), -1,
                         "two parents");
}

TEST(a_position_that_is_not_finite_is_refused)
{
    const char *const numbers[] = {"nan 2 0", "-inf 2 0", "1e39 2 0", "0,5 2 0"};

    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        assert_model_refused(scratch_edited("n.obj", tetrahedron_obj, "0 2 0", numbers[i]), 3, "finite");
        assert_model_refused(scratch_edited("n.stl", tetrahedron_stl, "0 2 0", numbers[i]), 5, "finite");
        assert_model_refused(scratch_edited("n.ply", tetrahedron_ply, "0 2 0", numbers[i]), 15, "finite");
    }

    test_path gltf = write_tetrahedron_gltf("n.gltf", "{'mesh': 0}", 0);

    scratch_file("four faces.bin", (float[30]){NAN}, 120);
    assert_model_refused(gltf, -1, "NaN");
    assert_model_refused(write_tetrahedron_gltf("n.gltf", "{'mesh': 0, 'scale': [1e39, 1, 1]}", 0), -1,
                         "transform");
}

TEST(a_count_beyond_the_data_is_refused)
{
    test_path gltf = write_tetrahedron_gltf("c.gltf", "{'mesh': 0}", 0);
    char *text = test_read_file(gltf.text, NULL);

    assert_model_refused(scratch_edited("c.ply", tetrahedron_ply, "face 4", "face 4000000000"), 20,
                         "header says");
    assert_model_refused(scratch_edited("d.gltf", text, "\"count\": 4", "\"count\": 11"), -1,
                         "beyond its data");

    scratch_text("four faces.bin", "short");
    assert_model_refused(gltf, -1, "faces.bin` is cut short");
    assert_int_equal(remove(scratch_path("four faces.bin").text), 0);
    assert_model_refused(gltf, -1, "faces.bin` is missing");
    free(text);
}

enum {
    SAMPLE_COUNT = 8
};

/* An OBJ has no counts and no end, so it comes last. */
static test_path write_sample(size_t index)
{
    const char *const conversions[][2] = {
        {"stlb", "s.stl"}, {"plyb", "s.ply"}, {"glb2", "s.glb"}, {"fbx", "s.fbx"}};
    test_path obj = scratch_text("s.obj", tetrahedron_obj);

    switch (index) {
    case 4:
        return scratch_text("s.stl", tetrahedron_stl);
    case 5:
        return scratch_text("s.ply", tetrahedron_ply);
    case 6:
        return write_tetrahedron_gltf("s.gltf", "{'mesh': 0}", 0);
    case 7:
        return obj;
    default:
        return convert_model(obj.text, conversions[index][0], conversions[index][1]);
    }
}

/* Gives the count of triangles, or 0 after an error that names the file. */
static uint32_t count_triangles(const char *path, const char *bytes, size_t size)
{
    void *copy = memcpy(test_allocate(size ? size : 1, 1), bytes, size);
    scree_error error = {0};
    scree_model *model =
        scree_model_read(shared_context(), &(scree_source){path, copy, size}, NULL, NULL, &error);
    scree_model_data data = {0};
    scree_mesh_data mesh = {0};

    if (scree_model_get_data(model, &data, NULL) == SCREE_OK)
        assert_ok(scree_mesh_get_data(data.mesh, &mesh, NULL));
    else
        assert_contains(error.message, path);

    scree_model_destroy(model);
    free(copy);
    return mesh.triangle_count;
}

TEST(a_file_cut_short_is_refused_wherever_that_can_be_told)
{
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        test_path path = write_sample(i);
        size_t size;
        char *bytes = test_read_file(path.text, &size);

        for (size_t length = 0; length < size; length++) {
            bool ends_with_a_face = i == SAMPLE_COUNT - 1 && length >= 39 && (length - 39) % 8 < 2;

            assert_int_equal(count_triangles(path.text, bytes, length) > 0, ends_with_a_face);
        }

        assert_int_equal(count_triangles(path.text, bytes, size), 4);
        free(bytes);
    }
}

TEST(a_changed_byte_gives_a_mesh_or_an_error)
{
    random_stream random = {1};

    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        test_path path = write_sample(i);
        size_t size;
        char *bytes = test_read_file(path.text, &size);
        uint32_t refusals = 0;

        for (int round = 0; round < 200; round++) {
            char *place = &bytes[random_below(&random, (uint32_t)size)], old = *place;

            *place = (char)(round % 2 ? '0' + random_below(&random, 10) : random_below(&random, 256));
            refusals += count_triangles(path.text, bytes, size) == 0;
            *place = old;
        }

        assert_true(refusals > 0);
        free(bytes);
    }
}

static scree_status try_reading(scree_context *context, const char *path, scree_error *error)
{
    scree_model *model = scree_model_read(context, &(scree_source){.path = path}, NULL, NULL, error);

    scree_model_destroy(model);
    return model ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

TEST(reading_without_memory_leaks_nothing)
{
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        fail_each_allocation(try_reading, write_sample(i).text);

    fail_each_allocation(try_reading, write_crate().text);
}

TEST(an_fbx_whose_array_claims_more_than_it_holds_is_refused)
{
    static const char name[] = "Vertices";
    size_t size, at = 0;
    char *bytes = test_read_file(
        convert_model(scratch_text("t.obj", tetrahedron_obj).text, "fbx", "t.fbx").text, &size);

    while (memcmp(bytes + at, name, strlen(name)) != 0)
        assert_that(++at + sizeof name < size);

    /* After the letter of its type: 2^27 more doubles than it has, and a mark that they are deflated. */
    bytes[at + sizeof name + 3] = 8;
    bytes[at + sizeof name + 4] = 1;
    assert_model_refused(scratch_file("binary.fbx", bytes, size), -1, "shorter than it claims");
    free(bytes);

    assert_model_refused(scratch_text("text.fbx", "; FBX 7.5.0\nMaterials: *2147483648 {\na: 0\n}\n"), 2,
                         "shorter than it claims");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_without_triangles_is_refused),
        cmocka_unit_test(a_bad_index_is_refused),
        cmocka_unit_test(a_position_that_is_not_finite_is_refused),
        cmocka_unit_test(a_count_beyond_the_data_is_refused),
        cmocka_unit_test(a_file_cut_short_is_refused_wherever_that_can_be_told),
        cmocka_unit_test(a_changed_byte_gives_a_mesh_or_an_error),
        cmocka_unit_test(reading_without_memory_leaks_nothing),
        cmocka_unit_test(an_fbx_whose_array_claims_more_than_it_holds_is_refused),
    };

    return RUN_TESTS(tests);
}
