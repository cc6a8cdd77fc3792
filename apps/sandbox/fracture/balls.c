/* A ball is a plain body, which the rubble takes for a blow wherever it lands. */

#include "sandbox/fracture/balls.h"

#include "core/error.h"
#include "sandbox/common/solids.h"

#define BALL_RADIUS 0.2
#define BALL_MASS 200.0
#define BALL_SPEED 24.0

/* The target is taken to be no further off, or a ball aimed at the horizon would go straight up. */
#define LONGEST_THROW 30.0

scree_status ball_rack_fill(ball_rack *rack, scree_context *context, scree_error *error)
{
    scree_solid *solid = make_round(context, (vec3){0}, 0, BALL_RADIUS, BALL_LOOK, error);

    *rack = (ball_rack){.sphere = shape_create_sphere(context, BALL_RADIUS, error),
                        .model = scree_piece_from_solid(solid, error)};
    scree_solid_destroy(solid);
    return error->code;
}

void ball_rack_free(ball_rack *rack)
{
    shape_release(rack->sphere);
    scree_piece_release(rack->model);
}

scree_status throw_ball(ball_rack *rack, simulation *sim, vec3 eye, vec3 target, scree_error *error)
{
    vec3 from = minus(eye, (vec3){0, 2 * BALL_RADIUS, 0}), way = minus(target, from);
    double seconds = lesser(length_of(way), LONGEST_THROW) / BALL_SPEED;
    vec3 lift = scaled(simulation_get_info(sim).gravity, -seconds / 2);
    body_desc desc = {.shape = rack->sphere,
                      .state = {.at.position = from, .velocity = plus(scaled(unit(way), BALL_SPEED), lift)},
                      .mass = BALL_MASS,
                      .surface = &(body_surface){.friction = 0.6, .restitution = 0.1},
                      .spin_drag = 0.9};
    body_id *slot = &rack->thrown[rack->throw_count++ % MOST_BALLS];

    body_destroy(sim, *slot);
    *slot = body_create(sim, &desc, error);
    return error->code;
}

void draw_balls(renderer *painter, const ball_rack *rack, const debris *loose, const material_set *materials)
{
    scree_piece_data model = {0};
    scree_mesh_data mesh = {0};
    body_info body;

    scree_piece_get_data(rack->model, &model, NULL);
    scree_mesh_get_data(model.mesh, &mesh, NULL);

    for (const body_id *id = rack->thrown; id < rack->thrown + MOST_BALLS; id++) {
        if (!body_get_info(loose->sim, *id, &body))
            continue;

        vec3 center = debris_coast(loose, *id, body.state.at).position;

        draw_mesh(painter, model.mesh, materials, &(draw_style){.at = plus(center, mesh.origin)});
    }
}
