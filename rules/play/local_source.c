/* A skirmish, with a replay that it either writes or follows. */

#include "rules/play/local_source.h"

#include "core/context.h"
#include "core/error.h"
#include "rules/play/replay.h"

typedef struct local_source {
    match_source base;
    skirmish *fight;
    replay *tape; /* may be NULL */
} local_source;

static const match *match_of(const match_source *source)
{
    return skirmish_match(((const local_source *)source)->fight);
}

static uint64_t hash_local(const match_source *source)
{
    return match_hash(match_of(source));
}

static void close_local(match_source *source)
{
    local_source *local = (local_source *)source;

    replay_destroy(local->tape);
    skirmish_destroy(local->fight);
    heap_free(local);
}

static local_source *open_local(scree_context *context, const skirmish_desc *desc, const shipyard *yard,
                                scree_error *error)
{
    skirmish *fight = skirmish_create(context, desc, yard, error);
    local_source *local = fight ? HEAP_NEW(context->memory, local_source) : NULL;

    if (!local) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        skirmish_destroy(fight);
        return NULL;
    }

    local->fight = fight;
    local->base = (match_source){.state = match_get_state(skirmish_match(fight)),
                                 .ship = desc->has_player ? PLAYER_SHIP : NO_SHIP,
                                 .hash = hash_local,
                                 .close = close_local};
    return local;
}

/* Live */

static scree_status step_live(match_source *source, const ship_controls *player, scree_error *error)
{
    local_source *local = (local_source *)source;

    TRY(skirmish_step(local->fight, player, error));
    return local->tape ? replay_note_tick(local->tape, player, match_of(source), error) : SCREE_OK;
}

static size_t save_live(match_source *source, void *buffer, size_t capacity, scree_error *error)
{
    return replay_save(((local_source *)source)->tape, match_of(source), buffer, capacity, error);
}

match_source *open_skirmish(scree_context *context, const skirmish_desc *desc, bool is_recorded,
                            const shipyard *yard, scree_error *error)
{
    local_source *local = open_local(context, desc, yard, error);

    if (!local)
        return NULL;

    local->base.takes_controls = desc->has_player;
    local->base.step = step_live;

    if (is_recorded) {
        local->base.save = save_live;
        local->tape = replay_create(context, desc, match_of(&local->base), error);

        if (!local->tape) {
            close_local(&local->base);
            return NULL;
        }
    }

    return &local->base;
}

/* Replayed */

static scree_status follow_replay(local_source *local, scree_error *error)
{
    local->base.has_run_out = local->base.state->tick >= replay_tick_count(local->tape);
    return replay_check(local->tape, match_of(&local->base), error);
}

static scree_status step_replayed(match_source *source, const ship_controls *player, scree_error *error)
{
    local_source *local = (local_source *)source;
    ship_controls recorded = replay_controls(local->tape, source->state->tick);

    (void)player;
    TRY(skirmish_step(local->fight, &recorded, error));
    return follow_replay(local, error);
}

match_source *open_replay(scree_context *context, const void *bytes, size_t size, const shipyard *yard,
                          scree_error *error)
{
    replay *tape = replay_load(context, bytes, size, error);
    local_source *local = tape ? open_local(context, replay_desc(tape), yard, error) : NULL;

    if (!local) {
        replay_destroy(tape);
        return NULL;
    }

    local->tape = tape;
    local->base.step = step_replayed;

    if (follow_replay(local, error) != SCREE_OK) {
        close_local(&local->base);
        return NULL;
    }

    return &local->base;
}
