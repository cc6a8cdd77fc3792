/* Dead reckoning, by the rule that the server counts on, with each correction eased in. */

#include "rules/client/tracks.h"

#include "core/error.h"

enum {
    /* A motion may be heard just after its thing has ended. Its track goes once it is this old. */
    STRAY_TICKS = 60 * TICKS_PER_SECOND,
    MOST_TRACKS = 2 * MOST_LUMPS,
    MOST_WAITING = 64 * MOST_MOTIONS,
};

/* Of the first whose id is no less. */
static uint32_t index_of(const tracks *all, thing_id id)
{
    uint32_t low = 0, high = all->known.count;

    while (low < high) {
        uint32_t middle = (low + high) / 2;

        if (all->known.items[middle].motion.id < id)
            low = middle + 1;
        else
            high = middle;
    }

    return low;
}

track *tracks_find(const tracks *all, thing_id id)
{
    uint32_t index = index_of(all, id);

    return index < all->known.count && all->known.items[index].motion.id == id ? &all->known.items[index]
                                                                               : NULL;
}

static scree_status insert(tracks *all, const track *path)
{
    uint32_t index = index_of(all, path->motion.id);

    if (all->known.count == MOST_TRACKS)
        return SCREE_OK;

    TRY(LIST_RESERVE(&all->lists, &all->known, 1));
    memmove(all->known.items + index + 1, all->known.items + index,
            (all->known.count++ - index) * sizeof *path);
    all->known.items[index] = *path;
    return SCREE_OK;
}

void tracks_forget(tracks *all, thing_id id)
{
    track *path = tracks_find(all, id);

    if (path)
        memmove(path, path + 1, (size_t)(all->known.items + --all->known.count - path) * sizeof *path);
}

/* Places */

thing_motion track_motion(const track *path, double tick)
{
    double seconds = (tick - path->tick) * TICK_SECONDS, fade = path->motion.fade;
    thing_motion motion = reckoned_motion(&path->motion, seconds);

    motion.fade = fade > 0 ? lesser(fade + greater(seconds, 0) / FADE_SECONDS, 1) : 0;
    return motion;
}

placement track_shown_place(const track *path, double tick)
{
    thing_motion motion = track_motion(path, tick);
    placement center = eased(&path->rest, &(placement){motion.center, motion.state.at.rotation});
    vec3f arm = unplaced_point(&motion.state.at, motion.center);

    return (placement){placed_point(&center, negatedf(arm)), center.rotation};
}

static void keep_shown_at(track *path, const placement *frame, double now)
{
    thing_motion motion = track_motion(path, now);
    placement shown = {placed_point(frame, unplaced_point(&motion.state.at, motion.center)), frame->rotation};

    path->rest = easing_between(&shown, &(placement){motion.center, motion.state.at.rotation});
}

scree_status tracks_branch(tracks *all, const lump *piece, const track *parent)
{
    placement shown = track_shown_place(parent, all->now);
    thing_motion whole = track_motion(parent, all->now);
    track *heard = tracks_find(all, piece->id);

    if (heard) {
        keep_shown_at(heard, &shown, all->now);
        return SCREE_OK;
    }

    vec3 center = placed_point(&whole.state.at, narrow(piece->center));
    track path = {.motion = {.id = piece->id, .state = whole.state, .center = center}, .tick = all->now};

    path.motion.state.velocity =
        plus(whole.state.velocity, cross(whole.state.spin, minus(center, whole.center)));
    keep_shown_at(&path, &shown, all->now);
    return insert(all, &path);
}

/* News */

scree_status tracks_hear(tracks *all, const snapshot *news)
{
    for (uint32_t i = 0; i < news->motion_count && all->waiting.count < MOST_WAITING; i++)
        TRY(LIST_PUSH(&all->lists, &all->waiting, (timed_motion){news->state.tick, news->motions[i]}));

    return SCREE_OK;
}

static scree_status adopt(tracks *all, const timed_motion *heard)
{
    track *path = tracks_find(all, heard->news.id);

    if (!path)
        return insert(all, &(track){.motion = heard->news, .tick = heard->tick});

    placement shown = track_shown_place(path, all->now);

    path->motion = heard->news;
    path->tick = heard->tick;

    if (path->shown_at > 0)
        keep_shown_at(path, &shown, all->now);

    return SCREE_OK;
}

static void ease_and_prune(tracks *all)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < all->known.count; i++) {
        track *path = &all->known.items[i];

        ease(&path->rest);

        if (all->now - greater(path->shown_at, path->tick) < STRAY_TICKS)
            all->known.items[kept++] = *path;
    }

    all->known.count = kept;
}

/* A motion counts from just after the snapshot before it, so that new pieces fly apart at once. */
scree_status tracks_advance(tracks *all, double now)
{
    uint32_t kept = 0;

    all->now = now;

    for (uint32_t i = 0; i < all->waiting.count; i++) {
        const timed_motion *heard = &all->waiting.items[i];

        if (heard->tick > now + TICKS_PER_SNAPSHOT - 1)
            all->waiting.items[kept++] = *heard;
        else
            TRY(adopt(all, heard));
    }

    all->waiting.count = kept;
    ease_and_prune(all);
    return SCREE_OK;
}
