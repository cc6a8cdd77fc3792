/* The client's end: reads a packet into a spare frame, and keeps that only if all of it made sense. */

#include "core/context.h"
#include "core/error.h"
#include "rules/protocol/snapshot/events.h"
#include "rules/protocol/snapshot/ships.h"
#include "rules/protocol/snapshot/shots.h"
#include "rules/protocol/snapshot/standing.h"
#include "rules/protocol/snapshot/things.h"

struct snapshot_reader {
    uint32_t round;
    int32_t ship;
    uint32_t last_snapshot, earlier_snapshots; /* as in input_packet */

    frame_history history;
    snapshot_frame spare;
    snapshot told;
};

snapshot_reader *snapshot_reader_create(scree_context *context, uint32_t round, int32_t ship,
                                        scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK || check_viewer(ship, error) != SCREE_OK)
        return NULL;

    snapshot_reader *reader = HEAP_NEW(context->memory, snapshot_reader);

    if (!reader) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    reader->round = round;
    reader->ship = ship;
    reader->told.state.round = round;
    return reader;
}

void snapshot_reader_destroy(snapshot_reader *reader)
{
    heap_free(reader);
}

static scree_status refuse(scree_error *error, const char *fault)
{
    return FAIL(error, SCREE_BAD_DATA, "a snapshot %s", fault);
}

static scree_status take_header(const snapshot_reader *reader, frame_reading *reading, scree_error *error)
{
    snapshot_frame *frame = reading->frame;
    const snapshot_frame *newest = find_frame(&reader->history, reader->last_snapshot);

    frame->tick = reading->told->state.tick = take_number(&reading->in);
    reading->told->last_input = take_number(&reading->in);

    uint32_t age = (uint32_t)take_bits(&reading->in, AGE_BITS);

    if (newest && frame->tick < newest->tick)
        return refuse(error, "goes back in time");

    reading->baseline =
        age > 0 ? find_frame(&reader->history, frame->number - age) : &reader->history.nothing;
    return reading->baseline ? SCREE_OK : refuse(error, "builds on one that never came");
}

static scree_status take_parts(frame_reading *reading, scree_error *error)
{
    if (!take_standing(reading) || !take_ships(reading) || !take_events(reading) || !take_shots(reading) ||
        !take_things(reading))
        return refuse(error, "holds what cannot be");

    return was_read_exactly(&reading->in) ? SCREE_OK : refuse(error, "is too short or too long");
}

static void keep_spare_frame(snapshot_reader *reader)
{
    uint32_t number = reader->spare.number, advance = number - reader->last_snapshot;
    uint64_t arrived = (uint64_t)reader->earlier_snapshots << 1 | (reader->last_snapshot > 0);

    reader->earlier_snapshots = advance <= RECEIPT_BITS ? (uint32_t)(arrived << (advance - 1)) : 0;
    reader->last_snapshot = number;
    reader->history.frames[number % FRAMES_KEPT] = reader->spare;
}

scree_status snapshot_read(snapshot_reader *reader, const void *bytes, size_t size, const snapshot **read,
                           scree_error *error)
{
    frame_reading reading = {.in = {.bytes = bytes, .size = size},
                             .viewer = reader->ship,
                             .history = &reader->history,
                             .frame = &reader->spare,
                             .told = &reader->told};
    uint32_t round = take_number(&reading.in), number = take_number(&reading.in);

    *read = NULL;

    if (size > LARGEST_SNAPSHOT || reading.in.position > 8 * size)
        return refuse(error, "is too short or too long");

    if (round != reader->round || number <= reader->last_snapshot)
        return SCREE_OK;

    reader->spare.number = number;
    TRY(take_header(reader, &reading, error));
    TRY(take_parts(&reading, error));
    keep_spare_frame(reader);
    *read = &reader->told;
    return SCREE_OK;
}

void snapshot_reader_give_receipts(const snapshot_reader *reader, input_packet *packet)
{
    packet->last_snapshot = reader->last_snapshot;
    packet->earlier_snapshots = reader->earlier_snapshots;
}
