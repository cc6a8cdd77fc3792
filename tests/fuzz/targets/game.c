/* What the game reads: its packets, straight from memory, and its files. */

#include "fuzz/support/uses.h"
#include "game/common/settings.h"
#include "net/cargo.h"
#include "render/sky/hdr_file.h"
#include "rules/play/replay.h"
#include "rules/protocol/downlink.h"
#include "rules/protocol/messages.h"
#include "rules/support/quarry.h"
#include "support/scratch.h"

#include "core/context.h"

enum {
    MOST_PLAYED_TICKS = 30,
    MOST_PACKETS = 8,
};

static uint8_t written[1 << 16];

/* Packets */

/* What was read is written as a message that reads, and is then written the same. */
static bool read_as_message(const trial *input)
{
    static message said;
    scree_error error = {0};

    if (!succeeded(message_read(input->bytes, input->size, &said, &error) == SCREE_OK, &error))
        return false;

    size_t size = message_write(&said, NULL, 0);
    uint8_t *first = test_allocate(size, 2), *second = first + size;

    message_write(&said, first, size);
    assert_ok(message_read(first, size, &said, NULL));
    assert_int_equal(message_write(&said, second, size), size);
    assert_memory_equal(first, second, size);
    free(first);
    return true;
}

static bool read_as_inputs(const trial *input)
{
    input_packet packet;
    scree_error error = {0};

    if (!succeeded(inputs_read(input->bytes, input->size, &packet, &error) == SCREE_OK, &error))
        return false;

    assert_that(packet.count <= MOST_INPUTS_IN_PACKET);
    assert_ok(inputs_read(written, inputs_write(&packet, written), &packet, NULL));
    return true;
}

static bool run_packet(const trial *input)
{
    assert_that(cargo_of(input->bytes, input->size).parcel_count <= input->size);
    return read_as_message(input) | read_as_inputs(input);
}

static void seed_packets(scree_context *context)
{
    static message said = {.version = PROTOCOL_VERSION,
                           .name = "Zo\xC3\xAB",
                           .password = "word",
                           .round = 2,
                           .tick = 90,
                           .thing = 3,
                           .save = "save",
                           .save_size = 4,
                           .blows = {{.kind = BLOW_GROW, .radius = 8},
                                     {.kind = BLOW_CARVE, .target = 1, .to = {1, 2, 3}, .radius = 2}},
                           .checks = {{1, 77}},
                           .blow_count = 2,
                           .pilots = {{true, false, "Pilot", 40}}};
    input_packet inputs = {
        .round = 1, .last_input = 9, .controls = {{.pitch = 500, .buttons = 1}}, .count = 3};

    (void)context;
    said.check_count = 1;
    add_seed(written, inputs_write(&inputs, written));

    for (said.kind = MESSAGE_HELLO; said.kind <= MESSAGE_FAREWELL; said.kind++) {
        said.checks[0].thing = said.kind == MESSAGE_FAREWELL ? EVERY_THING : 1;
        add_seed(written, message_write(&said, written, sizeof written));
    }
}

static void assert_is_placed(const placement *at)
{
    assert_that(isfinite(taxicab_norm(at->position)));
    assert_that(lengthf(vector_part(at->rotation)) < 1.01);
}

/* A client indexes its tables with these, and hands the rest to its physics. */
static void assert_snapshot_makes_sense(const snapshot *read)
{
    assert_that(read->motion_count <= MOST_MOTIONS && read->event_count <= MOST_EVENTS);
    assert_that(read->state.shot_count <= COUNT_OF(read->state.shots));

    for (const ship_state *ship = read->state.ships; ship < read->state.ships + MOST_SHIPS; ship++) {
        assert_that(ship->faction < FACTION_COUNT && ship->next_faction < FACTION_COUNT);
        assert_is_placed(&ship->at);
    }

    for (const shot_state *shot = read->state.shots; shot < read->state.shots + read->state.shot_count;
         shot++)
        assert_that(shot->ship >= NO_SHIP && shot->ship < MOST_SHIPS && shot->faction < FACTION_COUNT);

    for (uint32_t i = 0; i < read->motion_count; i++) {
        thing_motion later = reckoned_motion(&read->motions[i], 1);

        assert_is_placed(&later.state.at);
    }

    for (uint32_t i = 0; i < read->event_count; i++) {
        const game_event *event = &read->events[i].event;

        assert_that(event->kind <= EVENT_MATCH_ENDED && isfinite(event->amount));
        assert_that(event->ship >= NO_SHIP && event->ship < MOST_SHIPS);
        assert_that(event->other >= NO_SHIP && event->other < MOST_SHIPS);
    }
}

