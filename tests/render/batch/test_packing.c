/* What the pool holds as worlds change, checked against their feeds. */

#include "render/support/stock.h"
#include "support/brush/levels.h"
#include "support/terrain/terrains.h"

#include <stdlib.h>

enum {
    SMALL_PAGE = 2048
};

/* A world on its way through a renderer. */
typedef struct rig {
    studio *room;
    scree_world *world;
    material_set *materials;
    world_batches *batches;
    mirror expected;
} rig;

static rig rig_open(scree_world *world, uint32_t page_vertices)
{
    rig test = {.room = studio_open(16, 16, 1), .world = world, .expected = mirror_create(world)};

    use_pages_of(test.room, page_vertices);
    test.materials = new_palette(test.room);
    test.batches = new_batches(test.room, world, test.materials);
    return test;
}

static void assert_all_is_held(rig *test)
{
    assert_pool_holds(test->room, test->batches, &test->expected);
}

static void rig_close(rig *test)
{
    assert_all_is_held(test);
    mirror_destroy(&test->expected);
    world_batches_destroy(test->batches);
    material_set_destroy(test->materials);
    scree_world_destroy(test->world);
    studio_close(test->room);
}

static void play_frame(rig *test)
{
    update_batches(test->batches);
    let_frames_pass(test->room, 1);
}

/* With more materials than the palette has, and glass among them. */
static edit_source colourful_edits(uint64_t seed)
{
    edit_source source = landscape_edits(seed);

    source.material_count = PALETTE_SIZE + 3;
    return source;
}

static scree_world *new_fine_landscape(uint64_t seed)
{
    scree_world *map = new_map(&(scree_map_desc){.chunk_vertices = 8});

    queue_landscape(map, seed);
    update_world(map);
    return map;
}

TEST(the_pool_holds_a_map_through_random_edits)
{
    rig test = rig_open(new_fine_landscape(1), SMALL_PAGE);
    edit_source source = colourful_edits(2);

    for (uint32_t i = 0; i < 240; i++) {
        apply_random_edits(test.world, &source, i % 60 < 30 ? 2 : 0);
        play_frame(&test);

        if (i % 20 == 0)
            assert_all_is_held(&test);
    }

    assert_that(page_count(test.room) > 2 && test.batches->grouping.batch_count > 8);
    rig_close(&test);
}

TEST(the_pool_holds_a_terrain_of_many_materials_far_from_the_origin)
{
    scree_world *terrain = new_terrain(NULL);
    vec3 at = {1e7, 0, -1e7};
    random_stream random = {11};

    set_viewer(terrain, 0, (scree_viewer){.at = at, .radius = 30});
    update_world(terrain);

    rig test = rig_open(terrain, 32 * SMALL_PAGE);

    for (uint32_t i = 0; i < 12; i++) {
        apply_edit(terrain, with_material(i, ball_edit(SCREE_ADD, random_point_near(&random, at, 20), 9)));
        play_frame(&test);
    }

    rig_close(&test);
}

TEST(the_pool_holds_a_level_whose_brushes_move_and_share_a_place)
{
    scree_world *level = new_level(NULL);
    random_stream random = {3};
    uint64_t brushes[150];

    /* Shells around one point, too thin to hide each other. */
    for (uint32_t i = 0; i < 150; i++)
        brushes[i] = add_brush(level, made_of(i, box_brush(-1.0 - i, -150.0 + i, -1, 1.0 + i, 150.0 - i, 1)));

    update_world(level);
    rig test = rig_open(level, 4 * SMALL_PAGE);

    for (uint32_t i = 0; i < 60; i++) {
        vec3 step =
            scaled((vec3){random_below(&random, 9), random_below(&random, 9), random_below(&random, 9)}, 8);

        change_brush(level, brushes[random_below(&random, 150)],
                     moved_by(step, box_brush(0, 0, 0, 10, 10, 10)));
        update_world(level);
        play_frame(&test);
    }

    rig_close(&test);
}

/* For each vertex and triangle of each page: the mesh that had it last, and in which submission. */
typedef struct tenancy {
    const scree_mesh *mesh;
    uint64_t range_start, submission;
} tenancy;

enum {
    TENANCIES_PER_STORE = SMALL_PAGE * TRIANGLES_PER_VERTEX,
    WATCHED_PAGES = 32,
};

