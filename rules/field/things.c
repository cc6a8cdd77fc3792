/* Things lie in ascending order of id, with their notes beside them, and the match's state shares the array.
 */

#include "rules/field/things.h"

#include <string.h>

thing_state *find_thing(const field *rocks, thing_id id)
{
    uint32_t low = 0, high = rocks->things.count;

    while (low < high) {
        uint32_t middle = (low + high) / 2;

        if (rocks->things.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }

    return low < rocks->things.count && rocks->things.items[low].id == id ? &rocks->things.items[low] : NULL;
}

static void share_things(field *rocks)
{
    rocks->state->things = rocks->things.items;
    rocks->state->thing_count = rocks->things.count;
}

thing_state *append_thing(field *rocks, const thing_state *thing, const thing_notes *notes)
{
    if (LIST_RESERVE(&rocks->lists, &rocks->notes, 1) != SCREE_OK ||
        LIST_PUSH(&rocks->lists, &rocks->things, *thing) != SCREE_OK)
        return NULL;

    rocks->notes.items[rocks->notes.count++] = *notes;
    share_things(rocks);
    return &rocks->things.items[rocks->things.count - 1];
}

void erase_thing(field *rocks, thing_state *thing)
{
    thing_notes *notes = notes_of(rocks, thing);
    size_t later = rocks->things.count - (size_t)(thing - rocks->things.items) - 1;

    body_destroy(rocks->physics, thing->body);
    memmove(thing, thing + 1, later * sizeof *thing);
    memmove(notes, notes + 1, later * sizeof *notes);
    rocks->things.count--;
    rocks->notes.count--;
    share_things(rocks);
}

static body_info body_of(const field *rocks, const thing_state *thing)
{
    body_info body = {0};

    body_get_info(rocks->physics, thing->body, &body);
    return body;
}

piece_frame frame_of_thing(const field *rocks, const thing_state *thing)
{
    body_info body = body_of(rocks, thing);
    return frame_of_body(&body, notes_of(rocks, thing)->origin);
}

static void copy_motion(const body_info *body, thing_state *thing)
{
    thing->center = body->center;
    thing->radius = body->shape->outer.radius;
    thing->velocity = body->state.velocity;
    thing->spin = body->state.spin;
    thing->mass = body->mass;
}

void read_motion(const field *rocks, thing_state *thing)
{
    body_info body;

    if (body_get_info(rocks->physics, thing->body, &body))
        copy_motion(&body, thing);
}

void follow_bodies(field *rocks)
{
    for (uint32_t i = 0; i < rocks->things.count; i++) {
        thing_state *thing = &rocks->things.items[i];
        body_info body;

        if (!body_get_info(rocks->physics, thing->body, &body))
            continue;

        const placement *at = &body.state.at;

        thing->before = thing->at;
        thing->at = (placement){minus(at->position, rotated(at->rotation, rocks->notes.items[i].origin)),
                                at->rotation};
        copy_motion(&body, thing);
    }
}

vec3 roll_in_ball(field *rocks)
{
    for (;;) {
        double x = random_between(&rocks->dice, -1, 1);
        double y = random_between(&rocks->dice, -1, 1);
        double z = random_between(&rocks->dice, -1, 1);

        if (x * x + y * y + z * z <= 1)
            return (vec3){x, y, z};
    }
}
