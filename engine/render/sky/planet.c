/* The picture is that of a camera that looks at the planet, and just holds its air or its rings. */

#include "render/sky/planet.h"

#include "render/sky/sky_stock.h"

/* In the planet's radii. shaders/sky_planet.comp draws nothing beyond them. */
#define AIR_REACH 1.1
#define RING_REACH 2.1

static vec3f seen_through(const camera_lens *lens, vec3 direction)
{
    return narrow(
        (vec3){dot(direction, lens->right), dot(direction, lens->up), dot(direction, lens->forward)});
}

scree_status paint_planet(render_frame *frame, const planet_desc *planet, vec3 to_sun, uint32_t seed,
                          planet_picture *picture, scree_error *error)
{
    if (!(planet->angular_radius >= 0 && planet->angular_radius <= WIDEST_PLANET))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the sky's `planet.angular_radius` is not from 0 to %g",
                    WIDEST_PLANET);

    if (planet->angular_radius == 0)
        return SCREE_OK;

    camera_lens lens = camera_lens_of(&(view_camera){.forward = planet->direction, .up = planet->pole}, 1, 1);
    double size = greater(sin(planet->angular_radius), 1e-3); /* smaller, floats would lose it */
    double opening = tan(asin(size * (planet->has_rings ? RING_REACH : AIR_REACH)));
    vec3f measures = {(float)(1 / size), (float)opening, planet->has_rings};

    kernel_run run = {KERNEL_PLANET,
                      &frame->skies->black_texel,
                      {{seen_through(&lens, to_sun), seen_through(&lens, planet->pole), measures}, seed},
                      .shrinks = true};
    gpu_image_desc desc = {.format = SKY_FORMAT,
                           .width = frame->quality->planet_side,
                           .height = frame->quality->planet_side,
                           .mips = GPU_ALL_MIPS,
                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};

    picture->axes[0] = scaled(lens.right, 1 / opening);
    picture->axes[1] = scaled(lens.up, 1 / opening);
    picture->axes[2] = lens.forward;

    TRY(gpu_image_create(frame->device, &desc, &picture->image, error));
    return sky_fill_image(frame, &frame->skies->kernels, &run, &picture->image, error);
}
