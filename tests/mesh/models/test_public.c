/* The public models, against the measures in their expected.tsv. */

#include "support/fracture/repairs.h"

#include <scree/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME,
    TRIANGLES,
    CLOSED,
    PARTS,
    CROSSING_PAIRS,
    VOLUME,
    AREA,
    COLUMN_COUNT
};

static void check_inspection(scree_context *context, const scree_mesh *mesh, char *const *row)
{
    const double crossing_pairs = strtod(row[CROSSING_PAIRS], NULL);
    scree_mesh_inspection check;

    assert_ok(scree_mesh_inspect(context, mesh, &check, NULL));
    assert_int_equal(check.is_closed, strcmp(row[CLOSED], "yes") == 0);
    assert_near(check.parts, strtod(row[PARTS], NULL), 0);
    assert_near(check.area / strtod(row[AREA], NULL), 1, 1e-6);

    /* Counts differ on pairs that barely cross. */
    assert_that(fabs((double)check.crossing_pairs - crossing_pairs) <=
                (crossing_pairs > 0 ? 2 + crossing_pairs / 50 : 0));

    if (check.is_closed)
        assert_near(check.volume / strtod(row[VOLUME], NULL), 1, 1e-6);
}

static void check_solid(const scree_mesh *mesh, char *const *row)
{
    const double triangles = strtod(row[TRIANGLES], NULL);
    repaired result = repair_mesh(mesh, NULL);

    assert_near(winding_agreement(mesh, &result, triangles < 2000 ? 2000 : 150), 1, 0.02);

    if (strcmp(row[VOLUME], "-") != 0 && strcmp(row[CROSSING_PAIRS], "0") == 0) {
        assert_near(result.info.triangle_count, triangles, 0);
        assert_near(result.info.volume / strtod(row[VOLUME], NULL), 1, 1e-6);
    }

    scree_mesh_release(result.mesh);
}

static void check_model(char *const *row)
{
    char relative[512];
    (void)snprintf(relative, sizeof relative, "models/%s", row[NAME]);

    scree_error error = {0};
    test_path path = test_data_path(relative);
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_model *model = scree_model_read(context, &(scree_source){.path = path.text}, NULL, NULL, &error);
    scree_model_data data = {0};

    scree_model_get_data(model, &data, &error);
    assert_no_error(&error);
    check_inspection(context, data.mesh, row);
    check_solid(data.mesh, row);
    scree_model_destroy(model);
    scree_context_destroy(context);
}

TEST(each_is_measured_rightly_and_becomes_a_solid)
{
    char *table = test_read_file(test_data_path("models/expected.tsv").text, NULL);
    char *row[COLUMN_COUNT];
    int fields = 0;

    for (char *field = strtok(table, "\t\n"); field; field = strtok(NULL, "\t\n")) {
        row[fields++ % COLUMN_COUNT] = field;

        if (fields > COLUMN_COUNT && fields % COLUMN_COUNT == 0)
            check_model(row);
    }

    assert_that(fields > COLUMN_COUNT);
    free(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_measured_rightly_and_becomes_a_solid),
    };

    return RUN_TESTS(tests);
}
