/* Writing maps, and reading back what was written. */

#include "io/support/files.h"
#include "support/map/oracle.h"

#include <cJSON.h>

static const char *const outline_files[] = {"map.svg", "map.geojson", "map.wkt"};

static scree_world *far_and_fine_map(void)
{
    scree_world *map = new_map(&(scree_map_desc){.resolution = 0x1p-23});

    apply_edit(map, circle_edit(SCREE_ADD, 8.05, -46.05, 0.04));
    return map;
}

TEST(outlines_read_back_with_the_same_area_and_place)
{
    scree_world *maps[] = {new_landscape(1), far_and_fine_map()};

    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        scree_world_info info = world_info_of(maps[i]);

        for (size_t file = 0; file < COUNT_OF(outline_files); file++) {
            scree_world *copy = read_path(write_map(maps[i], outline_files[file]).text, NULL);

            assert_bounds(copy, (scree_vec2){info.bounds.min.x, info.bounds.min.y},
                          (scree_vec2){info.bounds.max.x, info.bounds.max.y}, 0);
            assert_near(take_area(copy), info.amount, 1e-5 * info.amount);
        }

        assert_int_equal(take_hash(read_path(write_map(maps[i], "map.SCREE").text, NULL)), hash_of(maps[i]));
        scree_world_destroy(maps[i]);
    }
}

TEST(geojson_keeps_materials)
{
    scree_world *map = new_landscape(2);
    scree_world *copy = read_path(write_map(map, "map.json").text, NULL);
    edit_source places = landscape_edits(3);

    for (int i = 0; i < 300; i++) {
        scree_vec2 at = next_point(&places);

        assert_int_equal(material_at(copy, at.x, at.y), material_at(map, at.x, at.y));
    }

    scree_world_destroy(copy);
    scree_world_destroy(map);
}

TEST(geos_finds_wkt_and_geojson_valid)
{
    scree_world *map = new_landscape(4);
    char *wkt = test_read_file(write_map(map, "map.wkt").text, NULL);
    char *json = test_read_file(write_map(map, "map.geojson").text, NULL);

    /* The first use of the oracle starts GEOS. */
    GEOSGeom_destroy(oracle_empty());

    GEOSGeoJSONReader *reader = GEOSGeoJSONReader_create();
    GEOSGeometry *shapes[] = {GEOSGeomFromWKT(wkt), GEOSGeoJSONReader_readGeometry(reader, json)};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        assert_valid_for_oracle(shapes[i]);
        assert_near(oracle_area(shapes[i]), area_of(map), 1e-9 * area_of(map));
        GEOSGeom_destroy(shapes[i]);
    }

    GEOSGeoJSONReader_destroy(reader);
    free(json);
    free(wkt);
    scree_world_destroy(map);
}

TEST(a_picture_reads_back_with_its_area_place_and_colors)
{
    scree_world *map = new_map(NULL);
    scree_material material = {.color = 0x102030FF};

    assert_ok(scree_world_set_material(map, 3, &material, NULL));
    apply_edit(map, with_material(3, circle_edit(SCREE_ADD, 150.3, 120, 100)));
    apply_edit(map, rect_edit(SCREE_SUBTRACT, 150, 120, 300, 300));

    scree_world *copy = read_path(write_map(map, "map.png").text, &(scree_map_read_desc){.materials = true});

    assert_int_equal(material_at(copy, 170, 140), EMPTY);
    assert_int_equal(material_at(copy, 170, 100), 0);
    assert_ok(scree_world_get_material(copy, 0, &material, NULL));
    assert_int_equal(material.color, 0x102030FF);
    assert_bounds(copy, (scree_vec2){50.3, 20}, (scree_vec2){250.3, 220}, 1);
    assert_near(take_area(copy), area_of(map), 0.002 * area_of(map));

    /* A dark map that fills its picture must not be read by brightness. */
    apply_edit(map, with_material(3, rect_edit(SCREE_ADD, 0, 0, 300, 300)));
    assert_near(take_area(read_path(write_map(map, "map.png").text, NULL)), 300 * 300, 0);
    scree_world_destroy(map);
}

TEST(tiny_and_huge_pictures_are_scaled)
{
    const double sides[] = {0.5, 524288};

    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        scree_world *map = new_map(NULL);
        test_path path = scratch_path("scaled.png");
        scree_report report;

        apply_edit(map, rect_edit(SCREE_ADD, 0, 0, sides[i], sides[i] / 16));
        assert_ok(scree_world_write(shared_context(), map, path.text, NULL, &report, NULL));
        assert_int_equal(warning_count(&report, "scaled"), 1);
        assert_near(take_area(read_path(path.text, NULL)), 2048 * 128, 0);
        scree_world_destroy(map);
    }
}

TEST(a_page_widens_the_picture_and_must_be_finite)
{
    scree_world *map = new_map(NULL);
    test_path path = scratch_path("page.png");
    scree_world_write_desc desc = {.page = {{-20, 0, 0}, {40, 70, 0}}};
    scree_report report;

    apply_edit(map, rect_edit(SCREE_ADD, 10, 10, 50, 20));
    assert_ok(scree_world_write(shared_context(), map, path.text, &desc, NULL, NULL));

    desc.page.max.x = 1e308;
    assert_int_equal(scree_world_write(shared_context(), map, path.text, &desc, NULL, NULL),
                     SCREE_OUT_OF_RANGE);
    scree_world_destroy(map);

    map = read_source((scree_source){.path = path.text}, NULL, &report);
    assert_true(report.page.max.x == 70 && report.page.max.y == 70);
    assert_bounds(map, (scree_vec2){30, 10}, (scree_vec2){70, 20}, 0);
    scree_world_destroy(map);
}

