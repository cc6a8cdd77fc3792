/* Nothing here has any state: each thing's place is a formula of the time. */

#include "sandbox/gallery/scenery.h"

#include "core/random.h"
#include "sandbox/gallery/exhibits.h"

#define COLONNADE_RADIUS 11.8
#define COLUMN_HEIGHT 4.5
#define BALL_RADIUS 0.3
#define BELT_RADIUS 68.0
#define BELT_TURNS_A_SECOND 0.0006

enum {
    COLUMN_COUNT = 7,
    ROCKS_OF_A_SHAPE = 220,
};

/* On the sun's side, so that its shadows cross the deck. */
static void draw_colonnade(const gallery_kit *kit)
{
    vec3 last = {0};

    for (int i = 0; i < COLUMN_COUNT; i++) {
        vec3 foot = on_circle(COLONNADE_RADIUS, 0.5 + 0.03 * i, 0), span = minus(foot, last);
        transform beam = {.position = plus(mix(last, foot, 0.5), (vec3){0, COLUMN_HEIGHT, 0}),
                          .rotation = versor_facing(span, (vec3){0, 1, 0}),
                          .scale = {0.7, 0.4 + 0.01 * (i % 2), length_of(span) + 0.5}};

        draw_part(kit, PART_COLUMN, (transform){.position = foot}, NULL);

        if (i > 0 && i < COLUMN_COUNT - 1)
            draw_part(kit, PART_STONE_BLOCK, beam, NULL);

        last = foot;
    }
}

/* Paint on the lower step, and metal on the upper. */
static void draw_material_balls(const gallery_kit *kit)
{
    const transform bench = {.position = BALLS_PLACE, .rotation = turned_by(0.07)};

    for (int row = 0; row < 2; row++) {
        double top = 0.25 + 0.6 * row, depth = 0.4 - 0.8 * row;

        draw_part(kit, PART_STONE_BLOCK, (transform){&bench, {0, 0, depth}, .scale = {4.5, top, 0.8}}, NULL);

        for (uint32_t i = 0; i < ROUGHNESS_STEPS; i++) {
            vec3 at = {0.72 * (i - (ROUGHNESS_STEPS - 1) / 2.0), top + BALL_RADIUS, depth};

            draw_part(kit, (row ? PART_METAL_BALL : PART_PAINTED_BALL) + i,
                      (transform){&bench, at, .scale = all_ways(BALL_RADIUS)}, NULL);
        }
    }
}

static void draw_crates(const gallery_kit *kit, double time)
{
    const transform pile = {.position = CRATES_PLACE};

    draw_part(kit, PART_PLATED_BLOCK,
              (transform){&pile, {0.5, 0, -0.2}, .rotation = turned_by(-0.1), .scale = all_ways(1.4)}, NULL);
    draw_part(kit, PART_PLATED_BLOCK,
              (transform){&pile, {1.1, 0, 1.3}, .rotation = turned_by(0.03), .scale = all_ways(0.7)}, NULL);
    draw_part(
        kit, PART_PLATED_BALL,
        (transform){
            &pile, {-1.1, 0.62, 0.2}, .rotation = turned_by(0.04 * time + 0.08), .scale = all_ways(0.62)},
        NULL);
}

void draw_deck(const gallery_kit *kit, double time)
{
    draw_part(kit, PART_DECK, (transform){0}, NULL);
    draw_part(kit, PART_STONE_DRUM,
              (transform){.position = POOL_PLACE, .scale = {POOL_RADIUS + 0.2, 0.06, POOL_RADIUS + 0.2}},
              NULL);
    draw_part(kit, PART_POOL, (transform){.position = POOL_PLACE, .scale = {POOL_RADIUS, 0.08, POOL_RADIUS}},
              NULL);
    draw_part(kit, PART_STONE_DRUM, (transform){.position = POOL_PLACE, .scale = {1.1, FIGURE_PLACE.y, 1.1}},
              NULL);
    draw_colonnade(kit);
    draw_material_balls(kit);
    draw_crates(kit, time);
}

/* Most are near the belt's middle, and small. */
static mesh_instance rock_of_belt(random_stream *luck, double time)
{
    double turns = random_between(luck, 0, 1), across = random_between(luck, 0, 1);
    double offset = random_between(luck, 0, 1), size = random_between(luck, 0, 1);
    vec3 section = on_circle(offset, across, 0);
    versor spin = versor_about(on_circle(1, 7 * turns, size), 9 * across + 0.2 * offset * time);

    return (mesh_instance){.at = on_circle(BELT_RADIUS + 20 * section.x, turns, 5 * section.z),
                           .rotation = {(float)spin.x, (float)spin.y, (float)spin.z, (float)spin.w},
                           .scale = (float)(0.3 + 1.9 * size * size * size * size)};
}

static void draw_belt(const gallery_kit *kit, double time)
{
    const transform tilt = {.position = {0, 2, 0}, .rotation = versor_about((vec3){0.75, 0, 1}, 0.22)};
    const transform belt = {&tilt, .rotation = turned_by(BELT_TURNS_A_SECOND * time)};
    random_stream luck = {3};
    mesh_instance rocks[ROCKS_OF_A_SHAPE];

    for (int shape = 0; shape < ROCK_SHAPES; shape++) {
        for (int i = 0; i < ROCKS_OF_A_SHAPE; i++)
            rocks[i] = rock_of_belt(&luck, time);

        draw_instances(kit->painter, kit->meshes[PART_ROCK + shape], kit->materials, rocks, ROCKS_OF_A_SHAPE,
                       &(draw_style){.parent = &belt, .casts_no_shadow = true});
    }
}

void draw_outer_space(const gallery_kit *kit, double time)
{
    draw_belt(kit, time);
    draw_nebula(kit->painter, &(nebula_desc){.at = NEBULA_PLACE,
                                             .radii = {46, 25, 28},
                                             .density = 0.3,
                                             .albedo = {0.3F, 0.17F, 0.14F},
                                             .glow = {0.04F, 0.2F, 0.8F},
                                             .core_glow = {1.5F, 0.3F, 0.12F},
                                             .seed = 0});
    draw_nebula(kit->painter, &(nebula_desc){.at = {-34, 22, -112},
                                             .radii = {48, 24, 26},
                                             .density = 0.15,
                                             .albedo = {0.25F, 0.5F, 0.65F},
                                             .glow = {0.01F, 0.1F, 0.25F},
                                             .core_glow = {0.1F, 0.6F, 0.6F},
                                             .seed = 2});
}
