/* Reading WKT and GeoJSON, and choosing a resolution for them. */

#include "io/support/files.h"
#include "support/map/oracle.h"

#include <cJSON.h>
#include <glob.h>

#define WKT_FRAME "((0 0, 10 0, 10 10, 0 10, 0 0), (2 2, 4 2, 4 4, 2 4, 2 2))"
#define JSON_FRAME "[[[0,0],[10,0],[10,10],[0,10],[0,0]], [[2,2],[4,2],[4,4],[2,4],[2,2]]]"
#define JSON_POLYGON "{\"type\": \"Polygon\", \"coordinates\": " JSON_FRAME "}"

TEST(every_way_to_write_a_polygon_gives_the_same_map)
{
    const char *const texts[] = {
        "polygon" WKT_FRAME,
        "SRID=4326;MultiPolygon (EMPTY, " WKT_FRAME ");",
        "GEOMETRYCOLLECTION (POLYGON EMPTY, GEOMETRYCOLLECTION (POLYGON " WKT_FRAME "))",
        "POLYGON ZM ((0 0 1 2, 1e1 0 1 2, 10. +10 1 NaN, -0 10 1 2), (2 2 0 0, 4 2 0 0, 4 4 0 0, 2 4 0 0))",
        "POLYGONM((0 0 1,10 0 1,10 10 1,0 10 1),(2 2 0,4 2 0,4 4 0,2 4 0))",
        JSON_POLYGON,
        JSON_FRAME,
        "[" JSON_FRAME "]",
        "{\"TYPE\": \"MULTIPOLYGON\", \"COORDINATES\": [[], " JSON_FRAME "]}",
        "{\"geometry\": " JSON_POLYGON ", \"properties\": null, \"type\": \"Feature\"}",
        "{\"type\": \"GeometryCollection\", \"geometries\": [" JSON_POLYGON "]}",
        "{\"type\": \"FeatureCollection\", \"features\": [{\"type\": \"Feature\", \"geometry\": " JSON_POLYGON
        "}]}",
    };
    uint64_t expected = take_hash(read_text("POLYGON " WKT_FRAME));

    assert_near(take_area(read_text("POLYGON " WKT_FRAME)), 96, 0);

    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_int_equal(take_hash(read_text(texts[i])), expected);
}

TEST(rings_are_even_odd_and_polygons_unite)
{
    assert_near(take_area(read_text("POLYGON ((0 0, 4 0, 4 4, 0 4), (2 0, 6 0, 6 4, 2 4))")), 16, 0);
    assert_near(take_area(read_text("MULTIPOLYGON (((0 0, 4 0, 4 4, 0 4)), ((2 0, 2 4, 6 4, 6 0)))")), 24, 0);
    assert_near(take_area(read_text("POLYGON ((0 0, 4 0, 4 4, 0 4))\nPOLYGON ((2 0, 6 0, 6 4, 2 4))")), 24,
                0);
    assert_near(take_area(read_text(JSON_POLYGON "\n[[0,0],[10,0],[10,20],[0,20]]")), 200, 0);
}

TEST(other_geometries_are_skipped_with_a_warning)
{
    const char *const texts[] = {
        "GEOMETRYCOLLECTION (POINT (1 2), POLYGON " WKT_FRAME ", MULTILINESTRING ((0 0, 1 1), (2 2, 3 3)))",
        "[{\"type\": \"Point\"}, " JSON_POLYGON ", {\"type\": \"Feature\", \"geometry\": null}]",
    };
    scree_report report;

    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_near(take_area(read_source(text_source(texts[i]), NULL, &report)), 96, 0);
        assert_int_equal(warning_count(&report, "skipped"), 2);
    }

    assert_near(take_area(read_source(text_source("POLYGON EMPTY"), NULL, &report)), 0, 0);
    assert_int_equal(warning_count(&report, "empty"), 1);
}

#define FEATURE(material, x)                                                               \
    "{\"type\": \"Feature\", \"properties\": {\"material\": " material "}, \"geometry\": " \
    "{\"type\": \"Polygon\", \"coordinates\": [[[" x ",0],[9,0],[9,9],[" x ",9]]]}}\n"

TEST(a_material_is_a_number_or_a_name)
{
    scree_world *map = read_text(FEATURE("7, \"indestructible\": true", "0") FEATURE("\"ice\"", "2")
                                     FEATURE("\"mud\"", "4") FEATURE("\"ice\"", "6") FEATURE("\"9\"", "8"));
    const int32_t expected[] = {7, 0, 1, 0, 9};

    apply_edit(map, rect_edit(SCREE_SUBTRACT, 0, 0, 2, 9));

    for (int i = 0; i < 5; i++)
        assert_int_equal(material_at(map, 2 * i + 0.5, 1), expected[i]);

    scree_world_destroy(map);
    assert_refused(text_source(FEATURE("1", "0") FEATURE("256", "0")), SCREE_BAD_DATA, -1,
                   "feature 2: `material`");
    assert_refused(text_source(FEATURE("\"ice\"", "0") FEATURE("0", "0")), SCREE_BAD_DATA, -1, "has taken");
}

