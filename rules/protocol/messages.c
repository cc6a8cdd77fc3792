/* Messages' bytes. One description of each serves for writing and for reading, so the two cannot differ.
   All fields are whole bytes, little-endian. */

#include "rules/protocol/messages.h"

#include "core/error.h"
#include "net/bits.h"
#include "rules/protocol/names.h"

#include <stdlib.h>
#include <string.h>

/* Writes the values that pass through it, or replaces them with those that it reads. */
typedef struct passage {
    bool is_reading;
    bit_writer writer;
    bit_reader reader;
    const char *fault; /* the first thing that was read and is out of range */
} passage;

static void require(passage *way, bool holds, const char *what)
{
    if (way->is_reading && !holds && !way->fault)
        way->fault = what;
}

/* Fields */

static uint64_t pass_bits(passage *way, uint64_t value, uint32_t count)
{
    if (way->is_reading)
        return take_bits(&way->reader, count);

    put_bits(&way->writer, value, count);
    return value;
}

static uint32_t pass_word(passage *way, uint32_t value)
{
    return (uint32_t)pass_bits(way, value, 32);
}

/* One byte. If it is read and is not below the limit, it gives 0. */
static uint32_t pass_below(passage *way, uint32_t value, uint32_t limit, const char *what)
{
    value = (uint32_t)pass_bits(way, value, 8);
    require(way, value < limit, what);
    return way->is_reading && value >= limit ? 0 : value;
}

static faction pass_faction(passage *way, faction which)
{
    return (faction)pass_below(way, which, FACTION_COUNT, "a faction");
}

static double pass_number(passage *way, double value, double least, double most, const char *what)
{
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    bits = pass_bits(way, bits, 64);
    memcpy(&value, &bits, sizeof value);
    require(way, value >= least && value <= most, what);
    return value;
}

static vec3 pass_point(passage *way, vec3 point)
{
    point.x = pass_number(way, point.x, -FURTHEST_BLOW, FURTHEST_BLOW, "a blow's place");
    point.y = pass_number(way, point.y, -FURTHEST_BLOW, FURTHEST_BLOW, "a blow's place");
    point.z = pass_number(way, point.z, -FURTHEST_BLOW, FURTHEST_BLOW, "a blow's place");
    return point;
}

static void pass_text(passage *way, char *text, uint32_t size)
{
    const char *zero = memchr(text, 0, size);
    uint32_t length = pass_below(way, zero ? (uint32_t)(zero - text) : size - 1, size, "a text's length");

    for (uint32_t i = 0; i < length; i++) {
        text[i] = (char)pass_bits(way, (uint8_t)text[i], 8);
        require(way, text[i] != 0, "a character");
    }
}

static void pass_name(passage *way, char name[NAME_SIZE])
{
    pass_text(way, name, NAME_SIZE);

    if (way->is_reading)
        make_plain_name(name, name);
}

static void pass_save(passage *way, message *said)
{
    size_t size = said->save_size = (size_t)pass_bits(way, said->save_size, 32);
    size_t *position = way->is_reading ? &way->reader.position : &way->writer.position;
    size_t start = *position / 8, room = way->is_reading ? way->reader.size : way->writer.size;
    bool fits = start <= room && size <= room - start;

    require(way, fits, "a save's size");

    if (fits && size > 0 && way->is_reading)
        said->save = way->reader.bytes + start;
    else if (fits && size > 0)
        memcpy(way->writer.bytes + start, said->save, size);

    *position += 8 * size;
}

/* Parts */

static void pass_blow(passage *way, blow *dealt)
{
    blow_kind kind = dealt->kind = (blow_kind)pass_below(way, dealt->kind, BLOW_REMOVE + 1, "a kind of blow");

    if (kind == BLOW_CARVE || kind == BLOW_SHATTER || kind == BLOW_REMOVE) {
        dealt->target = pass_word(way, dealt->target);
        require(way, dealt->target != 0, "a blow's target");
    }

    if (kind == BLOW_GROW || kind == BLOW_BUILD || kind == BLOW_WRECK || kind == BLOW_SHATTER)
        dealt->seed = pass_bits(way, dealt->seed, 64);

    if (kind == BLOW_WRECK || kind == BLOW_CARVE || kind == BLOW_SHATTER)
        dealt->at = pass_point(way, dealt->at);

    if (kind == BLOW_GROW)
        dealt->radius =
            pass_number(way, dealt->radius, SMALLEST_GROWTH, LARGEST_GROWTH, "an asteroid's radius");

    if (kind == BLOW_WRECK)
        dealt->owner = pass_faction(way, dealt->owner);

    if (kind == BLOW_CARVE) {
        dealt->to = pass_point(way, dealt->to);
        dealt->radius = pass_number(way, dealt->radius, NARROWEST_CARVE, WIDEST_CARVE, "a carve's radius");
        require(way, length_of(minus(dealt->to, dealt->at)) <= LONGEST_CARVE, "a carve's length");
    }
}

