/* From contacts to blows.

   A contact's impulse may be mostly weight: that of a pile on its lowest stone, say. So a blow is no more
   than it takes to stop the two bodies' approach, and to bounce them. */

#include "physics/adapter/wreck.h"

#include "core/index_table.h"
#include "core/random.h"
#include "core/sort.h"

typedef struct body_owner {
    body_id body;
    wreck *breakable;
} body_owner;

typedef struct owner_table {
    LIST_OF(body_owner) owners;
    index_table by_body;
} owner_table;

/* An anchored structure counts as one body here, under the id of any of its parts. */
typedef struct collision {
    uint64_t keys[2]; /* ascending */
    blow_side sides[2];
    vec3 normal;
    double impulse, speed;
} collision;

typedef LIST_OF(collision) collision_list;

static uint32_t *slot_of_body(const owner_table *table, body_id body)
{
    uint32_t *slot = table_first(&table->by_body, scramble(body));

    while (*slot != NO_INDEX && table->owners.items[*slot].body != body)
        slot = table_next(&table->by_body, slot);

    return slot;
}

static scree_status list_owners(rubble *pile, owner_table *table)
{
    for (uint32_t i = 0; i < pile->wrecks.count; i++) {
        wreck *each = pile->wrecks.items[i];

        if (each->structure && each->body)
            TRY(LIST_PUSH(&pile->scratch, &table->owners, (body_owner){each->body, each}));

        for (uint32_t k = 0; !each->body && k < each->pieces.count; k++)
            if (each->pieces.items[k].body)
                TRY(LIST_PUSH(&pile->scratch, &table->owners,
                              (body_owner){each->pieces.items[k].body, each}));
    }

    TRY(table_create(&table->by_body, table->owners.count, &pile->scratch));

    for (uint32_t i = 0; i < table->owners.count; i++)
        *slot_of_body(table, table->owners.items[i].body) = i;

    return SCREE_OK;
}

static blow_side side_of_body(const owner_table *table, body_id body, vec3 at, vec3 arm)
{
    uint32_t index = table->owners.count > 0 ? *slot_of_body(table, body) : NO_INDEX;
    return (blow_side){body, at, arm, index == NO_INDEX ? NULL : table->owners.items[index].breakable, 0};
}

static uint64_t key_of_side(const blow_side *side)
{
    return side->struck ? any_body_of_wreck(side->struck) : side->body;
}

static collision collision_of_contact(const owner_table *table, const contact_event *contact)
{
    blow_side a = side_of_body(table, contact->a, contact->on_a, contact->arm_a);
    blow_side b = side_of_body(table, contact->b, contact->on_b, contact->arm_b);
    uint64_t key_a = key_of_side(&a), key_b = key_of_side(&b);

    if (key_a < key_b)
        return (collision){
            {key_a, key_b}, {a, b}, contact->normal, contact->impulse, contact->approach_speed};

    return (collision){
        {key_b, key_a}, {b, a}, scaled(contact->normal, -1), contact->impulse, contact->approach_speed};
}

static scree_status list_collisions(rubble *pile, collision_list *collisions)
{
    owner_table table = {0};
    contact_event contact;

    for (uint32_t cursor = 0; simulation_next_contact(pile->sim, &cursor, &contact);) {
        if (contact.approach_speed < pile->desc.least_speed || contact.impulse <= 0)
            continue;

        if (!table.by_body.slots)
            TRY(list_owners(pile, &table));

        collision found = collision_of_contact(&table, &contact);

        if (found.sides[0].struck || found.sides[1].struck)
            TRY(LIST_PUSH(&pile->scratch, collisions, found));
    }

    return SCREE_OK;
}

static bool collision_precedes(const collision *a, const collision *b)
{
    return a->keys[0] != b->keys[0] ? a->keys[0] < b->keys[0] : a->keys[1] < b->keys[1];
}

DEFINE_SORT(sort_collisions, collision, collision_precedes)

/* A ball that meets a wall where three parts join deals one blow, not three weak ones. */
static void join_collisions(collision *whole, const collision *part)
{
    vec3 push = plus(scaled(whole->normal, whole->impulse), scaled(part->normal, part->impulse));
    double share = part->impulse / (whole->impulse + part->impulse);

    for (int side = 0; side < 2; side++) {
        whole->sides[side].at = mix(whole->sides[side].at, part->sides[side].at, share);
        whole->sides[side].arm = mix(whole->sides[side].arm, part->sides[side].arm, share);
    }

    whole->normal = unit(push);
    whole->impulse = length_of(push);
    whole->speed = greater(whole->speed, part->speed);
}

static double impulse_of_blow(const simulation *sim, const collision *met)
{
    double inverse_mass = 0, restitution = 0;

    for (int side = 0; side < 2; side++) {
        body_info body = {0};

        body_get_info(sim, met->sides[side].body, &body);
        inverse_mass += body.mass > 0 ? 1 / body.mass : 0;
        restitution = greater(restitution, body.surface.restitution);
    }

    return inverse_mass > 0 ? lesser(met->impulse, (1 + restitution) * met->speed / inverse_mass) : 0;
}

/* There is room for it. */
static void add_blow(rubble *pile, const collision *met)
{
    double impulse = impulse_of_blow(pile->sim, met);
    blow dealt = {
        {met->sides[0], met->sides[1]}, scaled(met->normal, impulse), .speed = met->speed, .was_felt = true};

    for (blow_side *side = dealt.sides; side < dealt.sides + 2; side++)
        if (side->struck && impulse <= state_of_structure(side->struck->structure).impact_strength)
            side->struck = NULL;

    if (dealt.sides[0].struck || dealt.sides[1].struck) {
        dealt.end_speed = closing_speed_of_blow(pile->sim, &dealt);
        pile->blows.items[pile->blows.count++] = dealt;
    }
}

scree_status blows_find(rubble *pile)
{
    collision_list collisions = {0};

    arena_reset(&pile->scratch);
    TRY(list_collisions(pile, &collisions));
    TRY(sort_collisions(collisions.items, collisions.count, &pile->scratch));
    TRY(LIST_RESERVE(&pile->memory, &pile->blows, collisions.count));

    for (uint32_t i = 0; i < collisions.count;) {
        collision whole = collisions.items[i++];

        while (i < collisions.count && !collision_precedes(&whole, &collisions.items[i]))
            join_collisions(&whole, &collisions.items[i++]);

        add_blow(pile, &whole);
    }

    return SCREE_OK;
}
