/* Sequences of calls on each kind of world, and on a structure, some of them senseless and some short of
 * memory. */

#include "fuzz/support/choices.h"
#include "fuzz/support/uses.h"
#include "support/brush/levels.h"
#include "support/fracture/shapes.h"
#include "support/fracture/structures.h"
#include "support/terrain/terrains.h"

enum {
    MOST_STEPS = 24,
    MOST_IMPACTS = 6,
    MOST_POINTS = 9,
    MATERIALS = 4,
};

typedef struct session {
    choices from;
    test_allocator *allocator;
    scree_world *world;
    mirror chunks;
    scree_snapshot *snapshot;
    uint64_t snapshot_hash;
} session;

static void queue_any_edit(session *play)
{
    choices *from = &play->from;
    scree_vec2 points[MOST_POINTS];
    scree_error error = {0};
    scree_edit edit = {.points = points};

    edit.op = (int32_t)choose_below(from, SCREE_SMOOTH + 1);
    edit.shape = (int32_t)choose_below(from, SCREE_POLYGON + 1);
    edit.material = choose_below(from, MATERIALS);
    edit.detach = choose_below(from, 2);
    edit.segments = choose_below(from, 9);
    edit.fill_rule = (int32_t)choose_below(from, SCREE_NEGATIVE + 1);
    edit.at = choose_point(from);
    edit.to = choose_point(from);
    edit.radius = fabs(choose_number(from));
    edit.point_count = edit.shape == SCREE_POLYGON ? choose_below(from, MOST_POINTS + 1) : 0;

    for (uint32_t i = 0; i < edit.point_count; i++) {
        points[i].x = choose_number(from);
        points[i].y = choose_number(from);
    }

    succeeded(scree_world_edit(play->world, &edit, &error) != 0, &error);
}

/* Adds one, or changes or removes one that may not be there. */
static void queue_any_brush(session *play)
{
    choices *from = &play->from;
    vec3 points[MOST_POINTS];
    scree_plane planes[MOST_POINTS];
    scree_error error = {0};
    scree_brush_desc desc = {.points = points, .planes = planes};
    uint32_t id = choose_below(from, 12), action = choose_below(from, 8);

    desc.shape = (int32_t)choose_below(from, SCREE_BRUSH_SAME + 1);
    desc.action = (int32_t)choose_below(from, SCREE_BRUSH_CONVERT + 1);
    desc.volume = choose_below(from, SCREE_VOLUME_WATER + 1);
    desc.time = (int32_t)choose_below(from, 3);
    desc.segments = 3 + choose_below(from, 4);
    desc.box = choose_box(from);
    desc.count = desc.shape >= SCREE_BRUSH_HULL ? choose_below(from, MOST_POINTS + 1) : 0;

    for (uint32_t i = 0; i < desc.count; i++) {
        points[i] = choose_point(from);
        planes[i] = (scree_plane){points[i], 16};
    }

    for (size_t i = 0; action % 4 == 1 && i < COUNT_OF(desc.transform); i++)
        desc.transform[i] = choose_number(from) / 8;

    if (action == 7)
        succeeded(scree_brush_remove(play->world, id, &error) == SCREE_OK, &error);
    else if (action >= 5)
        succeeded(scree_brush_change(play->world, id, &desc, &error) == SCREE_OK, &error);
    else
        succeeded(scree_brush_add(play->world, &desc, &error) != 0, &error);
}

static void update_and_look(session *play)
{
    try_to_update(play->world);
    mirror_read(&play->chunks);
    assert_world_is_closed(play->world);
}

static void update_short_of_memory(session *play)
{
    uint64_t hash = hash_of(play->world);

    mirror_read(&play->chunks);
    test_allocator_refuse_after(play->allocator, choose_below(&play->from, 32));
    scree_status status = scree_world_update(play->world, NULL);
    test_allocator_stop_refusing(play->allocator);

    if (status != SCREE_OK) {
        assert_int_equal(hash_of(play->world), hash);
        assert_int_equal(mirror_read(&play->chunks), 0);
    }
}

static void change_settings(session *play)
{
    uint32_t index = choose_below(&play->from, MATERIALS);
    scree_material material = {.indestructible = choose_below(&play->from, 4) == 0};
    scree_box box = choose_box(&play->from);
    scree_error error = {0};

    assert_ok(scree_world_set_material(play->world, index, &material, NULL));
    uint64_t hash = hash_of(play->world);

    if (!succeeded(scree_world_set_anchor(play->world, index, &box, &error) == SCREE_OK, &error))
        assert_int_equal(hash_of(play->world), hash);
}

