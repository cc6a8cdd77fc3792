/* Each tick the props are matched against the matter by id and hash, so it makes no odds how that has
   changed: by a blow, by a save, or by a fault. */

#include "rules/client/scenery.h"

#include "core/context.h"
#include "core/error.h"
#include "rules/field/field.h"
#include "rules/field/lump_shapes.h"

#define TOUCHING_MARGIN 20.0 /* metres that a ship or a thing may move between two poses */
#define LIGHTEST_PROP 1.0    /* kilograms */

scree_status scenery_open(scenery *set, scree_context *context, scree_error *error)
{
    *set =
        (scenery){.context = context, .paths.lists.memory = context->memory, .lists.memory = context->memory};
    TRY_MEMORY(set->physics = simulation_create(context, &(simulation_desc){.step = TICK_SECONDS}, error));
    return SCREE_OK;
}

void scenery_close(scenery *set)
{
    simulation_destroy(set->physics);
    arena_destroy(&set->paths.lists);
    arena_destroy(&set->lists);
}

/* Bodies */

/* They share a group, since they need never meet each other. */
static collision_filter filter_of(const prop *item)
{
    return (collision_filter){.layer = item->is_grit || item->is_fading ? LAYER_GRIT : LAYER_ROCKS,
                              .ignored_layers = item->is_fading ? 1U << LAYER_SHIPS : 0,
                              .group = FIRST_FIELD_GROUP};
}

static double mass_of(const lump *geometry)
{
    bool is_rock = geometry->kind == THING_ASTEROID || geometry->kind == THING_BOULDER;

    return greater(geometry->volume * (is_rock ? ROCK_DENSITY : SCRAP_DENSITY), LIGHTEST_PROP);
}

static scree_status embody(scenery *set, prop *item, const lump *geometry, scree_error *error)
{
    static const body_surface surface = {ROCK_FRICTION, ROCK_BOUNCE};

    body_info old = {0};

    body_get_info(set->physics, item->thing.body, &old);

    shape *solid = shape_of_lump(set->context, geometry, old.shape, error);
    TRY_MEMORY(solid);

    bool moves = geometry->kind != THING_STATION && solid->volume > 0;

    item->origin = origin_of_lump(geometry);
    item->is_grit = is_grit(geometry, solid);
    item->thing.radius = solid->outer.radius;
    item->thing.mass = moves ? mass_of(geometry) : 0;

    body_destroy(set->physics, item->thing.body);
    item->thing.body = body_create(set->physics,
                                   &(body_desc){.kind = moves ? BODY_DYNAMIC : BODY_STATIC,
                                                .shape = solid,
                                                .mass = item->thing.mass,
                                                .surface = &surface,
                                                .filter = filter_of(item),
                                                .tag = geometry->id},
                                   error);
    shape_release(solid);
    return item->thing.body ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

static void pose_body(scenery *set, const prop *item, const placement *frame)
{
    body_state state = {.at = {placed_point(frame, narrow(item->origin)), frame->rotation}};

    if (item->thing.mass > 0) {
        state.velocity = item->thing.velocity;
        state.spin = item->thing.spin;
    }

    body_set_state(set->physics, item->thing.body, &state, NULL);
}

/* Props */

static scree_status take_geometry(scenery *set, prop *item, const lump *geometry, uint64_t hash,
                                  scree_error *error)
{
    thing_state *thing = &item->thing;

    thing->mesh = geometry->mesh;

    if (item->hash == hash)
        return SCREE_OK;

    thing->revision = item->hash ? thing->revision + 1 : geometry->revision;
    thing->id = geometry->id;
    thing->kind = geometry->kind;
    thing->owner = geometry->owner;
    item->hash = hash;
    return embody(set, item, geometry, error);
}

static void follow_track(scenery *set, prop *item, const lump *geometry, track *path, bool is_new)
{
    thing_state *thing = &item->thing;
    double now = set->paths.now;
    thing_motion motion = track_motion(path, now);

    thing->before = is_new ? track_shown_place(path, now - 1) : thing->at;
    thing->at = track_shown_place(path, now);
    thing->center = placed_point(&thing->at, narrow(geometry->center));
    thing->velocity = motion.state.velocity;
    thing->spin = motion.state.spin;
    thing->fade = motion.fade;
    path->shown_at = greater(now, 1);

    if (thing->fade > 0 && !item->is_fading && thing->kind != THING_ASTEROID) {
        item->is_fading = true;
        body_set_filter(set->physics, thing->body, filter_of(item), NULL);
    }

    pose_body(set, item, &thing->at);
}

/* Gives the old prop with this id, or a zeroed one. Those before it are of things that have gone. */
static prop carry_over(scenery *set, uint32_t *next, uint64_t id)
{
    const prop_list *old = &set->spare;

    for (; *next < old->count && old->items[*next].thing.id < id; ++*next)
        body_destroy(set->physics, old->items[*next].thing.body);

    return *next < old->count && old->items[*next].thing.id == id ? old->items[(*next)++] : (prop){0};
}

static scree_status renew_props(scenery *set, const matter *stuff, scree_error *error)
{
    prop_list old = set->props;
    uint32_t next = 0;

    set->props = set->spare;
    set->props.count = 0;
    set->spare = old;

    for (uint32_t i = 0; matter_at(stuff, i); i++) {
        const lump *geometry = matter_at(stuff, i);

        if (geometry->kind == THING_STATION && !tracks_find(&set->paths, geometry->id))
            TRY(tracks_branch(&set->paths, geometry, &(track){.motion.state.at.rotation = NO_ROTATION}));

        track *path = tracks_find(&set->paths, geometry->id);

        if (!path)
            continue;

        prop item = carry_over(set, &next, geometry->id);
        bool is_new = item.hash == 0;

        TRY(take_geometry(set, &item, geometry, matter_hash_of(stuff, geometry->id), error));
        follow_track(set, &item, geometry, path, is_new);
        TRY(LIST_PUSH(&set->lists, &set->props, item));
    }

    carry_over(set, &next, UINT64_MAX);
    return SCREE_OK;
}

scree_status scenery_show(scenery *set, const matter *stuff, match_state *state, scree_error *error)
{
    state->thing_count = set->things.count = 0;
    TRY(renew_props(set, stuff, error));

    for (uint32_t i = 0; i < set->props.count; i++)
        TRY(LIST_PUSH(&set->lists, &set->things, set->props.items[i].thing));

    state->things = set->things.items;
    state->thing_count = set->things.count;
    state->physics = set->physics;
    return SCREE_OK;
}

const thing_state *scenery_find(const scenery *set, thing_id id)
{
    for (uint32_t i = 0; i < set->props.count; i++)
        if (set->props.items[i].thing.id == id)
            return &set->props.items[i].thing;

    return NULL;
}

void scenery_pose_around(scenery *set, const ship_state *ship, double tick)
{
    for (uint32_t i = 0; i < set->props.count; i++) {
        const prop *item = &set->props.items[i];
        double gap = length_of(minus(item->thing.center, ship->at.position)) - item->thing.radius;

        if (item->thing.mass == 0 || (gap > TOUCHING_MARGIN && item->thing.id != ship->hook.held))
            continue;

        const track *path = tracks_find(&set->paths, item->thing.id);

        if (path) {
            placement frame = track_motion(path, tick).state.at;

            pose_body(set, item, &frame);
        }
    }
}
