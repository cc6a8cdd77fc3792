/* MagicaVoxel files: axes, colours, the scene graph, and damage. */

#include "io/support/volumes.h"

/* A bar along X, which ends in another colour. */
static void open_with_bar(file_bytes *file)
{
    static const uint8_t voxels[][4] = {{0, 1, 2, 1}, {1, 1, 2, 1}, {2, 1, 2, 255}};

    open_vox(file);
    put_vox_model(file, (uint32_t[]){3, 2, 4}, voxels, 3);
}

/* No pair if the key is NULL. */
static void put_attribute(file_bytes *file, const char *key, const char *value)
{
    put_word(file, key != NULL);

    for (int i = 0; key && i < 2; i++) {
        put_word(file, (uint32_t)strlen(i ? value : key));
        put_text(file, i ? value : key);
    }
}

static void put_transform(file_bytes *file, uint32_t id, uint32_t child, const char *key, const char *value)
{
    file_bytes node = {0};
    const uint32_t words[] = {id, 0, child, UINT32_MAX, id /* as the layer */, 1};

    for (size_t i = 0; i < COUNT_OF(words); i++)
        put_word(&node, words[i]);

    put_attribute(&node, key, value);
    put_vox_chunk(file, "nTRN", node.bytes, node.size);
}

/* A group or a shape. */
static void put_parent(file_bytes *file, const char *name, uint32_t id, uint32_t first_child, uint32_t count)
{
    file_bytes node = {0};

    put_word(&node, id);
    put_attribute(&node, NULL, NULL);
    put_word(&node, count);

    for (uint32_t i = 0; i < count; i++)
        put_word(&node, first_child + i);

    put_attribute(&node, NULL, NULL);
    put_vox_chunk(file, name, node.bytes, node.size);
}

/* Two bars: one moved up, and one turned a quarter about Z. Both then move along X. */
static void make_scene(file_bytes *file)
{
    open_with_bar(file);
    put_transform(file, 0, 1, "_t", "10 0 0");
    put_parent(file, "nGRP", 1, 2, 2);
    put_transform(file, 2, 4, "_t", "0 0 5");
    put_transform(file, 3, 4, "_r", "17");
    put_parent(file, "nSHP", 4, 0, 1);
    close_vox(file);
}

static uint32_t color_of(const read_terrain *read, uint32_t material)
{
    scree_material found;

    assert_ok(scree_world_get_material(read->world, material, &found, NULL));
    return found.color;
}

TEST(voxels_keep_their_place_with_y_up)
{
    file_bytes file;

    open_with_bar(&file);
    close_vox(&file);
    assert_box_near(terrain_from(source_of(&file), NULL)->bounds, (vec3){0, 2, -2}, (vec3){3, 3, -1}, 0.01);
    assert_box_near(terrain_from(source_of(&file), &(scree_terrain_read_desc){.spacing = 0.1})->bounds,
                    (vec3){0, 0.2, -0.2}, (vec3){0.3, 0.3, -0.1}, 0.001);
}

TEST(colours_come_from_the_palette_or_the_default_one)
{
    static const uint8_t voxels[][4] = {{0, 0, 0, 1},   {1, 0, 0, 2},   {2, 0, 0, 215},
                                        {3, 0, 0, 216}, {4, 0, 0, 228}, {5, 0, 0, 255}};
    const uint32_t defaults[] = {0xFFFFFFFF, 0xFFFFCCFF, 0x000033FF, 0xEE0000FF, 0x00BB00FF, 0x111111FF};
    const uint8_t palette[256][4] = {{1, 2, 3, 255}, [254] = {4, 5, 6, 255}};
    file_bytes file;
    scree_sample sample;

    open_vox(&file);
    put_vox_model(&file, (uint32_t[]){6, 1, 1}, voxels, 6);
    close_vox(&file);

    const read_terrain *read = terrain_from(source_of(&file), NULL);

    for (size_t i = 0; i < COUNT_OF(voxels); i++) {
        assert_ok(scree_world_query_point(read->world, &(vec3){(double)i, 0, 0}, &sample, NULL));
        assert_int_equal(sample.material, voxels[i][3] - 1);
        assert_int_equal(color_of(read, sample.material), defaults[i]);
    }

    put_vox_chunk(&file, "RGBA", palette, sizeof palette);
    close_vox(&file);
    read = terrain_from(source_of(&file), NULL);
    assert_int_equal(color_of(read, 0), 0x010203FF);
    assert_int_equal(color_of(read, 254), 0x040506FF);
}

