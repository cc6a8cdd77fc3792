#include "io/support/files.h"

#include "support/allocator.h"

#include <stdio.h>

static scree_context *context;

static void destroy_context(void)
{
    scree_context_destroy(context);
}

scree_context *shared_context(void)
{
    if (!context) {
        context = scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
        assert_int_equal(atexit(destroy_context), 0);
    }

    return context;
}

scree_world *read_source(scree_source source, const scree_map_read_desc *desc, scree_report *report)
{
    scree_error error = {0};
    scree_world *map = scree_map_read(shared_context(), &source, desc, report, &error);

    assert_no_error(&error);
    assert_non_null(map);
    return map;
}

scree_world *read_text(const char *text)
{
    return read_source(text_source(text), NULL, NULL);
}

scree_world *read_path(const char *path, const scree_map_read_desc *desc)
{
    return read_source((scree_source){.path = path}, desc, NULL);
}

test_path write_map(scree_world *map, const char *name)
{
    test_path path = scratch_path(name);
    scree_error error = {0};

    scree_world_write(shared_context(), map, path.text, NULL, NULL, &error);
    assert_no_error(&error);
    return path;
}

double take_area(scree_world *map)
{
    double area = area_of(map);

    scree_world_destroy(map);
    return area;
}

uint64_t take_hash(scree_world *map)
{
    uint64_t hash = hash_of(map);

    scree_world_destroy(map);
    return hash;
}

void assert_refused(scree_source source, scree_status code, int64_t line, const char *words)
{
    scree_error error = {0};

    assert_null(scree_map_read(shared_context(), &source, NULL, NULL, &error));
    assert_contains(error.message, words);
    assert_int_equal(error.element, line);
    assert_error(&error, code);
}

uint64_t warning_count(const scree_report *report, const char *words)
{
    for (uint32_t i = 0; i < report->warning_count; i++)
        if (strstr(report->warnings[i].message, words))
            return report->warnings[i].count;

    return 0;
}

void assert_bounds(const scree_world *map, scree_vec2 min, scree_vec2 max, double tolerance)
{
    scree_box bounds = world_info_of(map).bounds;

    assert_near(bounds.min.x, min.x, tolerance);
    assert_near(bounds.min.y, min.y, tolerance);
    assert_near(bounds.max.x, max.x, tolerance);
    assert_near(bounds.max.y, max.y, tolerance);
}

void fail_each_allocation(attempt *try_it, const char *path)
{
    for (uint64_t allowed = 0, refusals = 1; refusals > 0; allowed++) {
        test_allocator allocator = {0};
        scree_context_desc desc = test_allocator_desc(&allocator, 1);
        scree_context *frugal = scree_context_create(SCREE_API_VERSION, &desc, NULL);
        scree_error error = {0};

        test_allocator_refuse_after(&allocator, allowed);

        scree_status status = try_it(frugal, path, &error);

        refusals = allocator.refusals;
        assert_int_equal(status, refusals ? SCREE_OUT_OF_MEMORY : SCREE_OK);
        assert_error(&error, status);
        scree_context_destroy(frugal);
        assert_nothing_leaked(&allocator);
    }
}

static expected_row parse_row(const char *row)
{
    expected_row parsed = {0};

    for (size_t i = 0; (row = strchr(row, '\t')); i++) {
        assert_that(i < COUNT_OF(parsed.columns));
        parsed.last = parsed.columns[i] = strtod(++row, NULL);
    }

    return parsed;
}

void for_each_expected(const char *data_folder, void (*check)(const char *path, const expected_row *expected))
{
    char relative[512];
    uint32_t count = 0;

    (void)snprintf(relative, sizeof relative, "%s/expected.tsv", data_folder);

    char *table = test_read_file(test_data_path(relative).text, NULL);
    char *rest = NULL;

    strtok_r(table, "\n", &rest);

    for (const char *row; (row = strtok_r(NULL, "\n", &rest)); count++) {
        expected_row expected = parse_row(row);

        (void)snprintf(relative, sizeof relative, "%s/%.*s", data_folder, (int)strcspn(row, "\t"), row);
        check(test_data_path(relative).text, &expected);
    }

    free(table);
    assert_true(count > 0);
}
