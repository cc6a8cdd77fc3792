/* The simulation takes fixed steps, as many as fit in the time that has gone by. Bodies are drawn as if they
   had coasted through the rest, so they move evenly at any frame rate. */

#include "sandbox/common/debris.h"

#include "core/error.h"
#include "program/clock.h"

#define DEFAULT_LOWEST (-1e4)
#define DUST_COLOR ((linear_color){0.6F, 0.52F, 0.42F})
#define LONGEST_DUST_LIFE 60.0 /* seconds */

/* Frames that are a step apart should take one step each, however their sum rounds. */
#define STEP_SLACK 1e-6

scree_status debris_start(debris *loose, scree_context *context, scree_world *world, double gravity,
                          scree_error *error)
{
    *loose = (debris){.world = world, .lowest = DEFAULT_LOWEST};
    TRY_MEMORY(loose->sim = simulation_create(context, &(simulation_desc){.gravity.y = -gravity}, error));
    TRY_MEMORY(loose->pile = rubble_create(context, loose->sim, NULL, error));
    TRY_MEMORY(loose->dust = particle_system_create(context, NULL, error));

    if (world)
        TRY_MEMORY(loose->ground = world_collider_create(context, loose->sim, world, NULL, error));

    return SCREE_OK;
}

void debris_stop(debris *loose)
{
    world_collider_destroy(loose->ground);
    particle_system_destroy(loose->dust);
    rubble_destroy(loose->pile);
    simulation_destroy(loose->sim);
    *loose = (debris){0};
}

scree_status debris_update_world(debris *loose, scene_frame *frame, scree_error *error)
{
    TRY(world_collider_follow_bodies(loose->ground, error));

    double start = milliseconds_now();

    TRY(scree_world_update(loose->world, error));

    double spent = milliseconds_now() - start;
    bool was_edited = false;

    for (scree_edit_result result; scree_world_next_result(loose->world, &result); was_edited = true)
        TRY(rubble_add_pieces(loose->pile, result.pieces, result.piece_count, NULL, NULL, error));

    if (was_edited)
        frame->edit_milliseconds += spent;

    return world_collider_take_changes(loose->ground, error);
}

static void remove_below(debris *loose, double height)
{
    rubble_cursor cursor = {0};

    for (rubble_piece piece; rubble_next_piece(loose->pile, &cursor, &piece);)
        if (piece.at.position.y < height && rubble_remove(loose->pile, piece.body))
            cursor = (rubble_cursor){0};
}

scree_status debris_advance(debris *loose, const scene_frame *frame, scree_error *error)
{
    double step = simulation_get_info(loose->sim).step;

    loose->owed_seconds += frame->seconds;

    while (loose->owed_seconds > step - STEP_SLACK) {
        loose->owed_seconds -= step;

        if (loose->ground && simulation_get_info(loose->sim).awake_count > 0)
            TRY(world_collider_update(loose->ground, error));

        TRY(simulation_step(loose->sim, error));
        TRY(rubble_update(loose->pile, error));
    }

    remove_below(loose, loose->lowest);
    return particles_advance(loose->dust, frame->seconds, error);
}

scree_status debris_raise_dust(debris *loose, vec3 at, vec3 normal, double radius, scree_error *error)
{
    particle_look wisp = {.shape = PARTICLE_PUFF,
                          .life = 1,
                          .speed = 2,
                          .spread = 1.2F,
                          .scatter = 0.6F,
                          .variety = 0.5F,
                          .drag = 2,
                          .spin = 0.6F,
                          .radius = 0.3F,
                          .last_radius = 0.9F,
                          .albedo = DUST_COLOR,
                          .opacity = 0.3F};

    return emit_burst(loose->dust, &wisp, &(particle_source){at, normal, .scale = radius}, 2, error);
}

scree_status debris_mark_blast(debris *loose, vec3 at, vec3 normal, double radius, scree_error *error)
{
    particle_source source = {at, normal, .scale = 0.8 * radius};

    TRY(emit_sparks(loose->dust, &source, (linear_color){1, 0.45F, 0.12F}, error));
    source.scale = 0.45 * radius;
    return emit_dust(loose->dust, &source, DUST_COLOR, error);
}

void debris_clear(debris *loose)
{
    remove_below(loose, INFINITY);
    particles_advance(loose->dust, LONGEST_DUST_LIFE, NULL);
}

placement debris_coast(const debris *loose, body_id body, placement at)
{
    body_info info;

    if (!body_get_info(loose->sim, body, &info))
        return at;

    quaternion turn = rotation_about(narrow(scaled(info.state.spin, loose->owed_seconds)));
    vec3 center = plus(info.center, scaled(info.state.velocity, loose->owed_seconds));

    return (placement){plus(center, rotated(turn, minus(at.position, info.center))),
                       joined_rotations(turn, at.rotation)};
}

void draw_debris(renderer *painter, const debris *loose, const material_set *materials,
                 const draw_style *style)
{
    draw_style placed = style ? *style : (draw_style){0};
    rubble_cursor cursor = {0};

    for (rubble_piece piece; rubble_next_piece(loose->pile, &cursor, &piece);) {
        placement at = debris_coast(loose, piece.body, piece.at);

        placed.at = at.position;
        placed.rotation[0] = at.rotation.x;
        placed.rotation[1] = at.rotation.y;
        placed.rotation[2] = at.rotation.z;
        placed.rotation[3] = at.rotation.w;
        draw_mesh(painter, piece.mesh, materials, &placed);
    }

    draw_particles(painter, loose->dust);
}
