/* Saves and snapshots. */

#include "core/save.h"
#include "support/brush/level_model.h"
#include "support/forgery.h"

#include <stdlib.h>
#include <string.h>

static level_model new_model(uint64_t seed)
{
    scree_level_desc desc = model_level_desc();

    desc.uv_scale = 0.125;
    desc.void_thickness = 3;
    return model_of(new_level(&desc), (brush_family)(seed % 4), 10, seed);
}

static void queue_random_edit(scree_world *level, random_stream *random)
{
    const int32_t operations[] = {SCREE_SUBTRACT, SCREE_ADD, SCREE_XOR, SCREE_PAINT, SCREE_SUBTRACT};
    scree_edit edit = {.radius = 1.5, .segments = 4};

    edit.op = operations[random_below(random, COUNT_OF(operations))];
    edit.shape = (int32_t)random_below(random, SCREE_CAPSULE + 1);
    edit.material = random_below(random, 5);
    edit.at.x = random_between(random, -3, 3);
    edit.at.y = random_below(random, 3);
    edit.to = plus(edit.at, (vec3){1, -2, 2});
    queue_edit(level, edit);
}

static void play(level_model *model, uint32_t update_count)
{
    for (uint32_t i = 0; i < update_count; i++) {
        queue_random_changes(model, 4);

        if (i % 2)
            queue_random_edit(model->level, &model->random);

        update_world(model->level);
    }
}

TEST(a_loaded_level_goes_on_as_the_saved_one_does)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        level_model model = new_model(seed);

        make_indestructible(model.level, 2);
        play(&model, 8);

        level_model twin = model;
        twin.level = level_through_save(model.level);
        assert_int_equal(triangle_hash_of(twin.level), triangle_hash_of(model.level));

        play(&model, 6);
        play(&twin, 6);
        assert_int_equal(hash_of(twin.level), hash_of(model.level));
        assert_int_equal(survey_update(twin.level).hash, triangle_hash_of(model.level));

        scree_world_destroy(twin.level);
        finish_level(model.level);
    }
}

TEST(the_hash_sees_all_that_a_brush_holds)
{
    const scree_brush_desc plain = box_brush(0, 0, 0, 1, 1, 1);
    const scree_face_style styles[] = {{.material = 1}, {.v = {0, 0, 1, 0}}};
    scree_brush_desc variants[] = {plain,
                                   plain,
                                   plain,
                                   plain,
                                   plain,
                                   box_brush(0, 0, 0, 1, 1, 1 + 1e-10),
                                   at_time(-1, plain),
                                   made_of(1, plain),
                                   filling(2, plain),
                                   converting(0, 1, plain),
                                   moved_by((vec3){1e-10, 0, 0}, plain)};
    uint64_t hashes[COUNT_OF(variants)];

    variants[1].user_data = (uint64_t)1 << 40;
    variants[2].lock_uvs = true;
    variants[3].styles = &styles[0];
    variants[4].styles = &styles[1];
    variants[3].style_count = variants[4].style_count = 1;

    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        scree_world *level = new_level(NULL);

        add_brush(level, variants[i]);
        update_world(level);
        hashes[i] = hash_of(level);
        finish_level(level);

        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);
    }
}

TEST(a_plain_box_takes_under_128_bytes_of_a_save)
{
    scree_world *level = new_level(NULL);

    add_brush(level, box_brush(0, 0, 0, 1, 1, 1));
    update_world(level);
    size_t size_before = scree_world_save(level, NULL, 0, NULL);

    add_brush(level, box_brush(-64, 8, 1024, 0.5, 16, 4096));
    update_world(level);
    assert_in_range(scree_world_save(level, NULL, 0, NULL) - size_before, 1, 128);
    finish_level(level);
}

typedef struct moment {
    scree_snapshot *snapshot;
    level_model model;
    uint64_t hash, triangle_hash;
} moment;

static moment moment_of(const level_model *model)
{
    return (moment){scree_snapshot_create(model->level, NULL), *model, hash_of(model->level),
                    triangle_hash_of(model->level)};
}

