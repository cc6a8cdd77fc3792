/* A list, with news first, and then the nearest. Each has its age in ticks, and a record that is expected to
   be like the one before it. */

#include "rules/protocol/snapshot/events.h"

#include "core/sort.h"
#include "rules/protocol/snapshot/secrecy.h"
#include "rules/protocol/snapshot/shortlist.h"
#include "rules/terms/materials.h"

enum {
    EFFECT_TICKS = TICKS_PER_SECOND, /* after which a flash or a sound is not worth sending */
    NEWS_TICKS = 10 * TICKS_PER_SECOND,
    ROOM_FOR_NEWS = 64, /* in the queue, which effects leave free */
};

#define LARGEST_AMOUNT 1024.0

static const record_member members[] = {
    RANGE_MEMBER(game_event, kind, 0, EVENT_MATCH_ENDED),
    RANGE_MEMBER(game_event, ship, NO_SHIP, MOST_SHIPS - 1),
    RANGE_MEMBER(game_event, other, NO_SHIP, MOST_SHIPS - 1),
    VECTOR_MEMBER(game_event, at, FARTHEST_SENT, 4, 4),
    VECTOR_MEMBER(game_event, direction, 1, 6, 6),
    VECTOR_MEMBER(game_event, velocity, FASTEST_SENT, 2, 2),
    AMOUNT_MEMBER(game_event, amount, LARGEST_AMOUNT, 4, 4),
    RANGE_MEMBER(game_event, material, 0, MATERIAL_COUNT - 1),
};

static const record_layout layout = {members, COUNT_OF(members), false};

typedef struct event_record {
    int32_t numbers[14];
} event_record;

/* Those who show events look ships and upgrades up by them. */
static bool makes_sense(const game_event *event)
{
    if (event->kind == EVENT_UPGRADED)
        return event->ship != NO_SHIP && event->amount < UPGRADE_COUNT;

    return event->ship != NO_SHIP || event->kind > EVENT_SHIP_SPAWNED;
}

void queue_events(event_queue *queue, const match_state *state, int32_t viewer)
{
    for (uint32_t i = 0; i < state->events.count; i++) {
        const game_event *event = &state->events.items[i];
        uint32_t room = MOST_QUEUED_EVENTS - (is_news(event) ? 0 : ROOM_FOR_NEWS);

        if (queue->count < room && !is_secret_from(event, state, viewer))
            queue->items[queue->count++] = (queued_event){.timed = {state->tick, *event}};
    }
}

void settle_events(event_queue *queue, uint32_t number, bool was_lost)
{
    uint32_t kept = 0;

    for (queued_event *item = queue->items; item < queue->items + queue->count; item++) {
        if (item->sent_in == number && was_lost)
            item->sent_in = 0;

        if (item->sent_in != number)
            queue->items[kept++] = *item;
    }

    queue->count = kept;
}

static void drop_old_events(event_queue *queue, uint32_t tick)
{
    uint32_t kept = 0;

    for (const queued_event *item = queue->items; item < queue->items + queue->count; item++)
        if (tick - item->timed.tick <= (is_news(&item->timed.event) ? NEWS_TICKS : EFFECT_TICKS))
            queue->items[kept++] = *item;

    queue->count = kept;
}

static double urgency_of(const frame_draft *draft, const game_event *event)
{
    if (is_news(event))
        return 1;

    if (event->ship == draft->viewer || event->other == draft->viewer)
        return 0;

    return -distance_from_viewer(draft, event->at);
}

void put_events(frame_draft *draft, event_queue *queue)
{
    shortlist waiting = {0};
    event_record previous = {0};

    drop_old_events(queue, draft->frame->tick);

    for (uint32_t i = 0; i < queue->count; i++)
        if (queue->items[i].sent_in == 0)
            shortlist_offer(&waiting, i, urgency_of(draft, &queue->items[i].timed.event));

    for (uint32_t i = 0; i < waiting.count; i++) {
        queued_event *item = &queue->items[waiting.items[i].index];
        size_t start = begin_item(draft);
        event_record record;

        quantise(&layout, &item->timed.event, record.numbers);
        put_number(&draft->out, draft->frame->tick - item->timed.tick);
        put_record(&draft->out, &layout, record.numbers, previous.numbers);

        if (!keep_if_it_fits(draft, start))
            break;

        item->sent_in = draft->frame->number;
        previous = record;
    }

    end_list(draft);
}

static bool is_earlier(const timed_event *a, const timed_event *b)
{
    return a->tick < b->tick;
}

DEFINE_SORT(sort_events, timed_event, is_earlier)

bool take_events(frame_reading *reading)
{
    snapshot *told = reading->told;
    uint32_t tick = reading->frame->tick;
    event_record record = {0};

    told->event_count = 0;

    while (has_next_item(reading)) {
        uint32_t age = take_number(&reading->in);
        game_event event = {0};

        if (told->event_count == MOST_EVENTS || age > tick ||
            !take_record(&reading->in, &layout, record.numbers))
            return false;

        dequantise(&layout, record.numbers, &event);
        event.direction = unit(event.direction);

        if (!makes_sense(&event))
            return false;

        told->events[told->event_count++] = (timed_event){tick - age, event};
    }

    (void)sort_events; /* it needs scratch memory, and these are few */
    sort_events_few(told->events, told->event_count);
    return true;
}
