/* Shots are numbered, and leave at even steps of time from the two barrels in turn. So the bolts in flight
   follow from the time alone. */

#include "sandbox/gallery/range.h"

#include "core/error.h"
#include "sandbox/gallery/exhibits.h"

#define SECONDS_A_SHOT 0.38
#define FLIGHT_SECONDS 0.8
#define BOLT_SHARE 0.15 /* of its way: its length */
#define BARREL_LENGTH 1.7
#define BARREL_GAP 0.26
#define BOULDER_RADIUS 1.9
#define SHOTS_A_DUST_CLOUD 3

/* Each hangs from the one before it. */
typedef struct turret_pose {
    transform foot, swivel, cradle;
} turret_pose;

/* It wanders over the side of the boulder that faces the turret. */
static vec3 target_at(double time)
{
    vec3 way = {-1, 0.25 + 0.3 * unit_vector(0.17 * time).y, 0.45 + 0.35 * unit_vector(0.11 * time).x};

    return plus(BOULDER_PLACE, scaled(unit(way), 0.88 * BOULDER_RADIUS));
}

static void aim_turret(turret_pose *pose, double time)
{
    const vec3 hinge = {0, 0.75, 0};

    pose->foot = (transform){.position = TURRET_PLACE};
    pose->swivel = (transform){.parent = &pose->foot, .position = {0, 0.7, 0}};

    vec3 way = minus(target_at(time), transform_point(&pose->swivel, hinge));

    pose->swivel.rotation = turned_by(turns_of(-way.z, -way.x));
    pose->cradle = (transform){.parent = &pose->swivel,
                               .position = hinge,
                               .anchor = {0, 0, 0.2},
                               .rotation = versor_about((vec3){1, 0, 0}, atan2(way.y, hypot(way.x, way.z)))};
}

static double side_of_shot(int64_t shot)
{
    return shot % 2 ? BARREL_GAP : -BARREL_GAP;
}

/* The last to have left by then. */
static int64_t shot_at(double time)
{
    return (int64_t)floor(time / SECONDS_A_SHOT);
}

static scree_status emit_hit(const gallery_kit *kit, particle_system *effects, int64_t shot,
                             scree_error *error)
{
    vec3 at = target_at((double)shot * SECONDS_A_SHOT);
    particle_source source = {.at = at, .direction = minus(at, BOULDER_PLACE), .scale = 0.7};
    particle_look chips = {.shape = PARTICLE_MESH,
                           .mesh = kit->meshes[PART_ROCK],
                           .materials = kit->materials,
                           .life = 1.6F,
                           .speed = 6,
                           .spread = 0.9F,
                           .variety = 0.7F,
                           .drag = 0.6F,
                           .acceleration = {0, -2, 0},
                           .spin = 7,
                           .radius = 0.17F};

    TRY(emit_sparks(effects, &source, (linear_color){1, 0.4F, 0.1F}, error));
    TRY(emit_burst(effects, &chips, &source, 7, error));

    source.at.y = 0.3;
    source.direction.y = 0;
    source.scale = 0.55;
    return shot % SHOTS_A_DUST_CLOUD ? SCREE_OK
                                     : emit_dust(effects, &source, (linear_color){0.5F, 0.44F, 0.38F}, error);
}

scree_status emit_range_hits(const gallery_kit *kit, particle_system *effects, double from, double to,
                             scree_error *error)
{
    for (int64_t shot = shot_at(from - FLIGHT_SECONDS) + 1; shot <= shot_at(to - FLIGHT_SECONDS); shot++)
        TRY(emit_hit(kit, effects, shot, error));

    return SCREE_OK;
}

static void draw_shot(renderer *painter, int64_t shot, double time)
{
    double start = (double)shot * SECONDS_A_SHOT, share = (time - start) / FLIGHT_SECONDS;
    turret_pose pose;

    aim_turret(&pose, start);

    vec3 muzzle = transform_point(&pose.cradle, (vec3){side_of_shot(shot), 0, -BARREL_LENGTH});
    vec3 target = target_at(start);

    draw_bolt(painter, &(bolt_desc){.tail = mix(muzzle, target, greater(0, share - BOLT_SHARE)),
                                    .head = mix(muzzle, target, share),
                                    .radius = 0.05,
                                    .color = {9, 0.9F, 0.35F},
                                    .light_reach = 4,
                                    .seed = (uint32_t)shot});
}

/* It kicks back with its shot, and slides home. */
static void draw_barrel(const gallery_kit *kit, const transform *cradle, int64_t shot, double time)
{
    double recoil = 0.35 * exp(-6 * (time - (double)shot * SECONDS_A_SHOT));
    transform barrel = {cradle,
                        {side_of_shot(shot), 0, recoil},
                        .rotation = versor_about((vec3){-1, 0, 0}, RADIANS_PER_TURN / 4)};

    draw_part(kit, PART_STEEL_DRUM, (transform){&barrel, .scale = {0.06, BARREL_LENGTH, 0.06}}, NULL);
    draw_part(kit, PART_STEEL_DRUM, (transform){&barrel, .scale = {0.12, 0.85, 0.12}}, NULL);
    draw_part(kit, PART_STEEL_DRUM,
              (transform){&barrel, {0, BARREL_LENGTH - 0.25, 0}, .scale = {0.1, 0.22, 0.1}}, NULL);
}

static void draw_turret(const gallery_kit *kit, double time)
{
    turret_pose pose;

    aim_turret(&pose, time);
    draw_part(kit, PART_STONE_DRUM, (transform){&pose.foot, .scale = {1.1, 0.3, 1.1}}, NULL);
    draw_part(kit, PART_STEEL_DRUM, (transform){&pose.foot, .scale = {0.45, 0.7, 0.45}}, NULL);
    draw_part(kit, PART_STEEL_DRUM, (transform){&pose.swivel, .scale = {0.8, 0.16, 0.8}}, NULL);
    draw_part(kit, PART_PLATED_BLOCK, (transform){&pose.cradle, {0, -0.42, 0.2}, .scale = {0.9, 0.85, 1.3}},
              NULL);

    for (int side = 0; side < 2; side++) {
        draw_part(kit, PART_RED_BLOCK,
                  (transform){&pose.swivel, {1.04 * side - 0.52, 0.1, 0}, .scale = {0.13, 0.8, 0.4}}, NULL);
        draw_barrel(kit, &pose.cradle, shot_at(time) - side, time);
    }
}

void draw_range(const gallery_kit *kit, double time)
{
    draw_turret(kit, time);
    draw_part(kit, PART_BOULDER, (transform){.position = BOULDER_PLACE, .scale = all_ways(BOULDER_RADIUS)},
              NULL);

    for (int64_t shot = shot_at(time - FLIGHT_SECONDS) + 1; shot <= shot_at(time); shot++)
        draw_shot(kit->painter, shot, time);
}
