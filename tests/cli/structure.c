/* scree info describes a saved structure. */

#include "cli/support/program.h"
#include "support/fracture/structures.h"

#include <stdlib.h>

static void assert_described(const watched *subject)
{
    size_t size;
    void *save = save_of_structure(subject->structure, &size);

    scratch_file("wall.scree", save, size);
    free(save);

    assert_near(figure_from("info wall.scree --json", "volume"), subject->now.volume, 1e-9);
    assert_near(number_of(result, "pieces"), subject->now.part_count, 0);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(result, "kind")), "structure");
}

TEST(info_describes_what_stands_of_a_structure)
{
    watched wall = watch(new_wall((scree_structure_desc){0}));

    hit_and_check(&wall, shot_at_wall(0));
    assert_described(&wall);

    hit_and_check(&wall, (scree_impact){.radius = 100});
    assert_int_equal(wall.now.part_count, 0);
    assert_described(&wall);
    stop_watching(&wall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_describes_what_stands_of_a_structure),
    };

    return RUN_TESTS(tests);
}
