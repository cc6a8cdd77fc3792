/* One sky serves every match, so that its sun, planet and nebulae are composed, and pilots can steer by them.
 */

#include "game/scene/backdrop.h"

#include "core/error.h"

#define SHOWROOM_DISTANCE 15.0
#define SHOWROOM_TURN_RATE 0.35 /* radians a second */

static const space_sky_desc space = {
    .seed = 11,
    .to_sun = {0.88, 0.46, 0.1},
    .sun = {7.2F, 6.3F, 5.1F},
    .fill = {0.05F, 0.125F, 0.33F},
    .haze = {0.012F, 0.022F, 0.055F},
    .galaxy_pole = {0.3, 0.85, 0.4},
    .galaxy_core = {-1, 0.3, 0.3},
    .planet = {.direction = {-0.08, 0.04, -1},
               .angular_radius = 0.25,
               .pole = {0.36, 0.92, 0.27},
               .has_rings = true},
};

/* They lie around the field's rim, where a ship can dip into them but few fights are. */
static const nebula_desc nebulae[] = {
    {.at = {-760, 160, -400},
     .radii = {400, 330, 560},
     .density = 0.0045,
     .albedo = {0.1F, 0.06F, 0.12F},
     .glow = {0.08F, 0.12F, 0.7F},
     .core_glow = {1.3F, 0.25F, 0.3F},
     .seed = 0},
    {.at = {760, -140, -60},
     .radii = {360, 300, 560},
     .density = 0.005,
     .albedo = {0.04F, 0.09F, 0.16F},
     .glow = {0.01F, 0.13F, 0.5F},
     .core_glow = {0.12F, 0.9F, 0.85F},
     .seed = 2},
    {.at = {-60, -260, 780},
     .radii = {560, 320, 360},
     .density = 0.005,
     .albedo = {0.14F, 0.08F, 0.06F},
     .glow = {0.4F, 0.05F, 0.2F},
     .core_glow = {1.6F, 0.6F, 0.12F},
     .seed = 5},
};

static const vec3 showroom = {0, 0.72 * FIELD_RADIUS, 0.75 * FIELD_RADIUS};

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
                        .shadow_distance = beyond->quality == QUALITY_LOW ? 130 : 480,
                        .fog_distance = 1.5 * FIELD_RADIUS,

                        /* For tunnels. */
                        .lamp = {0.35F, 0.42F, 0.55F},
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
                       .rotation = versor_facing((vec3){0.05 * sin(0.13 * time) - 0.06, -0.05, -1}, UPWARDS)};

    return (view_camera){.at =
                             transform_point(&dolly, (vec3){-0.24 * SHOWROOM_DISTANCE, 0, SHOWROOM_DISTANCE}),
                         .forward = transform_direction(&dolly, AHEAD),
                         .up = UPWARDS,
                         .field_of_view = 0.7};
}

transform showroom_stand(double time)
{
    versor tilt = versor_about((vec3){1, 0, 0}, 0.36 + 0.06 * sin(0.5 * time));

    return (transform){.position = showroom,
                       .rotation =
                           versor_product(tilt, versor_about(UPWARDS, 2.3 + SHOWROOM_TURN_RATE * time))};
}