TEST(snapshots_restore_in_any_order_and_play_goes_on_from_them)
{
    static moment moments[6];

    for (uint64_t seed = 0; seed < 8; seed++) {
        level_model model = new_model(seed);
        mirror copy = mirror_create(model.level);

        for (size_t i = 0; i < COUNT_OF(moments); i++) {
            moments[i] = moment_of(&model);
            play(&model, 2);
        }

        for (uint64_t step = 0; step < 10; step++) {
            moment *chosen = &moments[scramble(100 * seed + step) % COUNT_OF(moments)];

            assert_ok(scree_world_restore(model.level, chosen->snapshot, NULL));
            assert_int_equal(hash_of(model.level), chosen->hash);
            assert_int_equal(triangle_hash_of(model.level), chosen->triangle_hash);
            assert_level_mirror_catches_up(&copy);

            model = chosen->model;
            model.random.state += step;
            play(&model, 2);
            scree_snapshot_destroy(chosen->snapshot);
            *chosen = moment_of(&model);

            scree_world *fresh = level_through_save(model.level);
            assert_int_equal(survey_update(fresh).hash, chosen->triangle_hash);
            scree_world_destroy(fresh);
        }

        mirror_destroy(&copy);
        finish_level(model.level);

        for (size_t i = 0; i < COUNT_OF(moments); i++)
            scree_snapshot_destroy(moments[i].snapshot);
    }
}

TEST(restoring_reports_only_the_chunks_that_differ)
{
    scree_world *level = new_level(NULL);

    for (int i = 0; i < 20; i++)
        add_brush(level, box_brush(2 * i, 0, 0, 2 * i + 1, 1, 1));

    update_world(level);
    scree_snapshot *snapshot = scree_snapshot_create(level, NULL);
    mirror copy = mirror_create(level);

    assert_ok(scree_world_restore(level, snapshot, NULL));
    assert_int_equal(mirror_read(&copy), 0);

    remove_brush(level, 7);
    change_brush(level, 9, made_of(1, box_brush(16, 0, 0, 17, 2, 1)));
    update_world(level);
    assert_int_equal(mirror_read(&copy), 2);

    assert_ok(scree_world_restore(level, snapshot, NULL));
    assert_int_equal(mirror_read(&copy), 2);
    assert_int_equal(scree_level_get_rebuilt(level, NULL, 0, NULL), 2);

    scree_snapshot_destroy(snapshot);
    mirror_destroy(&copy);
    finish_level(level);
}

TEST(changes_that_are_queued_across_a_restore_still_apply)
{
    scree_world *level = new_level(NULL);
    uint64_t old = add_brush(level, box_brush(0, 0, 0, 1, 1, 1));

    update_world(level);
    scree_snapshot *snapshot = scree_snapshot_create(level, NULL);
    uint64_t undone = add_brush(level, box_brush(2, 0, 0, 4, 1, 1));
    update_world(level);

    uint64_t queued = add_brush(level, box_brush(5, 0, 0, 9, 1, 1));
    change_brush(level, old, box_brush(0, 0, 0, 1, 8, 1));
    remove_brush(level, undone);
    assert_ok(scree_world_restore(level, snapshot, NULL));
    assert_int_not_equal(add_brush(level, box_brush(0, 0, 2, 1, 1, 18)), queued);
    assert_near(survey_exact_update(level).volume, 4 + 8 + 16, 1e-9);

    scree_snapshot_destroy(snapshot);
    finish_level(level);
}

