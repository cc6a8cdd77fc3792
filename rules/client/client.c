/* A client's life: it sorts what arrives, steps the round's viewing, and sends controls and fetches. */

#include "rules/client/client.h"

#include "core/context.h"
#include "core/error.h"
#include "rules/bots/bots.h"
#include "rules/client/link.h"
#include "rules/client/viewing.h"

typedef struct client {
    match_source base;
    match_state state;

    scree_context *context;
    const shipyard *yard;
    server_link link;
    replica copy;
    viewing *seen; /* NULL until it is welcomed */
    input_log inputs;
    pilot_entry pilots[MOST_SHIPS];
    uint64_t ticks;    /* since the welcome */
    scree_error fault; /* that ended it */

    bool is_bot;
    difficulty skill;
    bots *crew;
    match_state foreseen; /* what the bot is shown */
} client;

/* Hearing */

static scree_status begin_round(client *self, const message *said, scree_error *error)
{
    self->state = (match_state){.winner = SIDE_COUNT};
    self->base.ship = NO_SHIP;
    viewing_destroy(self->seen);
    self->seen = NULL;

    endpoint_step_away(self->link.end);
    scree_status status = viewing_create(self->context, self->yard, &self->copy, said, &self->seen, error);
    endpoint_come_back(self->link.end);
    TRY(status);

    if (!self->is_bot)
        return SCREE_OK;

    bots_destroy(self->crew);
    TRY_MEMORY(self->crew = bots_create(self->context, said->seed + (uint64_t)said->ship, error));
    bots_take_ship(self->crew, said->ship, self->skill);
    return SCREE_OK;
}

/* One who has left is shown for a moment more, and keeps the name. */
static void hear_roster(client *self, const message *said)
{
    for (int32_t i = 0; i < MOST_SHIPS; i++)
        if (said->pilots[i].is_present)
            self->pilots[i] = said->pilots[i];
}

static scree_status hear_farewell(client *self, const arrival *next, const message *said, scree_error *error)
{
    self->base.has_run_out = true;

    if (!self->seen)
        return SCREE_OK;

    self->state.tick = said->tick;
    self->state.events.count = 0;
    TRY(inbox_add(&self->seen->mail, self->context->memory, 0, next->bytes, next->size, error));
    return viewing_finish(self->seen, &self->state, error);
}

static scree_status hear(client *self, const arrival *next, scree_error *error)
{
    message said;

    if (next->way == DELIVER_LATEST)
        return self->seen ? viewing_hear_snapshot(self->seen, next->bytes, next->size, error) : SCREE_OK;

    TRY(message_read(next->bytes, next->size, &said, error));

    if (said.kind == MESSAGE_ROUND)
        return begin_round(self, &said, error);

    if (said.kind == MESSAGE_FAREWELL)
        return hear_farewell(self, next, &said, error);

    if (said.kind == MESSAGE_ROSTER) {
        hear_roster(self, &said);
        return SCREE_OK;
    }

    if (!self->seen || (said.kind != MESSAGE_BLOWS && said.kind != MESSAGE_SAVE))
        return FAIL(error, SCREE_BAD_DATA, "a message is out of turn");

    uint32_t due = said.kind == MESSAGE_BLOWS ? said.tick : 0;

    return inbox_add(&self->seen->mail, self->context->memory, due, next->bytes, next->size, error);
}

static scree_status hear_all(client *self, scree_error *error)
{
    while (!self->base.has_run_out) {
        scree_error fault = {0};
        arrival next;
        bool has_come;

        TRY(link_receive(&self->link, &next, &has_come, error));

        if (!has_come)
            break;

        if (error_explain(&fault, hear(self, &next, &fault)) != SCREE_OK)
            return blame_server(&fault, error);
    }

    return SCREE_OK;
}

/* Flying */

/* A bot aims at where the others will be when its controls reach the server. */
static scree_status ask_bot(client *self, ship_controls *controls, scree_error *error)
{
    ship_controls all[MOST_SHIPS] = {0};
    double lead = viewing_lead(self->seen) * TICK_SECONDS;

    self->foreseen = self->state;

    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        ship_state *ship = &self->foreseen.ships[i];

        if (i != self->base.ship)
            ship->at.position = plus(ship->at.position, scaled(ship->velocity, lead));
    }

    TRY(bots_fly(self->crew, &self->foreseen, all, error));
    *controls = all[self->base.ship];
    return SCREE_OK;
}

static int16_t lawful_axis(int16_t axis)
{
    return axis_of_share(share_of_axis(axis));
}

/* A match allows any controls, and a server only these. */
static ship_controls lawful(const ship_controls *given)
{
    return (ship_controls){lawful_axis(given->pitch),
                           lawful_axis(given->yaw),
                           lawful_axis(given->roll),
                           lawful_axis(given->thrust),
                           lawful_axis(given->strafe),
                           lawful_axis(given->lift),
                           (uint8_t)(given->buttons & ALL_BUTTONS)};
}

static void label_ships(client *self)
{
    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        ship_state *ship = &self->state.ships[i];

        if (!ship->is_present)
            continue;

        memcpy(ship->name, self->pilots[i].name, NAME_SIZE);
        ship->is_bot = self->pilots[i].is_bot;
        ship->ping = self->pilots[i].ping;
        ship->radius = shipyard_design(self->yard, ship->faction)->radius;
    }
}

