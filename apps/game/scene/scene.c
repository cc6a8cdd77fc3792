/* All of the scene runs on the match's own clock. Cameras move and events flare up tick by tick, and a frame
   only looks between two ticks, so nothing moves differently at another frame rate. */

#include "game/scene/scene.h"

#include "core/context.h"
#include "core/error.h"
#include "game/scene/backdrop.h"
#include "game/scene/chase.h"
#include "game/scene/cinema.h"
#include "game/scene/detail.h"
#include "game/scene/fireworks.h"
#include "game/scene/motes.h"
#include "game/scene/palette.h"
#include "game/scene/vessel.h"
#include "game/scene/weapons.h"

#define OUTLIVES_ALL_PARTICLES 60.0 /* seconds */
#define SHOWROOM_SHADOW_DISTANCE 60.0

/* What is forgotten between matches. */
typedef struct performance {
    bool has_begun;
    uint32_t tick; /* that the cameras have followed */
    double particle_time;

    chase_camera chases[MOST_SHIPS]; /* all of them, so that a frame may be seen from any */
    cinema_camera cinema;
    vessel vessels[MOST_SHIPS], exhibit;

    vec3 eye, eye_velocity; /* of the last frame */
} performance;

struct game_scene {
    renderer *painter;
    const shipyard *yard;

    palette materials;
    backdrop beyond;
    shape *probe;
    particle_system *particles;
    detail_cache details;

    performance live;
};

static scree_status furnish(game_scene *shown, scree_context *context, scree_error *error)
{
    TRY_MEMORY(shown->probe = shape_create_sphere(context, CAMERA_CLEARANCE, error));
    TRY_MEMORY(shown->particles = particle_system_create(context, NULL, error));
    TRY(palette_create(&shown->materials, shown->painter, error));
    return backdrop_prepare(&shown->beyond, shown->painter, error);
}

game_scene *game_scene_create(scree_context *context, renderer *painter, const shipyard *yard,
                              scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, painter) != SCREE_OK ||
        REQUIRE(error, yard) != SCREE_OK)
        return NULL;

    game_scene *shown = HEAP_NEW(context->memory, game_scene);

    if (!shown) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    shown->painter = painter;
    shown->yard = yard;
    shown->details.context = context;

    if (furnish(shown, context, error) == SCREE_OK)
        return shown;

    game_scene_destroy(shown);
    return NULL;
}

void game_scene_destroy(game_scene *shown)
{
    if (!shown)
        return;

    detail_release(&shown->details);
    particle_system_destroy(shown->particles);
    shape_release(shown->probe);
    backdrop_release(&shown->beyond);
    palette_destroy(&shown->materials);
    heap_free(shown);
}

void game_scene_reset(game_scene *shown)
{
    detail_release(&shown->details);
    particles_advance(shown->particles, OUTLIVES_ALL_PARTICLES, NULL);
    shown->live = (performance){0};
}

/* Moving on */

static scree_status age_particles(game_scene *shown, double time, scree_error *error)
{
    double seconds = greater(0, time - shown->live.particle_time);

    shown->live.particle_time += seconds;
    return particles_advance(shown->particles, lesser(seconds, OUTLIVES_ALL_PARTICLES), error);
}

static void follow_tick(game_scene *shown, const match_state *state)
{
    const obstacles around = {state->physics, shown->probe};
    performance *live = &shown->live;

    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        const ship_state *ship = &state->ships[i];

        if (ship->is_present)
            chase_follow(&live->chases[i], state, i, &around);
        else
            live->chases[i] = (chase_camera){0};

        /* Even if no frame sees it dead, its trails must not lead to where it was. */
        live->vessels[i].is_shown &= ship->is_alive;
    }

    cinema_follow(&live->cinema, state, &around);

    if (!live->has_begun)
        live->eye = live->cinema.boom.at.eye;

    live->has_begun = true;
    live->tick = state->tick;
}

scree_status game_scene_note_tick(game_scene *shown, const match_state *state, scree_error *error)
{
    follow_tick(shown, state);
    TRY(age_particles(shown, time_of(state, 0), error));
    return emit_fireworks(shown->particles, state, shown->live.eye, error);
}