/* Returns how many of the range's items were used before. */
static uint32_t note_tenant(rig *test, tenancy *all, const batched_chunk *chunk, page_store store,
                            taken_range range)
{
    gpu_queue *queue = frame_of(test->room)->queue;
    tenancy *items = all + ((size_t)chunk->resident.page->place * STORE_COUNT + store) * TENANCIES_PER_STORE;
    uint32_t reused = 0;

    assert_that(chunk->resident.page->place < WATCHED_PAGES && !chunk->resident.page->is_private);

    for (uint64_t i = range.offset; i < range.offset + range.size; i++) {
        if (items[i].mesh && (items[i].mesh != chunk->mesh || items[i].range_start != range.offset)) {
            assert_that(items[i].submission <= gpu_finished_submission(queue));
            reused++;
        }

        items[i] = (tenancy){chunk->mesh, range.offset, gpu_open_submission(queue)};
    }

    return reused;
}

static uint32_t note_tenants(rig *test, tenancy *all)
{
    uint32_t reused = 0;

    for (uint32_t i = 0; i < test->batches->grouping.chunk_capacity; i++) {
        const batched_chunk *chunk = &test->batches->grouping.chunks[i];

        if (!chunk->mesh)
            continue;

        reused += note_tenant(test, all, chunk, STORE_VERTICES, chunk->resident.vertices);

        for (int layer = 0; layer < LAYER_COUNT; layer++)
            reused += note_tenant(test, all, chunk, STORE_TRIANGLES, chunk->resident.triangles[layer]);
    }

    return reused;
}

/* The open submission is never finished, so with several updates in each, this holds on a GPU of any speed.
 */
TEST(nothing_is_written_where_an_unfinished_frame_may_read)
{
    rig test = rig_open(new_landscape(4), SMALL_PAGE);
    tenancy *all = test_allocate((size_t)WATCHED_PAGES * STORE_COUNT * TENANCIES_PER_STORE, sizeof *all);
    edit_source source = colourful_edits(5);
    uint32_t reused = 0;

    for (uint32_t i = 0; i < 200; i++) {
        note_tenants(&test, all);
        apply_random_edits(test.world, &source, 1);
        update_batches(test.batches);
        reused += note_tenants(&test, all);

        if (i % 4 == 3)
            let_frames_pass(test.room, 1);
    }

    assert_that(reused > SMALL_PAGE);
    free(all);
    rig_close(&test);
}

TEST(only_what_changed_is_uploaded)
{
    rig test = rig_open(new_fine_landscape(6), 32 * SMALL_PAGE);
    gpu_queue *queue = frame_of(test.room)->queue;
    scree_feed *feed = scree_feed_create(test.world, NULL);
    edit_source source = landscape_edits(7);
    scree_change change;

    while (scree_feed_next(feed, &change)) {
    }

    for (uint32_t i = 0; i < 80; i++) {
        uint64_t before = gpu_uploaded_bytes(queue), changed_bytes = 0;

        apply_random_edits(test.world, &source, i < 40);
        play_frame(&test);

        while (scree_feed_next(feed, &change))
            if (change.mesh)
                changed_bytes +=
                    resident_bytes(&test.batches->grouping.chunks[(uint32_t)change.chunk].resident);

        assert_int_equal(gpu_uploaded_bytes(queue) - before, changed_bytes);
    }

    scree_feed_destroy(feed);
    rig_close(&test);
}

TEST(a_chunk_larger_than_a_page_gets_one_of_its_own_until_it_goes)
{
    point_field ball = ball_field((vec3){16, 16, 16}, 14);
    rig test = rig_open(new_whole_terrain(within_cube(0, 32, field_desc(&ball))), SMALL_PAGE);

    assert_that(world_info_of(test.world).vertex_count > SMALL_PAGE);
    assert_int_equal(page_count(test.room), 2);
    assert_all_is_held(&test);

    apply_edit(test.world, ball_edit(SCREE_INTERSECT, (vec3){16, 16, 16}, 3));
    update_batches(test.batches);
    let_frames_pass(test.room, GPU_SUBMISSIONS_IN_FLIGHT + 2);
    assert_int_equal(page_count(test.room), 1);
    rig_close(&test);
}