static scree_status answer(client *self, scree_error *error)
{
    input_packet packet = {.round = self->seen->round, .last_input = self->inputs.last};

    for (; packet.count < MOST_INPUTS_IN_PACKET && packet.count < packet.last_input; packet.count++)
        packet.controls[packet.count] =
            self->inputs.items[(packet.last_input - packet.count) % KEPT_INPUTS].controls;

    snapshot_reader_give_receipts(self->seen->reader, &packet);
    TRY(inputs_send(self->link.end, self->link.server, &packet, error));

    for (thing_id thing; replica_next_fetch(&self->copy, &thing);)
        TRY(link_say(&self->link, &(message){.kind = MESSAGE_FETCH, .thing = thing}, error));

    endpoint_flush(self->link.end);
    return SCREE_OK;
}

/* Any step may be long: it may have a field's shapes to build, a save to load, or many blows to catch up. */
static scree_status step_viewing(client *self, ship_controls controls, scree_error *error)
{
    scree_error fault = {0};

    endpoint_step_away(self->link.end);
    scree_status status = viewing_step(self->seen, &controls, &self->inputs, &self->state, &fault);
    endpoint_come_back(self->link.end);

    return error_explain(&fault, status) == SCREE_OK ? SCREE_OK : blame_server(&fault, error);
}

static scree_status play_tick(client *self, const ship_controls *player, scree_error *error)
{
    ship_controls controls = player && !self->is_bot ? *player : (ship_controls){0};

    /* Before anything is heard, while the state is the one that the last step left. */
    if (self->is_bot && self->base.ship != NO_SHIP)
        TRY(ask_bot(self, &controls, error));

    TRY(hear_all(self, error));

    if (self->base.has_run_out)
        return SCREE_OK;

    if (self->seen && self->seen->has_news)
        self->link.stall = 0;

    TRY(link_check_patience(&self->link, error));
    self->ticks += self->seen != NULL;

    if (!viewing_has_begun(self->seen))
        return SCREE_OK;

    TRY(step_viewing(self, lawful(&controls), error));
    label_ships(self);
    self->base.ship = self->state.ships[self->seen->ship].is_present ? self->seen->ship : NO_SHIP;
    return answer(self, error);
}

/* The source */

static scree_status step_client(match_source *source, const ship_controls *player, scree_error *error)
{
    client *self = (client *)source;

    if (self->link.end && (error_explain(&self->fault, play_tick(self, player, &self->fault)) != SCREE_OK ||
                           source->has_run_out))
        link_close(&self->link);

    return self->fault.code == SCREE_OK ? SCREE_OK : FAIL(error, self->fault.code, "%s", self->fault.message);
}

static uint64_t hash_client(const match_source *source)
{
    return matter_hash(((const client *)source)->copy.stuff);
}

static void close_client(match_source *source)
{
    client *self = (client *)source;

    link_close(&self->link);
    bots_destroy(self->crew);
    viewing_destroy(self->seen);
    matter_destroy(self->copy.stuff);
    heap_free(self);
}

static scree_status check_desc(const client_desc *desc, scree_error *error)
{
    TRY(REQUIRE(error, desc));
    TRY(REQUIRE(error, desc->address));
    TRY(check_difficulty(desc->skill, error));
    return check_faction(desc->faction, error);
}

match_source *open_client(scree_context *context, const client_desc *desc, const shipyard *yard,
                          scree_error *error)
{
    if (REQUIRE(error, context) || REQUIRE(error, yard) || check_desc(desc, error))
        return NULL;

    client *self = HEAP_NEW(context->memory, client);

    if (!self) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    self->base = (match_source){.state = &self->state,
                                .ship = NO_SHIP,
                                .takes_controls = !desc->is_bot,
                                .step = step_client,
                                .hash = hash_client,
                                .close = close_client};
    self->state.winner = SIDE_COUNT;
    self->context = context;
    self->yard = yard;
    self->is_bot = desc->is_bot;
    self->skill = desc->skill;
    self->copy.stuff = matter_create(context, yard, error);

    if (self->copy.stuff && link_open(&self->link, desc, error) == SCREE_OK)
        return &self->base;

    close_client(&self->base);
    return NULL;
}

client_stats client_get_stats(const match_source *source)
{
    const client *self = (const client *)source;
    const peer_traffic *traffic = &self->link.traffic;
    client_stats stats = {.hash_checks = self->copy.hash_checks,
                          .desyncs = self->copy.desyncs,
                          .received_bytes = traffic->received_bytes,
                          .round_trip_seconds = traffic->round_trip_seconds,
                          .stall_seconds = self->link.stall};

    double seconds = greater(traffic->seconds, (double)self->ticks * TICK_SECONDS);

    if (seconds > 0)
        stats.bytes_per_second = (double)traffic->received_bytes / seconds;

    if (self->seen) {
        stats.round = self->seen->round;
        stats.shown_tick = self->seen->head.shown;
        stats.lead_seconds = viewing_lead(self->seen) * TICK_SECONDS;
        stats.prediction_miss = self->seen->guess.last_miss;
    }

    return stats;
}

scree_status client_choose_faction(match_source *source, faction which, scree_error *error)
{
    client *self = (client *)source;

    TRY(check_faction(which, error));
    self->link.hello.faction = which;
    return link_say(&self->link, &(message){.kind = MESSAGE_FACTION, .faction = which}, error);
}

matter *client_matter(match_source *source)
{
    client *self = (client *)source;

    return self->seen ? self->copy.stuff : NULL;
}
