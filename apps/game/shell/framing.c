/* A view earns merit for what lies near and ahead of the ship: enemies, bolts, rocks, and whatever broke a
   moment ago. Each of those has diminishing returns, so a view with some of all wins. */

#include "game/shell/framing.h"

#define EDGE_OF_VIEW 0.82 /* the cosine of the angle from the nose */
#define SHIP_SIZE 9.0
#define BOLT_SIZE 6.0
#define BLAST_SIZE 22.0
#define LARGEST_LOOK 0.35 /* radians; what looks larger only hides the rest */

/* A blast is at its best when it has grown, and before it has cooled. */
enum {
    BLAST_GROWN_TICKS = 12,
    BLAST_COOLED_TICKS = 40,
};

typedef struct outlook {
    vec3 at, forward;
} outlook;

static double worth_of_event(const game_event *event)
{
    switch (event->kind) {
    case EVENT_SHIP_DESTROYED:
        return 1;
    case EVENT_SHATTERED:
        return lesser(event->amount / BLAST_SIZE, 1) / 2;
    case EVENT_BLAST:
        return 0.5;
    default:
        return 0;
    }
}

void framing_note_tick(framing *judge, const match_state *state)
{
    for (uint32_t i = 0; i < state->events.count; i++) {
        const game_event *event = &state->events.items[i];
        double worth = worth_of_event(event);

        if (worth > 0)
            judge->recent[judge->next++ % MOST_SPECTACLES] =
                (spectacle){event->at, event->velocity, worth, state->tick};
    }
}

/* From 0, for what is tiny, out of view or all over it, to 1. */
static double prominence(const outlook *eye, vec3 at, double size)
{
    vec3 offset = minus(at, eye->at);
    double distance = length_of(offset);

    if (distance == 0 || dot(offset, eye->forward) < EDGE_OF_VIEW * distance)
        return 0;

    double look = size / distance / LARGEST_LOOK;

    return look <= 1 ? look : 1 / (look * look);
}

static double merit_of_spectacles(const framing *judge, const outlook *eye, uint32_t tick)
{
    double sum = 0;

    for (int i = 0; i < MOST_SPECTACLES; i++) {
        const spectacle *seen = &judge->recent[i];
        uint32_t age = tick - seen->tick;
        vec3 at = plus(seen->at, scaled(seen->velocity, age * TICK_SECONDS));

        if (age >= BLAST_GROWN_TICKS && age <= BLAST_COOLED_TICKS)
            sum += seen->worth * prominence(eye, at, BLAST_SIZE);
    }

    return sum;
}

static double diminished(double amount)
{
    return amount / (amount + 1);
}

double framing_merit(const framing *judge, const match_state *state, int32_t ship)
{
    const ship_state *own = &state->ships[ship];
    double enemies = 0, bolts = 0, rocks = 0;

    if (!own->is_alive)
        return 0;

    outlook eye = {own->at.position, minus(placed_point(&own->at, (vec3f){0, 0, -1}), own->at.position)};

    for (int i = 0; i < MOST_SHIPS; i++) {
        const ship_state *other = &state->ships[i];

        if (other->is_alive && side_of(other->faction) != side_of(own->faction))
            enemies += (1 - other->cloak) * prominence(&eye, other->at.position, SHIP_SIZE);
    }

    for (uint32_t i = 0; i < state->shot_count; i++)
        bolts += prominence(&eye, state->shots[i].at, BOLT_SIZE);

    for (uint32_t i = 0; i < state->thing_count; i++)
        rocks += prominence(&eye, state->things[i].center, state->things[i].radius) / 4;

    double merit = 1 + 3 * diminished(2 * enemies) + 2 * diminished(bolts) + 2 * diminished(rocks) +
                   3 * diminished(merit_of_spectacles(judge, &eye, state->tick));

    /* Before the first kill there is little that is broken to see. */
    if (state->counts.kills == 0)
        merit /= 2;

    return own->cloak > 0 || own->shelter > 0 ? merit / 4 : merit;
}
