/* A list. Each thing has its id, how many snapshots ago the client last got it, and a record that is expected
   to have drifted on since. The record holds the centre of mass and not the origin, which for a shard may lie
   far outside it, and swing widely. */

#include "rules/protocol/snapshot/things.h"

#include "rules/protocol/snapshot/reckoning.h"
#include "rules/protocol/snapshot/shortlist.h"

_Static_assert((int)SHORTLIST_LENGTH <= (int)MOST_MOTIONS, "a frame holds all that a shortlist does");

typedef struct drift {
    vec3 center, own_center; /* in the world, and in the thing's frame */
    quaternion rotation;
    vec3 velocity, spin;
    double fade;
    bool fades_in;
} drift;

static const record_member members[] = {
    VECTOR_MEMBER(drift, center, FARTHEST_SENT, 6, 6),
    VECTOR_MEMBER(drift, own_center, FARTHEST_SENT, 6, 6),
    ROTATION_MEMBER(drift, rotation, 12, 12),
    VECTOR_MEMBER(drift, velocity, FASTEST_SENT, 7, 7),
    VECTOR_MEMBER(drift, spin, FASTEST_SPIN_SENT, 11, 11),
    AMOUNT_MEMBER(drift, fade, 1, 6, 6),
    FLAG_MEMBER(drift, fades_in),
};

static const record_layout layout = {members, COUNT_OF(members), false};

static thing_record record_of(const thing_state *thing)
{
    thing_record record = {.id = thing->id};
    drift now = {.center = thing->center,
                 .own_center = widen(unplaced_point(&thing->at, thing->center)),
                 .rotation = thing->at.rotation,
                 .velocity = thing->velocity,
                 .spin = thing->spin,
                 .fade = thing->fade,
                 .fades_in = thing->kind == THING_ASTEROID};

    quantise(&layout, &now, record.numbers);
    return record;
}

static thing_motion motion_of(const thing_record *record)
{
    drift now = {0};

    dequantise(&layout, record->numbers, &now);

    quaternion rotation = unit_rotation(now.rotation);
    vec3 origin = minus(now.center, widen(rotatedf(rotation, narrow(now.own_center))));

    return (thing_motion){
        record->id, {{origin, rotation}, now.velocity, now.spin}, now.center, now.fade, now.fades_in};
}

thing_motion reckoned_motion(const thing_motion *motion, double seconds)
{
    thing_motion later = *motion;
    placement *at = &later.state.at;
    vec3f own_center = unplaced_point(at, motion->center);

    later.center = reckoned_place(motion->center, motion->state.velocity, seconds);
    later.fade = reckoned_fade(motion->fade, motion->fades_in, seconds);
    at->rotation = unit_rotation(reckoned_rotation(at->rotation, motion->state.spin, seconds));
    at->position = minus(later.center, widen(rotatedf(at->rotation, own_center)));
    return later;
}

/* Moves a thing's record on from an earlier frame. False if that does not have it. */
static bool expect_from(const snapshot_frame *earlier, uint32_t tick, thing_record *expected)
{
    for (uint32_t i = 0; earlier && i < earlier->thing_count; i++) {
        if (earlier->things[i].id != expected->id)
            continue;

        double seconds = seconds_between(earlier->tick, tick);
        drift known = {0};

        dequantise(&layout, earlier->things[i].numbers, &known);
        known.center = reckoned_place(known.center, known.velocity, seconds);
        known.rotation = reckoned_rotation(known.rotation, known.spin, seconds);
        known.fade = reckoned_fade(known.fade, known.fades_in, seconds);
        quantise(&layout, &known, expected->numbers);
        return true;
    }

    return false;
}

static bool put_thing(frame_draft *draft, const thing_state *thing, ledger_entry *entry)
{
    snapshot_frame *frame = draft->frame;
    thing_record record = record_of(thing), expected = {.id = thing->id};
    bool is_known = expect_from(find_frame(draft->history, entry->arrived_in), frame->tick, &expected);
    size_t start = begin_item(draft);

    put_number(&draft->out, thing->id);
    put_bits(&draft->out, is_known ? frame->number - entry->arrived_in : 0, AGE_BITS);
    put_record(&draft->out, &layout, record.numbers, expected.numbers);

    if (!keep_if_it_fits(draft, start))
        return false;

    thing_motion told = motion_of(&record);

    frame->things[frame->thing_count++] = record;
    ledger_note_sending(entry, &told, frame);
    return true;
}

void put_things(frame_draft *draft, thing_ledger *ledger)
{
    shortlist due = {0};

    draft->frame->thing_count = 0;

    for (uint32_t i = 0; i < ledger->count; i++)
        if (ledger->entries[i].priority >= DUE_PRIORITY)
            shortlist_offer(&due, i, ledger->entries[i].priority);

    for (const candidate *next = due.items; next < due.items + due.count; next++)
        if (!put_thing(draft, &draft->state->things[next->index], &ledger->entries[next->index]))
            break;

    end_list(draft);
}

static bool take_thing(frame_reading *reading, thing_record *record)
{
    const snapshot_frame *frame = reading->frame;

    *record = (thing_record){.id = take_number(&reading->in)};

    uint32_t age = (uint32_t)take_bits(&reading->in, AGE_BITS);

    if (age > 0 && !expect_from(find_frame(reading->history, frame->number - age), frame->tick, record))
        return false;

    return record->id != 0 && take_record(&reading->in, &layout, record->numbers);
}

bool take_things(frame_reading *reading)
{
    snapshot_frame *frame = reading->frame;
    uint32_t count = 0;

    for (; has_next_item(reading); count++) {
        if (count == MOST_MOTIONS || !take_thing(reading, &frame->things[count]))
            return false;

        reading->told->motions[count] = motion_of(&frame->things[count]);
    }

    frame->thing_count = reading->told->motion_count = count;
    return true;
}
