/* One thing that differs is fetched alone. All are fetched when the hash of all differs and no such thing
   explains it, since then the copy has other ids than the server. */

#include "rules/client/replica.h"

#include "core/error.h"

#include <string.h>

enum {
    LONGEST_DOUBT = 3 * TICKS_PER_SECOND /* for which fetches of single things may explain it */
};

static bool is_awaited(const replica *copy, thing_id thing)
{
    for (uint32_t i = 0; i < copy->awaited_count; i++)
        if (copy->awaited[i] == thing || copy->awaited[i] == EVERY_THING)
            return true;

    return false;
}

static void note_desync(replica *copy, thing_id thing)
{
    if (is_awaited(copy, thing))
        return;

    copy->awaited[copy->awaited_count] = copy->awaited_count == MOST_FETCHES ? EVERY_THING : thing;
    copy->awaited_count++;
    copy->desyncs++;
}

scree_status replica_take(replica *copy, const blow *dealt, blow_outcome *outcome, scree_error *error)
{
    scree_status status = matter_take(copy->stuff, dealt, outcome, NULL);

    if (status == SCREE_OUT_OF_MEMORY)
        return error_explain(error, status);

    /* These two seldom make things, and so seldom use up ids. */
    bool is_confined = dealt->kind == BLOW_CARVE || dealt->kind == BLOW_REMOVE;

    if (status != SCREE_OK)
        note_desync(copy, is_confined ? dealt->target : EVERY_THING);

    return SCREE_OK;
}

static void check_everything(replica *copy, uint64_t hash, uint32_t tick)
{
    if (matter_hash(copy->stuff) == hash) {
        copy->doubted_since = 0;
        return;
    }

    if (copy->doubted_since == 0)
        copy->doubted_since = tick;

    if (copy->awaited_count == 0 || tick - copy->doubted_since > LONGEST_DOUBT)
        note_desync(copy, EVERY_THING);
}

void replica_check(replica *copy, const hash_check *check, uint32_t tick)
{
    copy->hash_checks++;

    if (check->thing == EVERY_THING)
        check_everything(copy, check->hash, tick);
    else if (matter_hash_of(copy->stuff, check->thing) != check->hash)
        note_desync(copy, check->thing);
}

static void stop_awaiting(replica *copy, thing_id thing)
{
    if (thing == EVERY_THING)
        copy->awaited_count = copy->asked_count = copy->doubted_since = 0;

    for (uint32_t i = 0; i < copy->asked_count; i++) {
        if (copy->awaited[i] != thing)
            continue;

        memmove(&copy->awaited[i], &copy->awaited[i + 1], (--copy->awaited_count - i) * sizeof thing);
        copy->asked_count--;
        return;
    }
}

scree_status replica_load(replica *copy, thing_id thing, const void *save, size_t size, scree_error *error)
{
    blow_outcome outcome;

    stop_awaiting(copy, thing);

    if (size > 0 || thing == EVERY_THING)
        return matter_load(copy->stuff, save, size, error);

    if (!matter_find(copy->stuff, thing))
        return SCREE_OK;

    return matter_take(copy->stuff, &(blow){.kind = BLOW_REMOVE, .target = thing}, &outcome, error);
}

bool replica_next_fetch(replica *copy, thing_id *thing)
{
    if (copy->asked_count == copy->awaited_count)
        return false;

    *thing = copy->awaited[copy->asked_count++];
    return true;
}