static void pass_blows(passage *way, message *said)
{
    said->blow_count = pass_below(way, said->blow_count, MOST_BLOWS_IN_MESSAGE + 1, "a count of blows");

    for (uint32_t i = 0; i < said->blow_count; i++)
        pass_blow(way, &said->blows[i]);
}

static void pass_checks(passage *way, message *said)
{
    said->check_count = pass_below(way, said->check_count, MOST_CHECKS_IN_MESSAGE + 1, "a count of checks");

    for (uint32_t i = 0; i < said->check_count; i++) {
        said->checks[i].thing = pass_word(way, said->checks[i].thing);
        said->checks[i].hash = pass_bits(way, said->checks[i].hash, 64);
    }
}

static void pass_pilot(passage *way, pilot_entry *pilot)
{
    enum {
        NOBODY,
        PLAYER,
        BOT,
        KIND_COUNT
    };

    uint32_t kind = !pilot->is_present ? NOBODY : pilot->is_bot ? BOT : PLAYER;

    kind = pass_below(way, kind, KIND_COUNT, "a kind of pilot");
    pilot->is_present = kind != NOBODY;
    pilot->is_bot = kind == BOT;

    if (pilot->is_present) {
        pass_name(way, pilot->name);
        pilot->ping = (uint16_t)pass_bits(way, pilot->ping, 16);
    }
}

/* Messages */

static bool is_foreign_hello(const message *said)
{
    return said->kind == MESSAGE_HELLO && said->version != PROTOCOL_VERSION;
}

static void pass_hello(passage *way, message *said)
{
    said->version = pass_word(way, said->version);

    if (way->is_reading && is_foreign_hello(said))
        return;

    said->faction = pass_faction(way, said->faction);
    pass_name(way, said->name);
    pass_text(way, said->password, PASSWORD_SIZE);
}

static void pass_round(passage *way, message *said)
{
    said->round = pass_word(way, said->round);
    said->seed = pass_bits(way, said->seed, 64);
    said->tick = pass_word(way, said->tick);
    said->ship = (int32_t)pass_below(way, (uint32_t)said->ship, MOST_SHIPS, "a ship");
    pass_save(way, said);
}

static void pass_message(passage *way, message *said)
{
    said->kind = (message_kind)pass_below(way, said->kind, MESSAGE_FAREWELL + 1, "a kind");

    switch (said->kind) {
    case MESSAGE_HELLO:
        pass_hello(way, said);
        break;
    case MESSAGE_FACTION:
        said->faction = pass_faction(way, said->faction);
        break;
    case MESSAGE_FETCH:
        said->thing = pass_word(way, said->thing);
        break;
    case MESSAGE_ROUND:
        pass_round(way, said);
        break;
    case MESSAGE_BLOWS:
        said->tick = pass_word(way, said->tick);
        pass_blows(way, said);
        pass_checks(way, said);
        break;
    case MESSAGE_SAVE:
        said->thing = pass_word(way, said->thing);
        pass_save(way, said);
        break;
    case MESSAGE_ROSTER:
        for (uint32_t i = 0; i < MOST_SHIPS; i++)
            pass_pilot(way, &said->pilots[i]);
        break;
    case MESSAGE_FAREWELL:
        said->tick = pass_word(way, said->tick);
        pass_checks(way, said);
        break;
    }
}

size_t message_write(const message *said, void *bytes, size_t capacity)
{
    passage way = {.writer = {.bytes = bytes, .size = capacity}};
    message copy = *said;

    pass_message(&way, &copy);
    return written_size(&way.writer);
}

scree_status message_send(endpoint *end, peer_id peer, const message *said, scree_error *error)
{
    if (said->blow_count > MOST_BLOWS_IN_MESSAGE || said->check_count > MOST_CHECKS_IN_MESSAGE)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a message cannot hold %u blows and %u checks",
                    said->blow_count, said->check_count);

    size_t size = message_write(said, NULL, 0);

    if (size > LARGEST_SERVER_MESSAGE)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a message of %zu bytes is too large", size);

    void *bytes = malloc(size);

    if (!bytes)
        return error_explain(error, SCREE_OUT_OF_MEMORY);

    scree_status status =
        endpoint_send(end, peer, DELIVER_SURELY, bytes, message_write(said, bytes, size), error);

    free(bytes);
    return status;
}

scree_status message_read(const void *bytes, size_t size, message *said, scree_error *error)
{
    passage way = {.is_reading = true, .reader = {.bytes = bytes, .size = size}};

    memset(said, 0, sizeof *said);
    pass_message(&way, said);

    if (way.reader.position > 8 * size)
        return FAIL(error, SCREE_BAD_DATA, "a message of %zu bytes is cut short", size);

    if (way.fault)
        return FAIL(error, SCREE_BAD_DATA, "a message has %s that is out of range", way.fault);

    if (!was_read_exactly(&way.reader) && !is_foreign_hello(said))
        return FAIL(error, SCREE_BAD_DATA, "a message of %zu bytes is too long for its kind", size);

    return SCREE_OK;
}