TEST(the_scene_moves_turns_and_hides_models)
{
    file_bytes file, layer = {0};

    make_scene(&file);
    assert_box_near(terrain_from(source_of(&file), NULL)->bounds, (vec3){9, 0, -2}, (vec3){12, 6, 1}, 0.01);

    put_word(&layer, 2);
    put_attribute(&layer, "_hidden", "1");
    put_vox_chunk(&file, "LAYR", layer.bytes, layer.size);
    close_vox(&file);

    const read_terrain *read = terrain_from(source_of(&file), NULL);

    assert_box_near(read->bounds, (vec3){9, 0, -2}, (vec3){10, 1, 1}, 0.01);
    assert_int_equal(warning_count(&read->report, "hidden"), 1);
}

TEST(faulty_scenes_are_refused)
{
    const struct {
        uint32_t child;
        const char *key, *value, *words;
    } cases[] = {
        {0, NULL, NULL, "cycle"},
        {9, NULL, NULL, "node 9"},
        {5, NULL, NULL, "model 1"},
        {4, "_r", "3", "damaged"},
        {4, "_t", "1 2", "damaged"},
        {4, "_t", "2000000000 0 0", "over the limit"},
        {4, "_t", "1000 1000 1000", "over the limit"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        file_bytes file;

        open_with_bar(&file);
        put_parent(&file, "nGRP", 0, 3, 2);
        put_transform(&file, 3, cases[i].child, cases[i].key, cases[i].value);
        put_parent(&file, "nSHP", 4, 0, 1);
        put_parent(&file, "nSHP", 5, 1, 1);
        close_vox(&file);
        assert_terrain_refused(source_of(&file), -1, cases[i].words);
    }
}

TEST(damage_gives_an_error_or_a_sound_terrain)
{
    file_bytes file;
    uint32_t refusals = 0;

    make_scene(&file);

    for (size_t size = 4; size < file.size; size++)
        assert_terrain_refused((scree_source){.data = file.bytes, .size = size}, -1, "cut short");

    for (size_t i = 0; i < file.size; i++) {
        scree_source source = source_of(&file);

        file.bytes[i] ^= 0x81;

        scree_world *terrain = scree_terrain_read(shared_context(), &source, NULL, NULL, NULL);

        if (terrain)
            terrain_from(source, NULL);

        refusals += !terrain;
        scree_world_destroy(terrain);
        file.bytes[i] ^= 0x81;
    }

    assert_that(refusals > file.size / 2);
}

TEST(public_files_have_the_volume_of_their_voxels_less_the_bevels)
{
    const char *const names[] = {"volumes/mmmm/obj_house1.vox", "volumes/mmmm/obj_house7.vox",
                                 "volumes/mmmm/obj_store01.vox", "volumes/mmmm/obj_tree1.vox"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_path path = test_data_path(names[i]);
        uint8_t *bytes = (uint8_t *)test_read_file(path.text, NULL);
        double voxel_count = bytes[56] + 256.0 * bytes[57] + 65536.0 * bytes[58];

        free(bytes);
        assert_near(terrain_from((scree_source){.path = path.text}, NULL)->skin.volume / voxel_count, 0.97,
                    0.03);
    }
}

/* The shape is the last of them. */
static void make_chain_of_nodes(file_bytes *file, uint32_t count)
{
    open_with_bar(file);

    for (uint32_t id = 0; id + 1 < count; id++)
        put_transform(file, id, id + 1, NULL, NULL);

    put_parent(file, "nSHP", count - 1, 0, 1);
    close_vox(file);
}

TEST(nodes_lie_at_most_256_deep)
{
    file_bytes file;

    make_chain_of_nodes(&file, 256);
    assert_that(terrain_from(source_of(&file), NULL)->skin.volume > 0);

    make_chain_of_nodes(&file, 257);
    assert_terrain_refused(source_of(&file), -1, "256 deep");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(voxels_keep_their_place_with_y_up),
        cmocka_unit_test(colours_come_from_the_palette_or_the_default_one),
        cmocka_unit_test(the_scene_moves_turns_and_hides_models),
        cmocka_unit_test(faulty_scenes_are_refused),
        cmocka_unit_test(damage_gives_an_error_or_a_sound_terrain),
        cmocka_unit_test(public_files_have_the_volume_of_their_voxels_less_the_bevels),
        cmocka_unit_test(nodes_lie_at_most_256_deep),
    };

    return RUN_TESTS(tests);
}