/* Several, since one builds on another. Each follows two bytes of its size. */
static bool run_snapshots(const trial *input)
{
    snapshot_reader *reader = snapshot_reader_create(input->context, ROUND, VIEWER, NULL);
    bool were_all_read = true;

    for (size_t at = 0, count = 0; at + 2 < input->size && count < MOST_PACKETS; count++) {
        size_t claimed = input->bytes[at] | (size_t)input->bytes[at + 1] << 8, left = input->size - at - 2;
        size_t size = claimed < left ? claimed : left;
        uint8_t *packet = malloc(size ? size : 1);
        input_packet before = {0}, after = {0};
        scree_error error = {0};
        const snapshot *read;

        assert_that(packet != NULL);
        memcpy(packet, input->bytes + at + 2, size);
        snapshot_reader_give_receipts(reader, &before);
        succeeded(snapshot_read(reader, packet, size, &read, &error) == SCREE_OK, &error);
        snapshot_reader_give_receipts(reader, &after);

        if (read)
            assert_snapshot_makes_sense(read);
        else
            assert_that(after.last_snapshot == before.last_snapshot &&
                        after.earlier_snapshots == before.earlier_snapshots);

        were_all_read &= read != NULL;
        at += 2 + size;
        free(packet);
    }

    snapshot_reader_destroy(reader);
    return were_all_read;
}

static void seed_snapshots(scree_context *context)
{
    downlink *line = downlink_open((line_faults){0});
    made_match *made = make_match(2);
    size_t size = 0;

    (void)context;

    for (int32_t i = VIEWER + 2; i < MOST_SHIPS; i++)
        made->state.ships[i] = (ship_state){0};

    for (int i = 0; i < 3; i++) {
        make_shot(made);
        coast(made);
        add_event(
            &made->state.events,
            &(game_event){.kind = i ? EVENT_SHIP_HIT : EVENT_SHIP_DESTROYED, .ship = VIEWER, .amount = 5});
        snapshot_writer_note_tick(line->writer, &made->state);

        size_t packet_size = exchange(line, &made->state);

        written[size++] = (uint8_t)packet_size;
        written[size++] = (uint8_t)(packet_size >> 8);
        memcpy(written + size, line->written.bytes, packet_size);
        size += packet_size;
        add_seed(written, size);
    }

    downlink_close(line);
    free(made);
}

static bool run_matter(const trial *input)
{
    matter *stuff = matter_create(input->context, quarry_shipyard(), NULL);
    uint64_t hash = matter_hash(stuff);
    scree_error error = {0};
    bool is_loaded = succeeded(matter_load(stuff, input->bytes, input->size, &error) == SCREE_OK, &error);
    const lump *first = matter_at(stuff, 0);
    blow_outcome outcome;

    assert_that(is_loaded || matter_hash(stuff) == hash);

    if (first) {
        assert_mesh_is_readable(first->mesh);
        matter_take(stuff, &(blow){.kind = BLOW_SHATTER, .target = first->id, .at = first->center}, &outcome,
                    NULL);
    }

    matter_destroy(stuff);
    return is_loaded;
}

static void add_matter_as_seed(const quarry *pit, thing_id id)
{
    saved_matter save = quarry_save(pit, id);

    add_seed(save.bytes, save.size);
    free(save.bytes);
}

static void seed_matter(scree_context *context)
{
    quarry *pit = quarry_open(1);
    thing_id rock = quarry_grow(pit, 1, SMALLEST_GROWTH);

    (void)context;
    add_matter_as_seed(pit, EVERY_THING);
    quarry_carve(pit, rock, quarry_any_point(pit, rock, &(random_stream){1}), (vec3){0, 0, 0}, 0.3);
    add_matter_as_seed(pit, rock);
    add_matter_as_seed(pit, quarry_deal(pit, (blow){.kind = BLOW_WRECK}).first_new);
    quarry_close(pit);
}

/* Files */

/* A field of asteroids takes seconds to grow, so the controls are flown in empty space. */
static match *open_empty_match(scree_context *context, const skirmish_desc *desc)
{
    match *game = match_create(context, &(match_desc){.seed = desc->seed}, quarry_shipyard(), NULL);

    assert_int_equal(match_join(game, desc->has_player ? desc->player_faction : 0, "Pilot", NULL),
                     PLAYER_SHIP);
    return game;
}