/* Checks that the positions are distinct, and gives the signed area of the faces. */
static double area_of_obj(char *text)
{
    scree_vec2 *points = test_allocate(strlen(text), sizeof *points);
    size_t count = 0;
    double area = 0;

    for (char *at = text; (at = strstr(at, "\nv ")); count++) {
        points[count].x = strtod(at + 2, &at);
        points[count].y = strtod(at, &at);
        assert_near(strtod(at, &at), 0, 0);

        for (size_t i = 0; i < count; i++)
            assert_that(points[i].x != points[count].x || points[i].y != points[count].y);
    }

    for (char *at = text; (at = strstr(at, "\nf "));) {
        scree_vec2 corners[3];

        for (size_t i = 0; i < 3; i++)
            corners[i] = points[strtoul(strchr(at, ' '), &at, 10) - 1];

        area += twice_triangle_area(corners[0], corners[1], corners[2]) / 2;
    }

    free(points);
    return area;
}

TEST(an_obj_is_welded_and_has_its_materials_beside_it)
{
    scree_world *map = new_landscape(5);

    assert_ok(scree_world_set_material(map, 1, &(scree_material){.color = 0xFF0033FF}, NULL));

    char *obj = test_read_file(write_map(map, "my map.OBJ").text, NULL);
    char *mtl = test_read_file(scratch_path("my map.mtl").text, NULL);

    assert_contains(obj, "mtllib my map.mtl\no map\n");
    assert_contains(obj, "usemtl material_1\n");
    assert_contains(mtl, "newmtl material_1\nKd 1 0 0.2\n");
    assert_near(area_of_obj(obj), area_of(map), 1e-12 * area_of(map));

    free(mtl);
    free(obj);
    scree_world_destroy(map);
}

static uint32_t word_at(const char *bytes)
{
    uint32_t word;

    memcpy(&word, bytes, sizeof word);
    return word;
}

static const cJSON *entry(const cJSON *root, const char *array, size_t index)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(root, array), (int)index);
}

static size_t field(const cJSON *object, const char *name)
{
    return (size_t)cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

static const char *accessor_data(const cJSON *root, const char *binary, const cJSON *accessor)
{
    return binary + field(entry(root, "bufferViews", field(accessor, "bufferView")), "byteOffset") +
           field(accessor, "byteOffset");
}

static double area_of_primitive(const cJSON *root, const char *binary, const cJSON *primitive)
{
    const cJSON *indices = entry(root, "accessors", field(primitive, "indices"));
    const cJSON *positions =
        entry(root, "accessors", field(cJSON_GetObjectItem(primitive, "attributes"), "POSITION"));
    size_t stride = field(entry(root, "bufferViews", field(positions, "bufferView")), "byteStride");
    scree_vec2 corners[3] = {0};
    double area = 0;

    for (size_t i = 0; i < field(indices, "count"); i++) {
        uint32_t index = word_at(accessor_data(root, binary, indices) + 4 * i);
        float position[2];

        assert_true(index < field(positions, "count"));
        memcpy(position, accessor_data(root, binary, positions) + stride * index, sizeof position);
        corners[i % 3] = (scree_vec2){position[0], position[1]};
        area += i % 3 == 2 ? twice_triangle_area(corners[0], corners[1], corners[2]) / 2 : 0;
    }

    return area;
}

TEST(a_glb_holds_the_triangles_at_full_precision)
{
    scree_world *maps[] = {new_landscape(6), far_and_fine_map()};

    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        size_t size;
        char *glb = test_read_file(write_map(maps[i], "map.glb").text, &size);
        uint32_t json_size = word_at(glb + 12);
        cJSON *root = cJSON_ParseWithLength(glb + 20, json_size);
        double area = 0;

        assert_memory_equal(glb, "glTF", 4);
        assert_int_equal(word_at(glb + 8), size);
        assert_int_equal(json_size % 4, 0);
        assert_int_equal(28 + json_size + word_at(glb + 20 + json_size), size);

        for (const cJSON *part = entry(entry(root, "meshes", 0), "primitives", 0); part; part = part->next)
            area += area_of_primitive(root, glb + 28 + json_size, part);

        assert_near(area / take_area(maps[i]), 1, 1e-12);
        cJSON_Delete(root);
        free(glb);
    }
}

TEST(an_empty_map_writes_files_that_read_back)
{
    const char *const names[] = {"none.svg", "none.geojson", "none.wkt", "none.png", "none.scree"};
    scree_world *map = new_map(NULL);

    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_near(take_area(read_path(write_map(map, names[i]).text, NULL)), 0, 0);

    char *obj = test_read_file(write_map(map, "none.obj").text, NULL);
    char *glb = test_read_file(write_map(map, "none.glb").text, NULL);

    assert_near(area_of_obj(obj), 0, 0);
    assert_contains(glb + 20, "\"scenes\":[{}]");

    free(glb);
    free(obj);
    scree_world_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_read_back_with_the_same_area_and_place),
        cmocka_unit_test(geojson_keeps_materials),
        cmocka_unit_test(geos_finds_wkt_and_geojson_valid),
        cmocka_unit_test(a_picture_reads_back_with_its_area_place_and_colors),
        cmocka_unit_test(tiny_and_huge_pictures_are_scaled),
        cmocka_unit_test(a_page_widens_the_picture_and_must_be_finite),
        cmocka_unit_test(an_obj_is_welded_and_has_its_materials_beside_it),
        cmocka_unit_test(a_glb_holds_the_triangles_at_full_precision),
        cmocka_unit_test(an_empty_map_writes_files_that_read_back),
    };

    return RUN_TESTS(tests);
}
