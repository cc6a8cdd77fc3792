/* The public models, broken with a GPU and without. */

#include "gpu/support/twin_solids.h"

#include <scree/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MANY_TRIANGLES = 10000 /* a solid with more takes every third pattern */
};

static twin_solids read_twins(compute_rig *rig, const char *path)
{
    scree_error error = {0};
    scree_model *model = scree_model_read(rig->plain, &(scree_source){.path = path}, NULL, NULL, &error);
    scree_model_data contents = {0};

    scree_model_get_data(model, &contents, &error);
    assert_no_error(&error);

    twin_solids twins = twins_of_mesh(rig, contents.mesh);

    scree_model_destroy(model);
    return twins;
}

TEST(nine_in_ten_of_nefertitis_clips_are_done_on_the_gpu_in_one_submission)
{
    test_path path = test_data_path("models/odedstein-meshes/nefertiti-lowres.obj");
    compute_rig rig;

    compute_rig_open(&rig, 2);

    twin_solids twins = read_twins(&rig, path.text);

    for (uint32_t count = 10; count <= 1000; count *= 10) {
        shared_work work =
            break_twins(&twins, (scree_pattern_desc){.count = count, .solid = twins.on_cpu}, NULL);

        print_message("%u cells: %llu clips on the GPU, %llu on the CPU\n", count,
                      (unsigned long long)work.gpu_clips, (unsigned long long)work.cpu_clips);
        assert_that(work.gpu_clips > 1000 && work.gpu_clips >= 9 * work.cpu_clips);
        assert_that(work.gpu_labels >= 9 * work.cpu_labels);
        assert_int_equal(work.submissions, 1);
    }

    twins_destroy(&twins);
    compute_rig_close(&rig);
}

TEST(every_model_gives_the_pieces_of_the_cpu)
{
    char *table = test_read_file(test_data_path("models/expected.tsv").text, NULL);
    uint64_t seed = 0;
    compute_rig rig;

    compute_rig_open(&rig, 2);

    /* After the heading, each row begins with a file's name. */
    for (const char *row = strchr(table, '\n'); row && row[1] != '\0'; row = strchr(row + 1, '\n')) {
        char relative[512];
        (void)snprintf(relative, sizeof relative, "models/%.*s", (int)strcspn(row + 1, "\t"), row + 1);

        twin_solids twins = read_twins(&rig, test_data_path(relative).text);

        bool is_large = info_of_solid(twins.on_cpu).triangle_count > MANY_TRIANGLES;

        for (int32_t kind = 0; kind <= SCREE_PATTERN_CELLS; kind++, seed++)
            if (!is_large || seed % 3 == 0)
                assert_that(break_twins_by_seed(&twins, kind, seed).gpu_labels > 0);

        twins_destroy(&twins);
    }

    assert_that(seed > 0);
    assert_int_equal(compute_rig_info(&rig).fallbacks, 0);
    compute_rig_close(&rig);
    free(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nine_in_ten_of_nefertitis_clips_are_done_on_the_gpu_in_one_submission),
        cmocka_unit_test(every_model_gives_the_pieces_of_the_cpu),
    };

    return RUN_TESTS(tests);
}
