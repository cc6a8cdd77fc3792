/* For each shot of the baseline, whether it flies on. Then a list of the others, nearest first, each expected
   to be like the one before it. A shot that is turned back ends, and is listed anew. */

#include "rules/protocol/snapshot/shots.h"

#include "rules/protocol/snapshot/reckoning.h"
#include "rules/protocol/snapshot/shortlist.h"

#define OLDEST_SHOT 64.0
#define MOST_STRAYING 0.5 /* metres from its reckoned place; rounding alone gives less */

static const record_member members[] = {
    COUNTER_MEMBER(shot_state, id),
    RANGE_MEMBER(shot_state, kind, SHOT_BOLT, SHOT_TORPEDO),
    RANGE_MEMBER(shot_state, ship, 0, MOST_SHIPS - 1),
    RANGE_MEMBER(shot_state, faction, 0, FACTION_COUNT - 1),
    VECTOR_MEMBER(shot_state, at, FARTHEST_SENT, 4, 4),
    VECTOR_MEMBER(shot_state, velocity, FASTEST_SENT, 3, 3),
    AMOUNT_MEMBER(shot_state, age, OLDEST_SHOT, 7, 7),
};

static const record_layout layout = {members, COUNT_OF(members), false};

static shot_state shot_at_tick(const shot_record *record, uint32_t tick)
{
    double seconds = seconds_between(record->tick, tick);
    shot_state shot = {0};

    dequantise(&layout, record->numbers, &shot);
    shot.at = reckoned_place(shot.at, shot.velocity, seconds);
    shot.before = reckoned_place(shot.at, shot.velocity, -TICK_SECONDS);
    shot.age += seconds;
    return shot;
}

/* False if the frame is full, or has that shot already. */
static bool add_to_frame(snapshot_frame *frame, const shot_record *record)
{
    if (frame->shot_count == MOST_SHOTS_IN_FRAME)
        return false;

    uint32_t place = frame->shot_count++;

    for (; place > 0 && frame->shots[place - 1].id > record->id; place--)
        frame->shots[place] = frame->shots[place - 1];

    frame->shots[place] = *record;
    return place == 0 || frame->shots[place - 1].id != record->id;
}

static bool is_on_course(const shot_record *record, const shot_state *shot, uint32_t tick)
{
    shot_state reckoned = shot_at_tick(record, tick);

    return shot->id == record->id && shot->ship == reckoned.ship &&
           length_of(minus(shot->at, reckoned.at)) < MOST_STRAYING;
}

/* Marks those of the state's shots that the client has. */
static void put_survivors(frame_draft *draft, bool *is_known)
{
    const match_state *state = draft->state;
    uint32_t next = 0;

    for (uint32_t i = 0; i < draft->baseline->shot_count; i++) {
        const shot_record *record = &draft->baseline->shots[i];

        while (next < state->shot_count && state->shots[next].id < record->id)
            next++;

        bool flies_on = next < state->shot_count && is_on_course(record, &state->shots[next], state->tick);

        put_bits(&draft->out, flies_on, 1);

        if (flies_on)
            is_known[next] = add_to_frame(draft->frame, record);
    }
}

void put_shots(frame_draft *draft)
{
    const match_state *state = draft->state;
    bool is_known[MOST_SHOTS] = {0};
    shortlist news = {0};
    shot_record previous = {0};

    draft->frame->shot_count = 0;
    put_survivors(draft, is_known);

    for (uint32_t i = 0; i < state->shot_count; i++)
        if (!is_known[i])
            shortlist_offer(&news, i, -distance_from_viewer(draft, state->shots[i].at));

    for (uint32_t i = 0; i < news.count && draft->frame->shot_count < MOST_SHOTS_IN_FRAME; i++) {
        const shot_state *shot = &state->shots[news.items[i].index];
        shot_record record = {.id = shot->id, .tick = state->tick};
        size_t start = begin_item(draft);

        quantise(&layout, shot, record.numbers);
        put_record(&draft->out, &layout, record.numbers, previous.numbers);

        if (!keep_if_it_fits(draft, start))
            break;

        add_to_frame(draft->frame, &record);
        previous = record;
    }

    end_list(draft);
}

bool take_shots(frame_reading *reading)
{
    snapshot_frame *frame = reading->frame;
    match_state *state = &reading->told->state;
    shot_record record = {.tick = frame->tick};

    frame->shot_count = 0;

    for (uint32_t i = 0; i < reading->baseline->shot_count; i++)
        if (take_bits(&reading->in, 1))
            add_to_frame(frame, &reading->baseline->shots[i]);

    while (has_next_item(reading)) {
        if (!take_record(&reading->in, &layout, record.numbers))
            return false;

        record.id = shot_at_tick(&record, frame->tick).id;

        if (record.id == 0 || !add_to_frame(frame, &record))
            return false;
    }

    for (uint32_t i = 0; i < frame->shot_count; i++)
        state->shots[i] = shot_at_tick(&frame->shots[i], frame->tick);

    state->shot_count = frame->shot_count;
    return true;
}
