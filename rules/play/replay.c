/* A replay is a save (core/save.h), which gives it a length and a checksum. Its words are:

       version   seed (2)   bots   difficulty   has a player   faction   is endless   ticks   last hash (2)
       a hash (2) for tick 0, and for each multiple of TICKS_PER_CHECK
       with a player, for each tick: pitch and yaw, roll and thrust, strafe and lift, buttons */

#include "rules/play/replay.h"

#include "core/context.h"
#include "core/error.h"
#include "core/save.h"

enum {
    REPLAY_KIND = 0x594C5052, /* "RPLY", far from the library's kinds */
    WORDS_PER_HASH = 2,
    WORDS_PER_CONTROLS = 4,
    FIRST_CAPACITY = 60 * TICKS_PER_SECOND,
};

struct replay {
    heap *memory;
    skirmish_desc desc;
    uint32_t tick_count, capacity;
    ship_controls *controls; /* NULL with no player */
    uint64_t *hashes, last_hash;
};

static uint32_t hash_count(uint32_t ticks)
{
    return ticks / TICKS_PER_CHECK + 1;
}

static scree_status make_room(replay *tape, uint32_t capacity)
{
    uint64_t *hashes = heap_enlarge(tape->memory, tape->hashes, tape->hashes ? hash_count(tape->capacity) : 0,
                                    hash_count(capacity), sizeof *hashes);
    TRY_MEMORY(hashes);
    tape->hashes = hashes;

    if (tape->desc.has_player) {
        ship_controls *controls =
            heap_enlarge(tape->memory, tape->controls, tape->capacity, capacity, sizeof *controls);
        TRY_MEMORY(controls);
        tape->controls = controls;
    }

    tape->capacity = capacity;
    return SCREE_OK;
}

static replay *allocate_replay(heap *memory, const skirmish_desc *desc, uint32_t capacity, scree_error *error)
{
    replay *tape = HEAP_NEW(memory, replay);

    if (tape)
        *tape = (replay){.memory = memory, .desc = *desc};

    if (error_explain(error, tape ? make_room(tape, capacity) : SCREE_OUT_OF_MEMORY) == SCREE_OK)
        return tape;

    replay_destroy(tape);
    return NULL;
}

void replay_destroy(replay *tape)
{
    if (!tape)
        return;

    heap_free(tape->controls);
    heap_free(tape->hashes);
    heap_free(tape);
}

/* Recording */

replay *replay_create(scree_context *context, const skirmish_desc *desc, const match *game,
                      scree_error *error)
{
    replay *tape = allocate_replay(context->memory, desc, FIRST_CAPACITY, error);

    if (tape)
        tape->hashes[0] = match_course_hash(game);

    return tape;
}

