/* A snapshot writer and its reader, with a line between them that may delay, lose, repeat and reorder; and a
   made-up match to send, in which all coasts. */

#ifndef RULES_PROTOCOL_DOWNLINK_H
#define RULES_PROTOCOL_DOWNLINK_H

#include "core/random.h"
#include "rules/protocol/snapshots.h"
#include "rules/terms/materials.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROUND = 3,
    VIEWER = 2,
    MOST_MADE_THINGS = 1200,
    MOST_UNDER_WAY = 64,
};

/* Times are counted in snapshots. Zeroed is perfect. */
typedef struct line_faults {
    uint32_t delay, jitter;
    double loss, repeats;
} line_faults;

typedef struct parcel {
    uint32_t due; /* 0 for none */
    uint8_t bytes[LARGEST_SNAPSHOT];
    size_t size; /* 0 for receipts */
    input_packet receipts;
} parcel;

typedef struct downlink {
    scree_context *context;
    snapshot_writer *writer;
    snapshot_reader *reader;

    line_faults faults;
    random_stream chance;
    uint32_t now;
    parcel under_way[MOST_UNDER_WAY];
    parcel written; /* the last */

    snapshot newest;
    void (*listen)(const snapshot *read); /* may be NULL */
} downlink;

static inline downlink *downlink_open(line_faults faults)
{
    downlink *line = test_allocate(1, sizeof *line);

    line->context = scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    line->writer = snapshot_writer_create(line->context, ROUND, VIEWER, NULL);
    line->reader = snapshot_reader_create(line->context, ROUND, VIEWER, NULL);
    line->faults = faults;
    assert_that(line->writer && line->reader);
    return line;
}

static inline void downlink_close(downlink *line)
{
    snapshot_writer_destroy(line->writer);
    snapshot_reader_destroy(line->reader);
    scree_context_destroy(line->context);
    free(line);
}

static inline void post(downlink *line, const parcel *sent)
{
    uint32_t copies = random_between(&line->chance, 0, 1) >= line->faults.loss;

    copies += copies && random_between(&line->chance, 0, 1) < line->faults.repeats;

    for (parcel *place = line->under_way; copies > 0; place++) {
        assert_that(place < line->under_way + MOST_UNDER_WAY);

        if (place->due == 0) {
            *place = *sent;
            place->due =
                line->now + line->faults.delay + random_below(&line->chance, line->faults.jitter + 1);
            copies--;
        }
    }
}

static inline void deliver(downlink *line)
{
    for (parcel *each = line->under_way; each < line->under_way + MOST_UNDER_WAY; each++) {
        const snapshot *read = NULL;

        if (each->due == 0 || each->due > line->now)
            continue;

        each->due = 0;

        if (each->size == 0)
            assert_true(snapshot_writer_note_receipts(line->writer, &each->receipts));
        else
            assert_ok(snapshot_read(line->reader, each->bytes, each->size, &read, NULL));

        if (read)
            line->newest = *read;

        if (read && line->listen)
            line->listen(read);
    }
}

/* Writes a snapshot that goes nowhere yet. */
static inline const parcel *write_snapshot(downlink *line, const match_state *now)
{
    line->written.size = snapshot_write(line->writer, now, now->tick + 7, line->written.bytes, NULL);
    assert_in_range(line->written.size, 1, LARGEST_SNAPSHOT);
    return &line->written;
}

/* One snapshot, and one packet of receipts. Returns the snapshot's size. */
static inline size_t exchange(downlink *line, const match_state *now)
{
    parcel answer = {.receipts.round = ROUND};

    line->now++;
    post(line, write_snapshot(line, now));
    deliver(line);
    snapshot_reader_give_receipts(line->reader, &answer.receipts);
    post(line, &answer);
    deliver(line);
    return line->written.size;
}

typedef struct made_match {
    match_state state;
    thing_state things[MOST_MADE_THINGS];
    random_stream chance;
    uint32_t last_id;
} made_match;

