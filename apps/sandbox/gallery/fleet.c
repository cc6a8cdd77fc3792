/* A ship is some parts under one transform, with its nose along -Z. */

#include "sandbox/gallery/fleet.h"

#include "core/error.h"
#include "sandbox/gallery/exhibits.h"

#define ROUND_SECONDS 11.0
#define WAKE_SECONDS 1.8
#define CLOAK_SECONDS 9.0 /* from one vanishing to the next */
#define QUARTER_TURN (RADIANS_PER_TURN / 4)

static const vec3 nozzles[] = {{-0.5, 0, 1.5}, {0.5, 0, 1.5}};
static const vec3 wing_tips[] = {{-1.85, -0.2, 1.4}, {1.85, -0.2, 1.4}};

static vec3 course_at(double time)
{
    double turns = time / ROUND_SECONDS + 0.13;
    vec3 at = on_circle(9, turns, 8 + 1.2 * unit_vector(turns).x);

    return plus(at, (vec3){1, 0, -13});
}

/* It banks into its turn. */
static transform flier_at(double time)
{
    vec3 before = course_at(time - 0.1), at = course_at(time), after = course_at(time + 0.1);
    vec3 inward = unit(minus(mix(before, after, 0.5), at));

    return (transform){.position = at,
                       .rotation =
                           versor_facing(minus(after, before), plus((vec3){0, 1, 0}, scaled(inward, -0.7)))};
}

scree_status fleet_advance(gallery_fleet *fleet, particle_system *effects, double time, double seconds,
                           scree_error *error)
{
    transform flier = flier_at(time);

    for (int side = 0; side < 2; side++) {
        particle_source nozzle = {.at = transform_point(&flier, nozzles[side]),
                                  .direction = transform_direction(&flier, (vec3){0, 0, 1}),
                                  .scale = 0.55};

        TRY(emit_plume(effects, &fleet->engines[side], &nozzle, (linear_color){0.2F, 0.5F, 1}, 0.6, error));
        TRY(trail_follow(&fleet->wakes[side], transform_point(&flier, wing_tips[side]), seconds, WAKE_SECONDS,
                         error));
    }

    return SCREE_OK;
}

static void draw_ship(const gallery_kit *kit, const transform *ship, const draw_style *style)
{
    versor ahead = versor_about((vec3){-1, 0, 0}, QUARTER_TURN);

    draw_part(kit, PART_HULL, (transform){ship, {0, 0, 1.4}, .rotation = ahead, .scale = {0.55, 3.5, 0.34}},
              style);
    draw_part(kit, PART_CANOPY, (transform){ship, {0, 0.2, -0.3}, .scale = {0.22, 0.2, 0.65}}, style);

    for (int side = 0; side < 2; side++) {
        double right = 2 * side - 1;
        transform wing = {ship,
                          {0.2 * right, 0, 0.5},
                          .rotation = versor_facing((vec3){0.45 * right, 0, -1}, (vec3){right, -0.12, 0.45}),
                          .scale = {0.09, 1.85, 0.85}};
        transform tail = {ship,
                          {0.3 * right, 0.1, 0.9},
                          .rotation = versor_facing((vec3){0, 0.4, -1}, (vec3){0.45 * right, 1, 0.4}),
                          .scale = {0.05, 0.8, 0.42}};

        draw_part(kit, PART_FIN, wing, style);
        draw_part(kit, PART_FIN, tail, style);
        draw_part(kit, PART_STEEL_DRUM,
                  (transform){ship, nozzles[side], .rotation = ahead, .scale = {0.2, 1.3, 0.2}}, style);
    }
}

/* It stays a while at either end. */
static float cloak_at(double time)
{
    return (float)greater(0, lesser(0.6 + unit_vector(time / CLOAK_SECONDS).y, 1));
}

static void draw_cloaking_ship(const gallery_kit *kit, uint32_t number, vec3 offset, double time)
{
    transform ship = {.position = plus(CLOAK_PLACE, offset),
                      .rotation = versor_facing((vec3){1, 0, 0.3}, (vec3){-0.1, 1, 0.45})};

    ship.position.y += 0.1 * unit_vector(0.2 * time).y;
    draw_ship(kit, &ship, &(draw_style){.cloak = cloak_at(time), .cloak_group = number});
}

void draw_fleet(const gallery_kit *kit, const gallery_fleet *fleet, double time)
{
    transform flier = flier_at(time);

    draw_ship(kit, &flier, NULL);
    draw_cloaking_ship(kit, 1, (vec3){-0.5, 0, 1.1}, time);
    draw_cloaking_ship(kit, 2, (vec3){1.2, 0.1, -1.1}, time + 2.12);

    for (const trail_history *wake = fleet->wakes; wake < fleet->wakes + 2; wake++)
        draw_trail(kit->painter, &(trail_desc){wake->points, wake->point_count, 0.12, {0.8F, 1.8F, 3.5F}});
}
