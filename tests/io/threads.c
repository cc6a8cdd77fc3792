/* Several threads read and write files at once, through one context. */

#include "core/thread.h"
#include "io/support/images.h"
#include "io/support/scenes.h"
#include "io/support/volumes.h"

enum {
    CLERKS = 3,
    DRAWINGS = 4,
};

static scree_context *context;
static test_path drawings[DRAWINGS], level, volume, exported;

typedef struct clerk {
    thread worker;
    uint64_t hashes; /* of all that it read, summed */
    scree_error error;
} clerk;

/* All write to one path. */
static void export_world(clerk *self, scree_world *world)
{
    scree_world_update(world, &self->error);
    scree_world_write(context, world, exported.text, NULL, NULL, &self->error);
    self->hashes += scree_world_hash(world, &self->error);
}

static void convert_files(void *argument)
{
    clerk *self = argument;
    scree_error *error = &self->error;

    for (size_t i = 0; i < DRAWINGS; i++) {
        scree_world *map =
            scree_map_read(context, &(scree_source){.path = drawings[i].text}, NULL, NULL, error);

        export_world(self, map);
        scree_world_destroy(map);
    }

    scree_world *terrain =
        scree_terrain_read(context, &(scree_source){.path = volume.text}, NULL, NULL, error);
    scree_scene *scene = scree_scene_read(context, &(scree_source){.path = level.text}, NULL, NULL, error);
    scree_scene_data data;

    export_world(self, terrain);

    if (scree_scene_get_data(scene, &data, error) == SCREE_OK)
        export_world(self, data.entities[0]->level);

    scree_world_destroy(terrain);
    scree_scene_destroy(scene);
}

static uint32_t wedge(int x, int y)
{
    return x > y ? UINT32_MAX : 0;
}

TEST(threads_convert_files_at_once_as_one_does_alone)
{
    clerk alone = {0}, clerks[CLERKS] = {0};

    context = scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 3}, NULL);
    drawings[0] = write_image("a.png", 40, 40, wedge, PLAIN_PNG);
    drawings[1] = scratch_text("a.svg", "<svg><style>* {fill: red}</style><circle r='9'/></svg>");
    drawings[2] = scratch_text("a.wkt", "POLYGON ((0 0, 9 0, 0 4))");
    drawings[3] = scratch_text("a.geojson", "[[0, 0], [9, 0], [0, 4]]");
    level = scratch_text("a.map", small_level_map);
    volume = write_ball("a.nrrd", "");
    exported = scratch_path("all.glb");

    for (clerk *each = clerks; each < clerks + CLERKS; each++) {
        each->worker = (thread){.main = convert_files, .argument = each};
        assert_that(thread_start(&each->worker));
    }

    for (clerk *each = clerks; each < clerks + CLERKS; each++)
        thread_join(&each->worker);

    convert_files(&alone);

    for (clerk *each = clerks; each < clerks + CLERKS; each++) {
        assert_no_error(&each->error);
        assert_int_equal(each->hashes, alone.hashes);
    }

    assert_int_equal(count_scratch_files("all.glb"), 1);
    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_convert_files_at_once_as_one_does_alone)};

    return RUN_TESTS(tests);
}