scree_status replay_note_tick(replay *tape, const ship_controls *player, const match *game,
                              scree_error *error)
{
    if (tape->tick_count == MOST_REPLAY_TICKS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a replay holds at most %d ticks", MOST_REPLAY_TICKS);

    if (tape->tick_count == tape->capacity)
        TRY(error_explain(error, make_room(tape, 2 * tape->capacity)));

    if (tape->controls && player)
        tape->controls[tape->tick_count] = *player;

    if (++tape->tick_count % TICKS_PER_CHECK == 0)
        tape->hashes[tape->tick_count / TICKS_PER_CHECK] = match_course_hash(game);

    return SCREE_OK;
}

static void save_axes(save_writer *writer, int16_t low, int16_t high)
{
    save_word(writer, (uint16_t)low | (uint32_t)(uint16_t)high << 16);
}

static void write_replay(const void *source, save_writer *writer)
{
    const replay *tape = source;

    save_word(writer, REPLAY_VERSION);
    save_long(writer, tape->desc.seed);
    save_word(writer, tape->desc.bot_count);
    save_word(writer, tape->desc.skill);
    save_word(writer, tape->desc.has_player);
    save_word(writer, tape->desc.player_faction);
    save_word(writer, tape->desc.is_endless);
    save_word(writer, tape->tick_count);
    save_long(writer, tape->last_hash);

    for (uint32_t i = 0; i < hash_count(tape->tick_count); i++)
        save_long(writer, tape->hashes[i]);

    for (uint32_t tick = 0; tape->controls && tick < tape->tick_count; tick++) {
        const ship_controls *controls = &tape->controls[tick];

        save_axes(writer, controls->pitch, controls->yaw);
        save_axes(writer, controls->roll, controls->thrust);
        save_axes(writer, controls->strafe, controls->lift);
        save_word(writer, controls->buttons);
    }
}

size_t replay_save(replay *tape, const match *game, void *buffer, size_t capacity, scree_error *error)
{
    tape->last_hash = match_course_hash(game);
    return save_to_buffer(REPLAY_KIND, write_replay, tape, buffer, capacity, error);
}

/* Playing */

static scree_status load_head(save_reader *reader, replay *head, scree_error *error)
{
    skirmish_desc *desc = &head->desc;
    scree_error fault = {0};

    if (reader->kind != REPLAY_KIND)
        return FAIL(error, SCREE_BAD_DATA, "this is one of scree's saves, not a replay");

    uint32_t version = load_word(reader);

    if (version != REPLAY_VERSION)
        return FAIL(error, SCREE_VERSION_MISMATCH,
                    "the replay is of version %u of the rules, and these are %d", version, REPLAY_VERSION);

    desc->seed = load_long(reader);
    desc->bot_count = load_word(reader);
    desc->skill = (difficulty)load_word(reader);
    desc->has_player = load_word(reader) != 0;
    desc->player_faction = (faction)load_word(reader);
    desc->is_endless = load_word(reader) != 0;
    head->tick_count = load_word(reader);
    head->last_hash = load_long(reader);

    if (skirmish_check_desc(desc, &fault) != SCREE_OK)
        return FAIL(error, SCREE_BAD_DATA, "the replay is damaged: %.200s", fault.message);

    uint64_t words = (uint64_t)hash_count(head->tick_count) * WORDS_PER_HASH +
                     (desc->has_player ? (uint64_t)head->tick_count * WORDS_PER_CONTROLS : 0);

    if (reader->overrun || head->tick_count > MOST_REPLAY_TICKS || reader->words_left != words)
        return FAIL(error, SCREE_BAD_DATA, "the replay is damaged: its length does not suit its %u ticks",
                    head->tick_count);

    return SCREE_OK;
}

static void load_axes(save_reader *reader, int16_t *low, int16_t *high)
{
    uint32_t word = load_word(reader);

    *low = (int16_t)(word & 0xFFFF);
    *high = (int16_t)(word >> 16);
}

replay *replay_load(scree_context *context, const void *bytes, size_t size, scree_error *error)
{
    save_reader reader;
    replay head = {0};

    if (load_begin_as("replay", bytes, size, &reader, error) != SCREE_OK ||
        load_head(&reader, &head, error) != SCREE_OK)
        return NULL;

    replay *tape = allocate_replay(context->memory, &head.desc, head.tick_count + 1, error);

    if (!tape)
        return NULL;

    tape->tick_count = head.tick_count;
    tape->last_hash = head.last_hash;

    for (uint32_t i = 0; i < hash_count(tape->tick_count); i++)
        tape->hashes[i] = load_long(&reader);

    for (uint32_t tick = 0; tape->controls && tick < tape->tick_count; tick++) {
        ship_controls *controls = &tape->controls[tick];

        load_axes(&reader, &controls->pitch, &controls->yaw);
        load_axes(&reader, &controls->roll, &controls->thrust);
        load_axes(&reader, &controls->strafe, &controls->lift);
        controls->buttons = (uint8_t)load_word(&reader);
    }

    return tape;
}

const skirmish_desc *replay_desc(const replay *tape)
{
    return &tape->desc;
}

uint32_t replay_tick_count(const replay *tape)
{
    return tape->tick_count;
}

ship_controls replay_controls(const replay *tape, uint32_t tick)
{
    return tape->controls && tick < tape->tick_count ? tape->controls[tick] : (ship_controls){0};
}

scree_status replay_check(const replay *tape, const match *game, scree_error *error)
{
    uint32_t tick = match_get_state(game)->tick;
    bool is_last = tick == tape->tick_count;

    if (tick > tape->tick_count || (!is_last && tick % TICKS_PER_CHECK != 0))
        return SCREE_OK;

    if (match_course_hash(game) == (is_last ? tape->last_hash : tape->hashes[tick / TICKS_PER_CHECK]))
        return SCREE_OK;

    if (tick == 0)
        return FAIL_AT(
            error, SCREE_BAD_DATA, 0,
            "the match differs from the replay from its start: another build of the game recorded it");

    return FAIL_AT(error, SCREE_BAD_DATA, tick,
                   "the match departs from the replay between ticks %u and %u: another build of the game "
                   "recorded it, or it was altered",
                   (tick - 1) / TICKS_PER_CHECK * TICKS_PER_CHECK, tick);
}
