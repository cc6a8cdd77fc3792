/* The order of a client's tick: the own ship flies on, the shown time moves, and then events, ships, blows
   and things are brought up to it. */

#include "rules/client/viewing.h"

#include "core/context.h"
#include "core/error.h"

static scree_status open_parts(viewing *seen, const shipyard *yard, const message *round, scree_error *error)
{
    TRY(scenery_open(&seen->set, seen->context, error));
    TRY(prediction_open(&seen->guess, yard, &seen->set, error));
    TRY_MEMORY(seen->reader = snapshot_reader_create(seen->context, round->round, round->ship, error));
    return replica_load(seen->copy, EVERY_THING, round->save, round->save_size, error);
}

scree_status viewing_create(scree_context *context, const shipyard *yard, replica *copy, const message *round,
                            viewing **made, scree_error *error)
{
    if (round->ship < 0 || round->ship >= MOST_SHIPS)
        return FAIL(error, SCREE_BAD_DATA, "there is no place %d for a ship", round->ship);

    viewing *seen = HEAP_NEW(context->memory, viewing);
    TRY_MEMORY(seen);

    seen->context = context;
    seen->copy = copy;
    seen->round = round->round;
    seen->seed = round->seed;
    seen->ship = round->ship;

    scree_status status = open_parts(seen, yard, round, error);

    if (status == SCREE_OK)
        *made = seen;
    else
        viewing_destroy(seen);

    return status;
}

void viewing_destroy(viewing *seen)
{
    if (!seen)
        return;

    inbox_clear(&seen->mail);
    snapshot_reader_destroy(seen->reader);
    prediction_close(&seen->guess);
    scenery_close(&seen->set);
    heap_free(seen);
}

scree_status viewing_hear_snapshot(viewing *seen, const void *bytes, size_t size, scree_error *error)
{
    const match_state *newest = timeline_newest(&seen->line);
    const snapshot *news = NULL;

    TRY(snapshot_read(seen->reader, bytes, size, &news, error));

    if (!news)
        return SCREE_OK;

    if (newest && news->state.tick <= newest->tick)
        return FAIL(error, SCREE_BAD_DATA, "its time runs backwards");

    timeline_hear(&seen->line, news);
    seen->last_flown = news->last_input;
    seen->has_news = true;
    return tracks_hear(&seen->set.paths, news);
}

/* Blows */

/* As they were shown in the tick before. */
static void note_falls(viewing *seen, const match_state *state, const fall *last_seen)
{
    for (uint32_t i = 0; i < state->events.count; i++) {
        const game_event *event = &state->events.items[i];

        if (event->kind == EVENT_SHIP_DESTROYED && event->ship != NO_SHIP)
            seen->falls[event->ship] = last_seen[event->ship];
    }
}

static const track *claim_fall(viewing *seen, faction owner)
{
    for (fall *next = seen->falls; next < seen->falls + MOST_SHIPS; next++) {
        bool is_recent = next->path.tick > 0 && seen->head.shown - next->path.tick < TICKS_PER_SECOND;

        if (is_recent && !next->is_wrecked && next->owner == owner) {
            next->is_wrecked = true;
            return &next->path;
        }
    }

    return NULL;
}

/* A new thing with no parent to start from is shown once its motion is heard. */
static scree_status take_blow(viewing *seen, const blow *dealt, scree_error *error)
{
    tracks *paths = &seen->set.paths;
    const track *found =
        dealt->kind == BLOW_WRECK ? claim_fall(seen, dealt->owner) : tracks_find(paths, dealt->target);
    track parent = found ? *found : (track){0};
    blow_outcome outcome;

    TRY(replica_take(seen->copy, dealt, &outcome, error));

    if (outcome.has_ended)
        tracks_forget(paths, dealt->target);

    for (uint32_t i = 0; found && i < outcome.new_count; i++)
        TRY(tracks_branch(paths, matter_find(seen->copy->stuff, outcome.first_new + i), &parent));

    return SCREE_OK;
}

static scree_status take_letter(viewing *seen, const letter *next, scree_error *error)
{
    message said;

    TRY(message_read(next->bytes, next->size, &said, error));

    if (said.kind == MESSAGE_SAVE)
        return replica_load(seen->copy, said.thing, said.save, said.save_size, error);

    for (uint32_t i = 0; i < said.blow_count; i++)
        TRY(take_blow(seen, &said.blows[i], error));

    for (uint32_t i = 0; i < said.check_count; i++)
        replica_check(seen->copy, &said.checks[i], said.tick);

    return SCREE_OK;
}

static scree_status show_things(viewing *seen, uint32_t tick, match_state *state, scree_error *error)
{
    /* Their meshes are about to go, even if a step fails. */
    state->thing_count = 0;

    for (letter *next; (next = inbox_take(&seen->mail, tick));) {
        scree_status status = take_letter(seen, next, error);

        heap_free(next);
        TRY(status);
    }

    return scenery_show(&seen->set, seen->copy->stuff, state, error);
}

scree_status viewing_finish(viewing *seen, match_state *state, scree_error *error)
{
    return show_things(seen, UINT32_MAX, state, error);
}

/* Ticks */

double viewing_lead(const viewing *seen)
{
    return seen->guess.ship.body ? greater(seen->guess.tick - seen->head.shown, 0) : 0;
}

static scree_status fly_own_ship(viewing *seen, const ship_controls *controls, input_log *inputs,
                                 scree_error *error)
{
    const match_state *newest = timeline_newest(&seen->line);

    if (seen->last_flown > inputs->last)
        return FAIL(error, SCREE_BAD_DATA, "it has flown controls that were never sent");

    if (seen->has_news)
        TRY(prediction_correct(&seen->guess, &newest->ships[seen->ship], newest->tick, seen->last_flown,
                               inputs, error));

    seen->has_news = false;
    inputs->items[++inputs->last % KEPT_INPUTS] =
        (flown_input){.controls = newest->has_ended ? (ship_controls){0} : *controls};
    return prediction_advance(&seen->guess, inputs, error);
}

static void show_ships(viewing *seen, match_state *state)
{
    fall last_seen[MOST_SHIPS];

    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        const ship_state *ship = &state->ships[i];
        thing_motion motion = {.state = {ship->at, ship->velocity, ship->spin}, .center = ship->at.position};
        track path = {.motion = motion, .tick = seen->line.now};

        last_seen[i] = (fall){.is_wrecked = !ship->is_alive, .owner = ship->faction, .path = path};
    }

    timeline_show(&seen->line, seen->head.shown, state);
    note_falls(seen, state, last_seen);
    state->tick = seen->head.beat;
    state->round = seen->round;
    state->seed = seen->seed;
    state->physics = seen->set.physics;

    if (!state->ships[seen->ship].is_alive && !timeline_newest(&seen->line)->ships[seen->ship].is_alive)
        prediction_end_life(&seen->guess);
}

scree_status viewing_step(viewing *seen, const ship_controls *controls, input_log *inputs, match_state *state,
                          scree_error *error)
{
    TRY(fly_own_ship(seen, controls, inputs, error));
    playhead_advance(&seen->head, timeline_newest(&seen->line)->tick);
    show_ships(seen, state);
    TRY(tracks_advance(&seen->set.paths, seen->head.shown));
    TRY(show_things(seen, (uint32_t)seen->head.shown, state, error));

    bool has_fired = inputs->items[inputs->last % KEPT_INPUTS].has_fired;

    show_own_ship(&seen->mine, &seen->guess, has_fired, viewing_lead(seen), seen->ship, state);
    return SCREE_OK;
}