TEST(mistakes_are_named)
{
    assert_refused(text_source("POLYGON ((0 0,\n1 0,\nNaN 1))"), SCREE_BAD_DATA, 3, "found `NaN`");
    assert_refused(text_source("POLYGON ((0 0, 1e999 0, 1 1))"), SCREE_BAD_DATA, 1, "finite");
    assert_refused(text_source("POLYGON ((0 0, 1.2.3, 1 1))"), SCREE_BAD_DATA, 1, "1.2.3");
    assert_refused(text_source("POLYGON ((0 0, 1e300 0, 1 1))"), SCREE_OUT_OF_RANGE, -1, "too large");
    assert_refused(text_source("POLYGON " WKT_FRAME "\nand more"), SCREE_BAD_DATA, 2, "found `and`");
    assert_refused(text_source("[[[0,0],\n[1,NaN],[1,1]]]"), SCREE_BAD_DATA, 2, "NaN");
    assert_refused(text_source("[[[0,0],[1,1e999],[1,1]]]"), SCREE_BAD_DATA, -1, "finite");
    assert_refused(text_source("[[[0,0],[1,null],[1,1]]]"), SCREE_BAD_DATA, -1, "two numbers");
    assert_refused(text_source("{\"type\": \"Topology\"}"), SCREE_BAD_DATA, -1, "`Topology`");
    assert_refused(text_source("{\"type\": \"Polygon\"}"), SCREE_BAD_DATA, -1, "`coordinates`");
}

static double resolution_for(const char *text, scree_report *report)
{
    scree_world *map = read_source(text_source(text), NULL, report);
    double resolution = map_info_of(map).resolution;

    scree_world_destroy(map);
    return resolution;
}

TEST(the_resolution_is_the_default_unless_the_drawing_needs_another)
{
    const char *const huge = "POLYGON ((-20037508 0, 20037508 0, 0 20037508))";
    scree_report report;

    assert_near(resolution_for("POLYGON ((0 0, 1 0, 0 1))", &report), 1.0 / 1024, 0);
    assert_near(resolution_for("POLYGON ((0.1 0, 1000000 0, 0 50))", &report), 1.0 / 1024, 0);
    assert_near(resolution_for("POLYGON ((8.01 46, 8.1 46, 8.01 46.09))", &report), 0x1p-23, 0);
    assert_int_equal(report.warning_count, 0);

    assert_near(resolution_for(huge, &report), 0.0625, 0);
    assert_int_equal(warning_count(&report, "the resolution is 0.0625"), 1);

    scree_source source = text_source(huge);
    scree_error error = {0};

    assert_null(scree_map_read(shared_context(), &source,
                               &(scree_map_read_desc){.map = &(scree_map_desc){.resolution = 0.01}}, NULL,
                               &error));
    assert_contains(error.message, "needs a resolution of 0.03125");
}

static GEOSGeometry *oracle_from_fixture(const char *path)
{
    size_t size;
    char *text = test_read_file(path, &size);
    cJSON *root = cJSON_Parse(text);
    scree_vec2 *points = test_allocate(size, sizeof *points);
    uint32_t *sizes = test_allocate(size, sizeof *sizes);
    ring_set rings = {.points = points, .sizes = sizes};

    for (const cJSON *ring = root->child; ring; ring = ring->next) {
        sizes[rings.ring_count++] = (uint32_t)cJSON_GetArraySize(ring);

        for (const cJSON *point = ring->child; point; point = point->next)
            points[rings.point_count++] =
                (scree_vec2){point->child->valuedouble, point->child->next->valuedouble};
    }

    GEOSGeometry *shape = oracle_from_rings(rings, SCREE_EVEN_ODD);

    cJSON_Delete(root);
    free(sizes);
    free(points);
    free(text);
    return shape;
}

TEST(public_polygons_have_their_even_odd_area)
{
    glob_t found;

    assert_int_equal(glob(test_data_path("polygons/earcut/fixtures/*.json").text, 0, NULL, &found), 0);

    for (size_t i = 0; i < found.gl_pathc; i++) {
        GEOSGeometry *expected = oracle_from_fixture(found.gl_pathv[i]);
        double area = take_area(read_path(found.gl_pathv[i], NULL));

        assert_near(area, oracle_area(expected), 1e-4 * oracle_area(expected) + 1e-20);
        GEOSGeom_destroy(expected);
    }

    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_write_a_polygon_gives_the_same_map),
        cmocka_unit_test(rings_are_even_odd_and_polygons_unite),
        cmocka_unit_test(other_geometries_are_skipped_with_a_warning),
        cmocka_unit_test(a_material_is_a_number_or_a_name),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(the_resolution_is_the_default_unless_the_drawing_needs_another),
        cmocka_unit_test(public_polygons_have_their_even_odd_area),
    };

    return RUN_TESTS(tests);
}