static void aim_camera(performance *live, const moment *now, camera_mode mode, view *seen)
{
    bool has_ship = now->ship != NO_SHIP && live->chases[now->ship].boom.is_rolling;

    if (mode == CAMERA_SHOWROOM) {
        seen->camera = showroom_camera(seen->time);
        seen->light.shadow_distance = SHOWROOM_SHADOW_DISTANCE;
        live->eye_velocity = (vec3){0};
    } else if (mode == CAMERA_CHASE && has_ship) {
        seen->camera = chase_view(&live->chases[now->ship], now);
        live->eye_velocity = boom_velocity(&live->chases[now->ship].boom);
    } else {
        seen->camera = boom_camera(&live->cinema.boom, now->share);
        live->eye_velocity = boom_velocity(&live->cinema.boom);
    }

    live->eye = seen->camera.at;
}

/* It shows what its parts can do, in turn. */
static vessel_conduct exhibit_conduct(faction showing, double time)
{
    return (vessel_conduct){.faction = showing,
                            .place = showroom_stand(time),
                            .thrust = within_unit(0.4 + 0.5 * sin(0.9 * time)),
                            .ability = within_unit(3 * sin(0.6 * time) - 1)};
}

static scree_status advance_vessel(game_scene *shown, vessel *seen, vessel_conduct conduct, double time,
                                   scree_error *error)
{
    return vessel_advance(seen, &conduct, time, shown->yard, shown->live.eye, shown->particles, error);
}

scree_status game_scene_advance(game_scene *shown, const moment *now, camera_mode mode, faction showing,
                                view *seen, scree_error *error)
{
    performance *live = &shown->live;
    double time = time_of(now->state, now->share);

    TRY(backdrop_prepare(&shown->beyond, shown->painter, error));
    TRY(age_particles(shown, time, error));

    if (!live->has_begun || live->tick != now->state->tick)
        follow_tick(shown, now->state);

    *seen = (view){.light = backdrop_light(&shown->beyond), .time = time};
    aim_camera(live, now, mode, seen);

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        if (now->state->ships[i].is_alive)
            TRY(advance_vessel(shown, &live->vessels[i], conduct_of_ship(now, &now->state->ships[i]), time,
                               error));

    live->exhibit.is_shown &= mode == CAMERA_SHOWROOM;

    if (mode == CAMERA_SHOWROOM)
        TRY(advance_vessel(shown, &live->exhibit, exhibit_conduct(showing, time), time, error));

    return SCREE_OK;
}

/* Drawing */

static const material_set *materials_of(const palette *materials, const thing_state *thing)
{
    if (thing->kind == THING_WRECK)
        return materials->wrecks[thing->owner];

    return thing->kind == THING_STATION || thing->kind == THING_SCRAP ? materials->station : materials->rocks;
}

/* What fades shrinks to its centre. */
static void draw_thing(const game_scene *shown, const moment *now, const thing_state *thing, scree_mesh *mesh)
{
    transform at_tick = transform_of(thing->at);
    transform frame = transform_of(placement_between(&thing->before, &thing->at, now->share));
    vec3 center = transform_point_from_world(&at_tick, thing->center);
    double size = 1 - thing->fade * thing->fade;
    scree_mesh_data data;

    if (size <= 0 || scree_mesh_get_data(mesh, &data, NULL) != SCREE_OK)
        return;

    draw_mesh(shown->painter, mesh, materials_of(&shown->materials, thing),
              &(draw_style){.parent = &frame, .at = mix(center, data.origin, size), .scale = size});
}

static void draw_vessel_if_shown(const game_scene *shown, const vessel *seen, uint32_t number)
{
    if (seen->is_shown)
        draw_vessel(shown->painter, seen, number, shown->yard, shown->materials.ships[seen->conduct.faction],
                    shown->live.eye);
}

scree_status game_scene_draw(game_scene *shown, const moment *now, scree_error *error)
{
    const performance *live = &shown->live;

    TRY(detail_update(&shown->details, now->state, live->eye, shown->beyond.quality, error));

    for (uint32_t i = 0; i < now->state->thing_count; i++)
        draw_thing(shown, now, &now->state->things[i], shown->details.items[i].shown);

    for (uint32_t i = 0; i < MOST_SHIPS; i++)
        draw_vessel_if_shown(shown, &live->vessels[i], i + 1);

    draw_vessel_if_shown(shown, &live->exhibit, MOST_SHIPS + 1);
    draw_weapons(shown->painter, now, shown->yard, live->eye);
    draw_motes(shown->painter, live->eye, live->eye_velocity);
    draw_particles(shown->painter, shown->particles);
    draw_backdrop(shown->painter);
    return SCREE_OK;
}