static bool run_replay(const trial *input)
{
    scree_error error = {0};
    replay *tape = replay_load(input->context, input->bytes, input->size, &error);

    if (!succeeded(tape != NULL, &error))
        return false;

    match *game = open_empty_match(input->context, replay_desc(tape));

    for (uint32_t tick = 0; tick < replay_tick_count(tape) && tick < MOST_PLAYED_TICKS; tick++) {
        ship_controls controls[MOST_SHIPS] = {[PLAYER_SHIP] = replay_controls(tape, tick)};

        assert_ok(match_step(game, controls, NULL));
        succeeded(replay_check(tape, game, &error) == SCREE_OK, &error);
    }

    assert_is_placed(&match_get_state(game)->ships[PLAYER_SHIP].at);
    match_destroy(game);
    replay_destroy(tape);
    return true;
}

static void seed_replays(scree_context *context)
{
    for (uint32_t players = 0; players < 2; players++) {
        skirmish_desc desc = {.seed = 7, .bot_count = 3, .has_player = players};
        match *game = open_empty_match(context, &desc);
        replay *tape = replay_create(context, &desc, game, NULL);

        for (int tick = 0; tick < 8; tick++)
            assert_ok(replay_note_tick(tape, &(ship_controls){.thrust = FULL_AXIS, .buttons = BUTTON_FIRE},
                                       game, NULL));

        add_seed(written, replay_save(tape, game, written, sizeof written, NULL));
        replay_destroy(tape);
        match_destroy(game);
    }
}

/* Even a damaged file gives settings that are in range, and that can be written and read again. */
static bool run_settings(const trial *input)
{
    test_path path = scratch_file("settings", input->bytes, input->size);
    game_settings chosen, again;
    scree_error error = {0};
    bool was_whole = succeeded(settings_read(path.text, &chosen, &error) == SCREE_OK, &error);

    assert_ok(settings_write(path.text, &chosen, NULL));
    assert_ok(settings_read(path.text, &again, NULL));

    for (setting_id which = 0; which < SETTING_COUNT; which++)
        assert_int_equal(setting_get(&again, which), setting_get(&chosen, which));

    for (text_id which = 0; which < TEXT_COUNT; which++)
        assert_string_equal(again.texts[which], chosen.texts[which]);

    return was_whole;
}

static void seed_settings(scree_context *context)
{
    test_path path = scratch_path("usual");
    game_settings chosen = usual_settings();

    (void)context;
    assert_that(text_set(&chosen, TEXT_NAME, "Two words") && text_set(&chosen, TEXT_ADDRESS, USUAL_ADDRESS));
    assert_ok(settings_write(path.text, &chosen, NULL));
    add_seed_of_file(path.text);
}

static bool run_hdr(const trial *input)
{
    arena memory = {.memory = input->context->memory};
    scree_error error = {0};
    panorama sky;
    bool was_read = succeeded(
        hdr_read(scratch_file("sky.hdr", input->bytes, input->size).text, &memory, &sky, &error) == SCREE_OK,
        &error);

    if (was_read) {
        assert_ok(panorama_check(&sky, NULL));
        assert_that(panorama_resized(&sky, 4, 2, &memory) && panorama_packed(&sky, &memory));
    }

    arena_destroy(&memory);
    return was_read;
}

static void seed_hdrs(scree_context *context)
{
    static const char plain[] =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\nEXPOSURE=2\n\n+X 2 -Y 2\nabc\200def\201ghi\177\1\1\1\1";
    static const char runs[] = "#?RGBE\n\n-Y 1 +X 8\n\2\2\0\10\210a\2bc\206d\210e\210\200";

    (void)context;
    add_seed(plain, sizeof plain - 1);
    add_seed(runs, sizeof runs - 1);
}

const fuzz_target game_targets[] = {
    {"packet", run_packet, seed_packets, FORM_BYTES},
    {"snapshots", run_snapshots, seed_snapshots, FORM_BYTES},
    {"matter_save", run_matter, seed_matter, FORM_SAVE},
    {"replay", run_replay, seed_replays, FORM_SAVE},
    {"settings", run_settings, seed_settings, FORM_TEXT},
    {"hdr", run_hdr, seed_hdrs, FORM_BYTES},
    {0},
};
