/* One sky serves every match, so that its sun, planet and nebulae are composed, and pilots can steer by them.
 */

#include "game/scene/backdrop.h"

#include "core/error.h"

#define SHOWROOM_DISTANCE 17.0
#define SHOWROOM_TURN_RATE 0.35 /* radians a second */

static const space_sky_desc space = {
    .seed = 11,
    .to_sun = {0.78, 0.42, 0.46},
    .sun = {5.6F, 5.05F, 4.3F},
    .fill = {0.15F, 0.19F, 0.3F},
    .galaxy_pole = {0.45, 0.85, 0.25},
    .galaxy_core = {-1, 0.3, 0.5},
    .planet = {.direction = {-0.02, -0.14, -1},
               .angular_radius = 0.27,
               .pole = {0.36, 0.9, 0.2},
               .has_rings = true},
};

/* They lie around the field's rim, where a ship can dip into them but few fights are. */
static const nebula_desc nebulae[] = {
    {.at = {-620, 170, -520},
     .radii = {420, 230, 300},
     .density = 0.012,
     .albedo = {0.2F, 0.1F, 0.16F},
     .glow = {0.07F, 0.06F, 0.42F},
     .core_glow = {1.0F, 0.2F, 0.24F},
     .seed = 0},
    {.at = {760, -140, -60},
     .radii = {290, 220, 440},
     .density = 0.01,
     .albedo = {0.08F, 0.16F, 0.2F},
     .glow = {0.01F, 0.1F, 0.26F},
     .core_glow = {0.08F, 0.6F, 0.52F},
     .seed = 2},
    {.at = {-60, -260, 780},
     .radii = {440, 240, 290},
     .density = 0.011,
     .albedo = {0.22F, 0.13F, 0.08F},
     .glow = {0.24F, 0.04F, 0.12F},
     .core_glow = {1.1F, 0.45F, 0.1F},
     .seed = 5},
};

static const vec3 showroom = {0, 0.3 * FIELD_RADIUS, 1.3 * FIELD_RADIUS};

void backdrop_release(backdrop *beyond)
{
    sky_map_destroy(beyond->sky);
    *beyond = (backdrop){0};
}

scree_status backdrop_prepare(backdrop *beyond, renderer *painter, scree_error *error)
{
    render_quality quality = renderer_get_stats(painter).quality;
    scree_error fault = {0};

    if (beyond->sky && beyond->quality == quality)
        return SCREE_OK;

    sky_map *sky = sky_map_of_space(painter, &space, &fault);

    if (!sky)
        return FAIL(error, fault.code, "%s", fault.message);

    backdrop_release(beyond);
    *beyond = (backdrop){sky, quality};
    return SCREE_OK;
}

view_light backdrop_light(const backdrop *beyond)
{
    return (view_light){.sky_map = beyond->sky,
                        .shadow_distance = beyond->quality == QUALITY_LOW ? 260 : 520,
                        .fog_distance = 3 * FIELD_RADIUS,

                        /* For tunnels. */
                        .lamp = {0.5F, 0.55F, 0.65F},
                        .lamp_reach = 24};
}

void draw_backdrop(renderer *painter)
{
    for (uint32_t i = 0; i < COUNT_OF(nebulae); i++)
        draw_nebula(painter, &nebulae[i]);
}

view_camera showroom_camera(double time)
{
    transform dolly = {.position = showroom,
                       .rotation = versor_facing((vec3){0.05 * sin(0.13 * time), -0.3, -1}, UPWARDS)};

    return (view_camera){.at =
                             transform_point(&dolly, (vec3){-0.24 * SHOWROOM_DISTANCE, 0, SHOWROOM_DISTANCE}),
                         .forward = transform_direction(&dolly, AHEAD),
                         .up = UPWARDS,
                         .field_of_view = 0.7};
}

transform showroom_stand(double time)
{
    versor bank = versor_about(ASTERN, 0.12 * sin(0.5 * time));

    return (transform){.position = showroom,
                       .rotation =
                           versor_product(versor_about(UPWARDS, 2.3 + SHOWROOM_TURN_RATE * time), bank)};
}