TEST(the_pool_shrinks_when_most_of_a_world_is_gone)
{
    rig test = rig_open(new_fine_landscape(8), SMALL_PAGE / 4);
    uint32_t full_count = page_count(test.room);

    /* What is left of a cross lies in many pages. */
    for (int x = -1; x <= 1; x += 2)
        for (int y = -1; y <= 1; y += 2)
            apply_edit(test.world, rect_edit(SCREE_SUBTRACT, x * 0.5, y * 0.5, x * 500, y * 500));

    settle_map(test.world);
    update_batches(test.batches);
    let_frames_pass(test.room, POOL_PATIENCE + 8 * full_count);

    assert_that(full_count >= 5);
    assert_in_range(page_count(test.room), 1, 2);
    rig_close(&test);
}

TEST(memory_stays_flat_over_a_long_flight)
{
    /* Ground that is the same everywhere, so that any growth is the renderer's. */
    point_field plain = floor_field(0.5);
    scree_terrain_desc desc = field_desc(&plain);

    desc.max_slope = 1;

    rig test = rig_open(new_terrain(&desc), 64 * SMALL_PAGE);
    uint64_t most_gpu[2] = {0}, most_host[2] = {0};

    for (uint32_t i = 0; i < 400; i++) {
        set_viewer(test.world, 0, (scree_viewer){.at = {8.0 * i, 10, 0}, .radius = 60});
        update_world(test.world);
        play_frame(&test);

        uint64_t gpu = gpu_get_memory_usage(frame_of(test.room)->device).used_bytes;
        uint64_t host = test.room->allocator.live_bytes;
        bool is_late = i >= 100;

        most_gpu[is_late] = gpu > most_gpu[is_late] ? gpu : most_gpu[is_late];
        most_host[is_late] = host > most_host[is_late] ? host : most_host[is_late];
    }

    assert_that(gpu_uploaded_bytes(frame_of(test.room)->queue) >
                4 * pool_of(test.room)->pages[0]->buffers[0].size);
    assert_that(most_gpu[true] <= most_gpu[false]);
    assert_that(most_host[true] <= most_host[false] + most_host[false] / 16);
    rig_close(&test);
}

TEST(an_update_that_runs_out_of_memory_loses_no_change)
{
    rig test = rig_open(new_map(&(scree_map_desc){.chunk_vertices = 8}), SMALL_PAGE);
    uint32_t failures = 0;

    queue_landscape(test.world, 9);
    update_world(test.world);

    /* What an attempt allocated mostly stays, so each gets a little further. */
    for (scree_status status = SCREE_OUT_OF_MEMORY; status != SCREE_OK; failures++) {
        scree_error error = {0};

        test_allocator_refuse_after(&test.room->allocator, failures / 8);
        status = world_batches_update(test.batches, &error);
        assert_error(&error, status == SCREE_OK ? SCREE_OK : SCREE_OUT_OF_MEMORY);
    }

    test_allocator_stop_refusing(&test.room->allocator);
    assert_that(failures > 10);
    rig_close(&test);
}

TEST(batches_refuse_an_update_within_a_frame_and_another_renderer)
{
    rig test = rig_open(new_landscape(10), SMALL_PAGE);
    view seen = view_from_above(0, 0, 100);
    scree_error error = {0};

    renderer_begin(test.room->painter, &seen);
    world_batches_update(test.batches, &error);
    assert_error(&error, SCREE_BAD_STATE);
    studio_end(test.room);

    studio *other = studio_open(16, 16, 1);

    renderer_begin(other->painter, &seen);
    draw_world(other->painter, test.batches, NULL);
    renderer_end(other->painter, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    studio_close(other);

    world_batches_update(NULL, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(world_batches_find(NULL, (vec3){0}), 0);
    rig_close(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pool_holds_a_map_through_random_edits),
        cmocka_unit_test(the_pool_holds_a_terrain_of_many_materials_far_from_the_origin),
        cmocka_unit_test(the_pool_holds_a_level_whose_brushes_move_and_share_a_place),
        cmocka_unit_test(nothing_is_written_where_an_unfinished_frame_may_read),
        cmocka_unit_test(only_what_changed_is_uploaded),
        cmocka_unit_test(a_chunk_larger_than_a_page_gets_one_of_its_own_until_it_goes),
        cmocka_unit_test(the_pool_shrinks_when_most_of_a_world_is_gone),
        cmocka_unit_test(memory_stays_flat_over_a_long_flight),
        cmocka_unit_test(an_update_that_runs_out_of_memory_loses_no_change),
        cmocka_unit_test(batches_refuse_an_update_within_a_frame_and_another_renderer),
    };

    return RUN_TESTS(tests);
}
