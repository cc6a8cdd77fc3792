/* A light has no body of its own, so each is drawn with a part that glows in its shape. */

#include "sandbox/gallery/lamps.h"

#include "core/random.h"
#include "sandbox/gallery/exhibits.h"

#define WHIRL_EYE 1.3 /* the radius that it leaves free */
#define WHIRL_TWIST 0.6
#define WHIRL_TURNS_A_SECOND 0.02
#define BEAD_RADIUS 0.014F
#define BEAD_REACH 0.3
#define BEAD_INTENSITY 0.075F

enum {
    BEADS_OF_A_COLOR = WHIRL_LIGHTS / GLOW_COLORS
};

/* Each colour is an arm of a spiral. */
static vec3 place_of_bead(random_stream *luck, int arm, double time)
{
    double outward = pow(random_between(luck, 0, 1), 0.7), aside = random_between(luck, -0.075, 0.075);
    double bob = unit_vector(random_between(luck, 0, 1) + 0.2 * time).x;
    double turns = (double)arm / GLOW_COLORS + WHIRL_TWIST * outward + aside - WHIRL_TURNS_A_SECOND * time;
    double radius = WHIRL_EYE + outward * (POOL_RADIUS - WHIRL_EYE - BEAD_REACH / 2);

    return plus(POOL_PLACE, on_circle(radius, turns, 0.2 + 0.06 * bob));
}

void draw_whirl(const gallery_kit *kit, double time)
{
    static const linear_color colors[GLOW_COLORS] = {
        {0.08F, 0.58F, 1}, {1, 0.1F, 0.43F}, {1, 0.43F, 0.08F}, {0.16F, 1, 0.43F}};
    random_stream luck = {5};
    mesh_instance beads[BEADS_OF_A_COLOR];

    for (int arm = 0; arm < GLOW_COLORS; arm++) {
        linear_color intensity = {BEAD_INTENSITY * colors[arm].red, BEAD_INTENSITY * colors[arm].green,
                                  BEAD_INTENSITY * colors[arm].blue};

        for (int i = 0; i < BEADS_OF_A_COLOR; i++) {
            beads[i] = (mesh_instance){.at = place_of_bead(&luck, arm, time), .scale = BEAD_RADIUS};
            draw_light(kit->painter,
                       &(light_desc){.at = beads[i].at, .intensity = intensity, .reach = BEAD_REACH});
        }

        draw_instances(kit->painter, kit->meshes[PART_BEAD + arm], kit->materials, beads, BEADS_OF_A_COLOR,
                       &(draw_style){.casts_no_shadow = true});
    }
}

/* The light is given in the space of `stand`. */
static void draw_lamp(const gallery_kit *kit, const transform *stand, light_desc light, kit_part body)
{
    const draw_style glowing = {.casts_no_shadow = true};
    double radius = greater(light.radius, 0.04), length = length_of(light.span);

    if (length > 0)
        draw_part(kit, body,
                  (transform){stand, light.at,
                              .rotation = versor_facing(cross(light.span, (vec3){0, 0, 1}), light.span),
                              .scale = {radius, length, radius}},
                  &glowing);
    else
        draw_part(kit, body, (transform){stand, light.at, .scale = all_ways(radius)}, &glowing);

    affine to_world = transform_to_world(stand);

    light.at = affine_point(&to_world, light.at);
    light.span = affine_vector(&to_world, light.span);
    light.direction = affine_vector(&to_world, light.direction);
    draw_light(kit->painter, &light);
}

void draw_lamps(const gallery_kit *kit, double time)
{
    const transform stand = {.position = LAMPS_PLACE, .rotation = turned_by(0.04)};
    double sway = unit_vector(0.15 * time).y;
    light_desc spot = {.at = {-1.9, 2.1, -0.55},
                       .intensity = {26, 24, 18},
                       .reach = 5,
                       .direction = {0.12 * sway, -1, -0.12},
                       .inner_angle = 0.3,
                       .outer_angle = 0.42};
    light_desc point = {.at = {-0.8, 0.9 + 0.2 * sway, -0.4}, .intensity = {0.3F, 2.2F, 0.7F}, .reach = 3};
    light_desc sphere = {.at = {0.3, 0.55, 0.3}, .intensity = {7, 2.8F, 0.6F}, .reach = 4, .radius = 0.3};
    light_desc tube = {.at = {1.2, 0.3, -0.3},
                       .intensity = {1, 3.5F, 10},
                       .reach = 4,
                       .radius = 0.04,
                       .span = {0.9, 1.6, 0}};

    draw_part(kit, PART_WALL, (transform){&stand, {0, 0, -1.1}, .scale = {5.4, 2.3, 0.25}}, NULL);
    draw_part(kit, PART_WALL, (transform){&stand, {0, 2.3, -0.5}, .scale = {5.6, 0.14, 1.7}}, NULL);
    draw_lamp(kit, &stand, spot, PART_BULB + GLOW_AMBER);
    draw_lamp(kit, &stand, point, PART_BULB + GLOW_GREEN);
    draw_lamp(kit, &stand, sphere, PART_BULB + GLOW_AMBER);
    draw_lamp(kit, &stand, tube, PART_GLOWING_DRUM);
}
