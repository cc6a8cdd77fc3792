/* The tree of boxes finds just what comparing all of them does. */

#include "core/context.h"
#include "core/random.h"
#include "core/spatial/aabb_tree.h"
#include "support/test.h"

enum {
    MOST_BOXES = 700
};

/* Each pair's count, under its lower index and its higher one. */
static uint8_t sightings[MOST_BOXES][MOST_BOXES];

static scree_status note_pairs(void *user, const aabb_pair *pairs, uint32_t count)
{
    (void)user;

    for (const aabb_pair *pair = pairs; pair < pairs + count; pair++)
        pair->a < pair->b ? sightings[pair->a][pair->b]++ : sightings[pair->b][pair->a]++;

    return SCREE_OK;
}

static void check_tree(const aabb *boxes, uint32_t count, arena *scratch)
{
    aabb_tree tree;

    memset(sightings, 0, sizeof sightings);
    assert_ok(aabb_tree_build(boxes, count, scratch, &tree));
    assert_ok(aabb_tree_find_pairs(&tree, note_pairs, NULL));

    for (uint32_t a = 0; a < count; a++) {
        uint8_t found[MOST_BOXES] = {0};
        aabb_search search;

        aabb_search_begin(&search, &tree, boxes[a]);

        for (uint32_t b; aabb_search_next(&search, &b);)
            found[b]++;

        for (uint32_t b = 0; b < count; b++)
            assert_that(found[b] == aabbs_meet(&boxes[a], &boxes[b]) &&
                        sightings[a][b] == (a < b && found[b]));
    }
}

TEST(scattered_equal_and_clustered_boxes_are_all_found_once)
{
    const uint32_t counts[] = {0, 1, AABB_LEAF_SIZE, AABB_LEAF_SIZE + 1, MOST_BOXES};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    arena scratch = {.memory = context->memory};
    random_stream random = {3};
    aabb boxes[3][MOST_BOXES];

    for (int i = 0; i < MOST_BOXES; i++) {
        double x = random_below(&random, 12), y = random_below(&random, 12);
        vec3 at = {x, y, random_below(&random, 12)}, far = scaled(at, ldexp(1, i % 100));

        boxes[0][i] = aabb_of_segment(at, at, 0.5 * random_below(&random, 4));
        boxes[1][i] = boxes[0][0];
        boxes[2][i] = aabb_of_segment(far, far, 1);
    }

    for (size_t kind = 0; kind < COUNT_OF(boxes); kind++)
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            check_tree(boxes[kind], counts[i], &scratch);

    arena_destroy(&scratch);
    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scattered_equal_and_clustered_boxes_are_all_found_once),
    };

    return RUN_TESTS(tests);
}