/* Small, yet with a bit of everything. */
static saved_world make_save(void)
{
    const scree_face_style style = {.material = 300, .u = {1, 0, 0, 0.5F}, .v = {0, 1, 1, 0}};
    scree_world *level = new_level(NULL);
    scree_brush_desc swap = shape_brush(SCREE_BRUSH_CONE, (scree_box){{0.1, 0, 0}, {2, 2, 2}}, 3);

    swap.action = SCREE_BRUSH_TABLE;
    swap.table[0] = 1;
    swap.user_data = 5;
    swap.styles = &style;
    swap.style_count = 1;

    make_indestructible(level, 1);
    add_brush(level, box_brush(0, 0, 0, 4, 1, 4));
    add_brush(level, turned_by(0.5, (vec3){1, 0, 0}, (vec3){0}, swap));
    apply_edit(level,
               (scree_edit){.op = SCREE_SUBTRACT, .shape = SCREE_BOX, .at = {1, -1, 1}, .to = {3, 2, 3}});

    saved_world save = save_of(level);
    finish_level(level);
    return save;
}

/* From a block of exactly this size, so that a sanitizer sees any read beyond it. */
static scree_world *load_or_refuse(const uint8_t *bytes, size_t size)
{
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    uint8_t *block = test_allocate(size, 1);
    scree_error error = {0};
    scree_world *level = scree_level_load(context, memcpy(block + 1, bytes, size), size, &error);

    assert_error(&error, level                                  ? SCREE_OK
                         : error.code == SCREE_VERSION_MISMATCH ? error.code
                                                                : SCREE_BAD_DATA);
    scree_context_destroy(context);
    free(block);
    return level;
}

TEST(a_save_that_is_cut_short_or_damaged_is_refused)
{
    saved_world save = make_save();
    uint8_t *forged = test_allocate(save.size, 1);

    for (size_t i = 0; i < save.size; i++) {
        assert_null(load_or_refuse(save.bytes, i));
        save.bytes[i] ^= (uint8_t)(1U << i % 8);
        assert_null(load_or_refuse(save.bytes, save.size));
        save.bytes[i] ^= (uint8_t)(1U << i % 8);
    }

    for (uint64_t word = 0; word < (save.size - SAVE_HEADER_SIZE) / 4; word++)
        assert_null(load_or_refuse(forged, forge_save(save.bytes, save.size, word, 0, forged)));

    free(forged);
    free(save.bytes);
}

TEST(a_forged_save_is_refused_or_gives_a_level_that_works)
{
    const uint32_t changes[] = {1, UINT32_MAX, 7, 1U << 8, 1U << 16, 1U << 24, 1U << 30, 1U << 31};
    saved_world save = make_save();
    uint8_t *forged = test_allocate(save.size, 1);
    uint32_t counts[2] = {0};

    for (uint64_t i = 0; i < (save.size - SAVE_HEADER_SIZE) / 4 * COUNT_OF(changes); i++) {
        forge_save(save.bytes, save.size, i / COUNT_OF(changes), changes[i % COUNT_OF(changes)], forged);
        scree_world *level = load_or_refuse(forged, save.size);

        counts[level != NULL]++;

        if (level) {
            add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(0.5, 0.5, 0.5, 1.5, 3, 1.5)));
            survey_update(level);
            finish_level(level);
        }
    }

    assert_true(counts[0] > 100 && counts[1] > 100);
    free(forged);
    free(save.bytes);
}

TEST(a_map_is_not_loaded_as_a_level)
{
    scree_world *map = new_map(NULL);
    saved_world save = save_of(map);

    assert_null(load_or_refuse(save.bytes, save.size));
    free(save.bytes);
    scree_world_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_level_goes_on_as_the_saved_one_does),
        cmocka_unit_test(the_hash_sees_all_that_a_brush_holds),
        cmocka_unit_test(a_plain_box_takes_under_128_bytes_of_a_save),
        cmocka_unit_test(snapshots_restore_in_any_order_and_play_goes_on_from_them),
        cmocka_unit_test(restoring_reports_only_the_chunks_that_differ),
        cmocka_unit_test(changes_that_are_queued_across_a_restore_still_apply),
        cmocka_unit_test(a_save_that_is_cut_short_or_damaged_is_refused),
        cmocka_unit_test(a_forged_save_is_refused_or_gives_a_level_that_works),
        cmocka_unit_test(a_map_is_not_loaded_as_a_level),
    };

    return RUN_TESTS(tests);
}