static void take_snapshot(session *play)
{
    scree_snapshot_destroy(play->snapshot);
    play->snapshot = scree_snapshot_create(play->world, NULL);
    play->snapshot_hash = hash_of(play->world);
}

static void go_back(session *play)
{
    assert_ok(scree_world_restore(play->world, play->snapshot, NULL));
    assert_int_equal(hash_of(play->world), play->snapshot_hash);
}

static void discard_queue(session *play)
{
    assert_ok(scree_world_discard(play->world, NULL));
}

static bool play_on(const trial *input, scree_world *world)
{
    void (*shape)(session *) =
        world_info_of(world).kind == SCREE_KIND_LEVEL ? queue_any_brush : queue_any_edit;
    void (*const steps[])(session *) = {queue_any_edit,
                                        queue_any_edit,
                                        queue_any_edit,
                                        queue_any_edit,
                                        shape,
                                        shape,
                                        shape,
                                        shape,
                                        update_and_look,
                                        update_and_look,
                                        update_short_of_memory,
                                        change_settings,
                                        take_snapshot,
                                        go_back,
                                        discard_queue};
    session play = {.from = {input->bytes, input->size}, .allocator = input->allocator, .world = world};

    update_world(world);
    play.chunks = mirror_create(world);
    take_snapshot(&play);

    for (int i = 0; i < MOST_STEPS && play.from.left > 0; i++)
        steps[choose_below(&play.from, COUNT_OF(steps))](&play);

    mirror_destroy(&play.chunks);
    scree_snapshot_destroy(play.snapshot);
    return use_world(input->context, world);
}

/* A coarse grid makes rounding matter. */
static bool run_map(const trial *input)
{
    scree_map_desc desc = {.resolution = option_of(input, 2) ? 0.25 : 0, .chunk_vertices = 8};
    scree_world *map = scree_map_create(input->context, &desc, NULL);

    queue_edit(map, rect_edit(SCREE_ADD, -6, -6, 6, 2));
    return play_on(input, map);
}

static bool run_level(const trial *input)
{
    uint32_t void_volume = option_of(input, 4) == 1 ? SCREE_VOLUME_SOLID : SCREE_VOLUME_AIR;
    scree_world *level =
        scree_level_create(input->context, &(scree_level_desc){.void_volume = void_volume}, NULL);

    add_brush(level, filling(!void_volume, box_brush(-6, -6, -6, 6, 2, 6)));
    return play_on(input, level);
}

/* Eight chunks meet in its middle. */
static bool run_terrain(const trial *input)
{
    scree_terrain_desc desc =
        within_cube(-6, 6, (scree_terrain_desc){.field = SCREE_FIELD_ASTEROID, .radius = 4});

    return play_on(input, scree_terrain_create(input->context, &desc, NULL));
}

static bool run_structure(const trial *input)
{
    choices from = {input->bytes, input->size};
    scree_solid *solid = solid_of_shape(input->context, shape_l());
    scree_structure_desc desc = {.part_count = 1 + choose_below(&from, 6)};

    desc.seed = choose_below(&from, 256);
    desc.tensile_strength = 10000.0 * choose_below(&from, 8);
    watched subject = watch(new_structure(solid, choose_below(&from, 4) ? on_the_ground(desc) : desc));

    for (int i = 0; i < MOST_IMPACTS && from.left > 0; i++) {
        scree_impact impact = {.at = plus(scaled(choose_point(&from), 0.125), (vec3){1, 1, 0.5})};
        uint64_t hash = scree_structure_hash(subject.structure, NULL);
        scree_error error = {0};

        impact.impulse = scaled(choose_point(&from), 100);
        impact.radius = choose_below(&from, 2) ? fabs(choose_number(&from)) / 8 : 0;

        if (succeeded(scree_structure_hit(subject.structure, &impact, &error) == SCREE_OK, &error))
            update_and_check(&subject);
        else
            assert_int_equal(scree_structure_hash(subject.structure, NULL), hash);
    }

    use_structure(input->context, subject.structure);
    subject.structure = NULL;
    stop_watching(&subject);
    return true;
}

const fuzz_target sequence_targets[] = {
    {"map_edits", run_map, seed_choices, FORM_BYTES},
    {"level_edits", run_level, seed_choices, FORM_BYTES},
    {"terrain_edits", run_terrain, seed_choices, FORM_BYTES},
    {"structure_hits", run_structure, seed_choices, FORM_BYTES},
    {0},
};
