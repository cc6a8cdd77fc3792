/* With each snapshot a thing gains its nearness, times a little for the time that passes and more for how far
   the client's reckoning is off. */

#include "rules/protocol/snapshot/ledger.h"

#include "core/error.h"
#include "rules/protocol/snapshot/reckoning.h"

enum {
    OVERDUE_TICKS = 5 * TICKS_PER_SECOND /* from then on, distance counts for nothing */
};

#define HALF_NEARNESS_GAP 60.0 /* metres from the viewer to a thing's ball */

/* An error does not count up to so many metres, and so much of the gap: about a pixel. */
#define UNSEEN_ERROR 0.04
#define UNSEEN_ANGLE 0.001

/* Gains, for a thing at hand. */
#define STEADY_GAIN 0.1
#define GAIN_PER_METRE_OFF 3.0
#define MOST_GAIN_FOR_ERROR 4.0
#define NEW_THING_GAIN 100.0

void ledger_free(thing_ledger *ledger)
{
    heap_free(ledger->entries);
}

static scree_status make_room(thing_ledger *ledger, heap *memory, uint32_t count)
{
    if (count <= ledger->capacity)
        return SCREE_OK;

    uint32_t capacity = count + count / 2;
    ledger_entry *entries = heap_enlarge(memory, ledger->entries, ledger->count, capacity, sizeof *entries);

    TRY_MEMORY(entries);
    ledger->entries = entries;
    ledger->capacity = capacity;
    return SCREE_OK;
}

/* Ids only rise, so new things come after all the old, and an entry never moves up. */
static void follow_things(thing_ledger *ledger, const match_state *state)
{
    ledger_entry *entries = ledger->entries;
    uint32_t old = 0;

    for (uint32_t i = 0; i < state->thing_count; i++) {
        thing_id id = state->things[i].id;

        while (old < ledger->count && entries[old].told.id < id)
            old++;

        if (old == ledger->count || entries[old].told.id != id)
            entries[i] = (ledger_entry){.told.id = id};
        else if (old != i)
            entries[i] = entries[old];
    }

    ledger->count = state->thing_count;
}

/* As reckoned_rotation, but far quicker. Its last bits may differ between machines, which does no harm. */
static quaternion roughly_reckoned_rotation(const body_state *state, double seconds)
{
    vec3f turn = narrow(scaled(state->spin, seconds));
    float half_angle = lengthf(turn) / 2;
    vec3f axis = scaledf(unitf(turn), sinf(half_angle));

    return joined_rotations((quaternion){axis.x, axis.y, axis.z, cosf(half_angle)}, state->at.rotation);
}

/* About how many metres the client has any point of the thing out of place. Fading counts as shrinking. */
static double reckoning_error(const ledger_entry *entry, const thing_state *thing, uint32_t tick)
{
    const thing_motion *told = &entry->told;
    double seconds = seconds_between(entry->told_tick, tick);
    vec3 center = reckoned_place(told->center, told->state.velocity, seconds);
    quaternion rotation = roughly_reckoned_rotation(&told->state, seconds);
    double angle = 2 * lengthf(vector_part(joined_rotations(inverse_rotation(rotation), thing->at.rotation)));
    double fading = fabs(reckoned_fade(told->fade, told->fades_in, seconds) - thing->fade);

    return length_of(minus(center, thing->center)) + (angle + fading) * thing->radius;
}

static double gain_of(const ledger_entry *entry, const thing_state *thing, vec3 eye, uint32_t tick)
{
    double gap = greater(length_of(minus(thing->center, eye)) - thing->radius, 0);
    double nearness = HALF_NEARNESS_GAP / (HALF_NEARNESS_GAP + gap);

    if (entry->sent_in == 0)
        return DUE_PRIORITY + nearness * NEW_THING_GAIN;

    if (tick - entry->told_tick >= OVERDUE_TICKS)
        return MOST_GAIN_FOR_ERROR;

    double error = greater(reckoning_error(entry, thing, tick) - UNSEEN_ERROR - UNSEEN_ANGLE * gap, 0);

    return nearness * (STEADY_GAIN + lesser(error * GAIN_PER_METRE_OFF, MOST_GAIN_FOR_ERROR));
}

scree_status ledger_update(thing_ledger *ledger, heap *memory, const match_state *state, int32_t viewer)
{
    vec3 eye = state->ships[viewer].at.position;

    TRY(make_room(ledger, memory, state->thing_count));
    follow_things(ledger, state);

    for (uint32_t i = 0; i < ledger->count; i++)
        ledger->entries[i].priority += gain_of(&ledger->entries[i], &state->things[i], eye, state->tick);

    return SCREE_OK;
}

void ledger_note_sending(ledger_entry *entry, const thing_motion *told, const snapshot_frame *frame)
{
    entry->told = *told;
    entry->told_tick = frame->tick;
    entry->sent_in = frame->number;
    entry->spent_priority = entry->priority;
    entry->priority = 0;
}

static ledger_entry *find_entry(thing_ledger *ledger, thing_id id)
{
    uint32_t low = 0, high = ledger->count;

    while (low < high) {
        uint32_t middle = (low + high) / 2;

        if (ledger->entries[middle].told.id < id)
            low = middle + 1;
        else
            high = middle;
    }

    return low < ledger->count && ledger->entries[low].told.id == id ? &ledger->entries[low] : NULL;
}

void ledger_note_arrival(thing_ledger *ledger, const snapshot_frame *frame)
{
    for (uint32_t i = 0; i < frame->thing_count; i++) {
        ledger_entry *entry = find_entry(ledger, frame->things[i].id);

        if (entry)
            entry->arrived_in = frame->number;
    }
}

void ledger_note_loss(thing_ledger *ledger, uint32_t number)
{
    for (uint32_t i = 0; i < ledger->count; i++)
        if (ledger->entries[i].sent_in == number)
            ledger->entries[i].priority += ledger->entries[i].spent_priority;
}