static inline vec3 any_vector(made_match *made, double most)
{
    double x = random_between(&made->chance, -most, most), y = random_between(&made->chance, -most, most);

    return (vec3){x, y, random_between(&made->chance, -most, most)};
}

static inline placement any_placement(made_match *made)
{
    vec3 position = any_vector(made, FIELD_RADIUS);

    return (placement){position, rotation_about(narrow(any_vector(made, 4)))};
}

/* Its frame's origin lies well outside it, as a shard's does. */
static inline thing_state *make_thing(made_match *made)
{
    thing_state *thing = &made->things[made->state.thing_count++];

    *thing = (thing_state){.id = ++made->last_id, .at = any_placement(made), .radius = 10};
    thing->center = plus(thing->at.position, any_vector(made, 30));
    thing->velocity = any_vector(made, 5);
    thing->spin = any_vector(made, 0.2);
    return thing;
}

static inline shot_state *make_shot(made_match *made)
{
    shot_state *shot = &made->state.shots[made->state.shot_count++];

    *shot = (shot_state){.id = ++made->last_id, .at = any_vector(made, FIELD_RADIUS)};
    shot->velocity = any_vector(made, BOLT_SPEED);
    shot->ship = (int32_t)random_below(&made->chance, MOST_SHIPS);
    shot->faction = made->state.ships[shot->ship].faction;
    shot->kind = shot->id % 5 ? SHOT_BOLT : SHOT_TORPEDO;
    return shot;
}

/* With all of its ships. Give it to free. */
static inline made_match *make_match(uint32_t thing_count)
{
    made_match *made = test_allocate(1, sizeof *made);

    made->state.things = made->things;

    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        ship_state *ship = &made->state.ships[i];

        *ship = (ship_state){.is_present = true, .is_alive = true, .at = any_placement(made), .radius = 4.3};
        ship->faction = ship->next_faction = (faction)(i % FACTION_COUNT);
        ship->velocity = any_vector(made, 20);
        ship->spin = any_vector(made, 1);
        ship->shield = random_between(&made->chance, 1, FULL_SHIELD);
        ship->energy = random_between(&made->chance, 0, FULL_ENERGY);
    }

    while (made->state.thing_count < thing_count)
        make_thing(made);

    return made;
}

static inline quaternion turned(quaternion rotation, vec3 turn)
{
    return unit_rotation(joined_rotations(rotation_about(narrow(turn)), rotation));
}

/* On to the next snapshot's tick. */
static inline const match_state *coast(made_match *made)
{
    const double seconds = TICKS_PER_SNAPSHOT * TICK_SECONDS;
    match_state *now = &made->state;

    now->tick += TICKS_PER_SNAPSHOT;
    now->events.count = 0;

    for (ship_state *ship = now->ships; ship < now->ships + MOST_SHIPS; ship++) {
        ship->at.position = plus(ship->at.position, scaled(ship->velocity, seconds));
        ship->at.rotation = turned(ship->at.rotation, scaled(ship->spin, seconds));
    }

    for (shot_state *shot = now->shots; shot < now->shots + now->shot_count; shot++) {
        shot->at = plus(shot->at, scaled(shot->velocity, seconds));
        shot->age += seconds;
    }

    for (thing_state *thing = made->things; thing < made->things + now->thing_count; thing++) {
        vec3f own_center = unplaced_point(&thing->at, thing->center);

        thing->center = plus(thing->center, scaled(thing->velocity, seconds));
        thing->at.rotation = turned(thing->at.rotation, scaled(thing->spin, seconds));
        thing->at.position = minus(thing->center, widen(rotatedf(thing->at.rotation, own_center)));
    }

    return now;
}

static inline double gap_between(vec3 a, vec3 b)
{
    return length_of(minus(a, b));
}

/* In radians, if it is small. */
static inline double angle_between(quaternion a, quaternion b)
{
    return 2 * lengthf(vector_part(joined_rotations(inverse_rotation(a), b)));
}

#endif
