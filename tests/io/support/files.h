/* Files for the tests of formats: short ways to read and write maps. */

#ifndef IO_SUPPORT_FILES_H
#define IO_SUPPORT_FILES_H

#include "support/map/maps.h"
#include "support/scratch.h"

#include <scree/io.h>

#include <stdlib.h>
#include <string.h>

/* One for the whole program, with one thread. */
scree_context *shared_context(void);

static inline scree_source text_source(const char *text)
{
    return (scree_source){.data = text, .size = strlen(text)};
}

/* These must succeed. `desc` and `report` may be NULL. */
scree_world *read_source(scree_source source, const scree_map_read_desc *desc, scree_report *report);
scree_world *read_text(const char *text);
scree_world *read_path(const char *path, const scree_map_read_desc *desc);
test_path write_map(scree_world *map, const char *name);

/* Both destroy the map. */
double take_area(scree_world *map);
uint64_t take_hash(scree_world *map);

/* Reading must fail with this code, at this line (or -1), with a message that holds `words`. */
void assert_refused(scree_source source, scree_status code, int64_t line, const char *words);

/* The count of the warning that holds `words`, or 0. */
uint64_t warning_count(const scree_report *report, const char *words);

void assert_bounds(const scree_world *map, scree_vec2 min, scree_vec2 max, double tolerance);

typedef scree_status attempt(scree_context *context, const char *path, scree_error *error);

/* Refuses the first allocation, then the second, and so on until the attempt succeeds. None may leak. */
void fail_each_allocation(attempt *try_it, const char *path);

/* The numbers after a file's name in an expected.tsv. */
typedef struct expected_row {
    double columns[16];
    double last;
} expected_row;

/* Calls `check` with the path of each file that a folder's expected.tsv lists, and its row. */
void for_each_expected(const char *folder, void (*check)(const char *path, const expected_row *expected));

#endif
