/* The test polygons of Clipper2 and of earcut, judged by GEOS. */

#include "support/map/maps.h"
#include "support/map/oracle.h"
#include "support/map/soundness.h"

#include <ctype.h>
#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ring_list {
    scree_vec2 *points;
    uint32_t *sizes;
    uint32_t point_count, ring_count;
} ring_list;

/* Has room for whatever a text of this length can hold. */
static ring_list ring_list_create(size_t text_length)
{
    return (ring_list){.points = test_allocate(text_length / 3, sizeof(scree_vec2)),
                       .sizes = test_allocate(text_length / 3, sizeof(uint32_t))};
}

static void ring_list_destroy(ring_list *rings)
{
    free(rings->points);
    free(rings->sizes);
}

/* Takes the numbers from `text` to `end` in pairs, whatever stands between them. */
static void read_ring(ring_list *rings, char *text, const char *end)
{
    uint32_t number_count = 0;

    while (text < end) {
        if (!isdigit((unsigned char)*text) && *text != '-') {
            text++;
            continue;
        }

        scree_vec2 *point = &rings->points[rings->point_count + number_count / 2];
        *(number_count++ % 2 ? &point->y : &point->x) = strtod(text, &text);
    }

    assert_that(number_count % 2 == 0);

    if (number_count > 0) {
        rings->sizes[rings->ring_count++] = number_count / 2;
        rings->point_count += number_count / 2;
    }
}

static scree_edit edit_of_rings(int32_t op, const ring_list *rings, int32_t fill_rule)
{
    scree_edit edit = polygon_edit(op, rings->points, rings->point_count);

    edit.ring_sizes = rings->sizes;
    edit.ring_count = rings->ring_count;
    edit.fill_rule = fill_rule;
    return edit;
}

static double extent_of(const scree_edit *edit)
{
    double extent = 1;

    for (uint32_t i = 0; i < edit->point_count; i++)
        extent = fmax(extent, fmax(fabs(edit->points[i].x), fabs(edit->points[i].y)));

    return extent;
}

/* Runs the edits on a fine grid, and on one of whole units where nearly every crossing is rounded. */
static void check_edits(const scree_edit *edits, size_t count)
{
    GEOSGeometry *expected = oracle_empty();
    double extent = 1;

    for (size_t i = 0; i < count; i++) {
        GEOSGeometry *shape = oracle_from_edit(&edits[i]);

        oracle_apply(&expected, edits[i].op, shape);
        extent = fmax(extent, extent_of(&edits[i]));
        GEOSGeom_destroy(shape);
    }

    const double resolutions[] = {extent * 0x1p-26, fmax(1, extent * 0x1p-26)};

    for (size_t i = 0; i < COUNT_OF(resolutions); i++) {
        scree_world *map = new_map(&(scree_map_desc){.resolution = resolutions[i]});

        for (size_t j = 0; j < count; j++)
            apply_edit(map, edits[j]);

        assert_map_matches_oracle(map, 0, expected);
        finish_map(map);
    }

    GEOSGeom_destroy(expected);
}

/* The place among the words of the one that follows `key` in the record. */
static int32_t read_choice(const char *record, const char *key, const char *const words[4])
{
    const char *value = strstr(record, key);
    assert_that(value != NULL);

    for (int32_t i = 0; i < 4; i++)
        if (strncmp(value + strlen(key), words[i], strlen(words[i])) == 0)
            return i;

    fail_with("unknown %.30s", value);
}

/* One ring a line, from the heading up to the next word. */
static ring_list read_section(char *record, const char *heading)
{
    ring_list rings = ring_list_create(strlen(record));
    char *line = strstr(record, heading);

    for (line = line ? strchr(line, '\n') : NULL; line && !isalpha((unsigned char)line[1]);) {
        char *end = strchr(line + 1, '\n');

        read_ring(&rings, line + 1, end ? end : line + strlen(line));
        line = end;
    }

    return rings;
}

static void check_clipper_record(char *record)
{
    /* In the order of scree's own constants. */
    static const char *const ops[] = {"UNION", "DIFFERENCE", "INTERSECTION", "XOR"};
    static const char *const rules[] = {"EVENODD", "NONZERO", "POSITIVE", "NEGATIVE"};

    int32_t op = read_choice(record, "CLIPTYPE: ", ops);
    int32_t rule = read_choice(record, "FILLRULE: ", rules);
    ring_list subjects = read_section(record, "SUBJECTS");
    ring_list clips = read_section(record, "CLIPS");
    const scree_edit edits[] = {edit_of_rings(SCREE_ADD, &subjects, rule), edit_of_rings(op, &clips, rule)};

    assert_true(subjects.point_count > 0);
    check_edits(edits, clips.point_count > 0 ? 2 : 1);

    ring_list_destroy(&subjects);
    ring_list_destroy(&clips);
}

static uint32_t check_clipper_file(const char *name)
{
    char *text = test_read_file(test_data_path(name).text, NULL);
    uint32_t count = 0;

    for (char *record = strstr(text, "CAPTION"); record; count++) {
        char *next = strstr(record + 1, "CAPTION");

        if (next)
            next[-1] = '\0';

        check_clipper_record(record);
        record = next;
    }

    free(text);
    return count;
}

TEST(clipper_cases_agree_with_geos)
{
    assert_int_equal(check_clipper_file("polygons/clipper2/Polygons.txt"), 195);
}

TEST(clipper_cases_with_nested_holes_agree_with_geos)
{
    assert_int_equal(check_clipper_file("polygons/clipper2/PolytreeHoleOwner.txt"), 1);
    assert_int_equal(check_clipper_file("polygons/clipper2/PolytreeHoleOwner2.txt"), 1);
}

/* A fixture is a JSON array of rings, each an array of pairs. */
static void check_earcut_fixture(const char *path)
{
    char *text = test_read_file(path, NULL);
    ring_list rings = ring_list_create(strlen(text));
    char *ring_start = text;
    int depth = 0;

    for (char *at = text; *at; at++) {
        if (*at == '[' && ++depth == 2)
            ring_start = at;

        if (*at == ']' && depth-- == 2)
            read_ring(&rings, ring_start, at);
    }

    scree_edit edit = edit_of_rings(SCREE_ADD, &rings, SCREE_EVEN_ODD);
    assert_true(rings.point_count > 0);
    check_edits(&edit, 1);

    ring_list_destroy(&rings);
    free(text);
}

TEST(earcut_fixtures_agree_with_geos)
{
    test_path folder = test_data_path("polygons/earcut/fixtures");
    DIR *listing = opendir(folder.text);
    uint32_t count = 0;

    assert_that(listing != NULL);

    for (const struct dirent *entry; (entry = readdir(listing));) {
        test_path path;

        if (!strstr(entry->d_name, ".json"))
            continue;

        assert_true(snprintf(path.text, sizeof path.text, "%s/%s", folder.text, entry->d_name) > 0);
        check_earcut_fixture(path.text);
        count++;
    }

    closedir(listing);
    assert_true(count >= 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clipper_cases_agree_with_geos),
        cmocka_unit_test(clipper_cases_with_nested_holes_agree_with_geos),
        cmocka_unit_test(earcut_fixtures_agree_with_geos),
    };

    return RUN_TESTS(tests);
}
