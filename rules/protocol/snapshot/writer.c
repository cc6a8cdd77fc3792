/* The server's end: shares a packet out among the parts, and learns from receipts what the client has. */

#include "core/context.h"
#include "core/error.h"
#include "rules/protocol/snapshot/events.h"
#include "rules/protocol/snapshot/ships.h"
#include "rules/protocol/snapshot/shots.h"
#include "rules/protocol/snapshot/standing.h"
#include "rules/protocol/snapshot/things.h"

/* The most that each part takes of the room that those before it leave. The things have the rest. */
#define SHIPS_SHARE 0.85
#define EVENTS_SHARE 0.4
#define SHOTS_SHARE 0.65

struct snapshot_writer {
    scree_context *context;
    uint32_t round;
    int32_t ship;

    /* Snapshots' numbers. The fate of all is known up to the last that arrived. */
    uint32_t last_written, last_arrived;

    frame_history history;
    event_queue events;
    thing_ledger ledger;
};

snapshot_writer *snapshot_writer_create(scree_context *context, uint32_t round, int32_t ship,
                                        scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK || check_viewer(ship, error) != SCREE_OK)
        return NULL;

    snapshot_writer *writer = HEAP_NEW(context->memory, snapshot_writer);

    if (!writer) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    writer->context = context_retain(context);
    writer->round = round;
    writer->ship = ship;
    return writer;
}

void snapshot_writer_destroy(snapshot_writer *writer)
{
    if (!writer)
        return;

    scree_context *context = writer->context;

    ledger_free(&writer->ledger);
    heap_free(writer);
    scree_context_destroy(context);
}

void snapshot_writer_note_tick(snapshot_writer *writer, const match_state *state)
{
    queue_events(&writer->events, state, writer->ship);
}

/* Of one that is too old for the receipts, the things are sent again, and the events are not. */
static void settle(snapshot_writer *writer, uint32_t number, const input_packet *packet)
{
    uint32_t age = packet->last_snapshot - number;
    bool is_covered = age <= RECEIPT_BITS;
    bool has_arrived = age == 0 || (is_covered && (packet->earlier_snapshots >> (age - 1) & 1));
    const snapshot_frame *frame = find_frame(&writer->history, number);

    settle_events(&writer->events, number, is_covered && !has_arrived);

    if (!has_arrived)
        ledger_note_loss(&writer->ledger, number);
    else if (frame)
        ledger_note_arrival(&writer->ledger, frame);
}

bool snapshot_writer_note_receipts(snapshot_writer *writer, const input_packet *packet)
{
    if (packet->round != writer->round)
        return true;

    uint32_t newest = packet->last_snapshot, earlier_count = newest > 0 ? newest - 1 : 0;

    if (newest > writer->last_written ||
        (earlier_count < RECEIPT_BITS && packet->earlier_snapshots >> earlier_count))
        return false;

    while (writer->last_arrived < newest)
        settle(writer, ++writer->last_arrived, packet);

    return true;
}

static void allow_share(frame_draft *draft, double share)
{
    size_t room = 8 * draft->out.size - draft->out.position;

    draft->limit = draft->out.position + (size_t)((double)room * share);
}

static void put_parts(snapshot_writer *writer, frame_draft *draft)
{
    put_standing(draft);
    allow_share(draft, SHIPS_SHARE);
    put_ships(draft);
    allow_share(draft, EVENTS_SHARE);
    put_events(draft, &writer->events);
    allow_share(draft, SHOTS_SHARE);
    put_shots(draft);
    allow_share(draft, 1);
    put_things(draft, &writer->ledger);
}

size_t snapshot_write(snapshot_writer *writer, const match_state *state, uint32_t last_input,
                      uint8_t bytes[LARGEST_SNAPSHOT], scree_error *error)
{
    scree_status status = ledger_update(&writer->ledger, writer->context->memory, state, writer->ship);

    if (error_explain(error, status) != SCREE_OK)
        return 0;

    frame_history *history = &writer->history;
    snapshot_frame *frame = &history->frames[++writer->last_written % FRAMES_KEPT];

    frame->number = writer->last_written;
    frame->tick = state->tick;

    const snapshot_frame *baseline = find_frame(history, writer->last_arrived);
    frame_draft draft = {.out = {.size = LARGEST_SNAPSHOT},
                         .state = state,
                         .viewer = writer->ship,
                         .history = history,
                         .baseline = baseline ? baseline : &history->nothing,
                         .frame = frame};

    draft.out.bytes = bytes;
    put_number(&draft.out, writer->round);
    put_number(&draft.out, frame->number);
    put_number(&draft.out, frame->tick);
    put_number(&draft.out, last_input);
    put_bits(&draft.out, baseline ? frame->number - baseline->number : 0, AGE_BITS);
    put_parts(writer, &draft);
    return written_size(&draft.out);
}
