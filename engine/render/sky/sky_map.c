/* Making a sky. Either kind gives a cube to see, and a small one without the sun that is its source of light.
   From the source come the irradiance and the blurred reflections. */

#include "render/sky/sky_map.h"

#include "core/random.h"
#include "core/space.h"
#include "render/sky/sky_stock.h"
#include "render/sky/sun_finding.h"

enum {
    WIDEST_SEEN = 4096, /* of the panorama that is uploaded: every device has images this wide */
    SOURCE_WIDTH = 1024,
    LEAST_SEEN_SIDE = 16,
    ROUGHEST_SIDE = 8,
    IRRADIANCE_SIZE = 9 * 16,
};

#define HAZE_HEIGHT 0.2 /* fog takes its colour from this far above and below the horizon */
#define SPACE_SUN_RADIUS 0.012

static const space_sky_desc usual_space = {
    .to_sun = {0.7, 0.5, 0.5},
    .sun = {4.7f, 4.45f, 4.1f},
    .fill = {0.1f, 0.12f, 0.17f},
    .haze = {0.002f, 0.003f, 0.007f},
    .galaxy_pole = {0.42, 0.9, 0},
    .galaxy_core = {-0.25, 0.12, -1},
};

/* What is needed only until the GPU has made the sky. */
typedef struct sky_making {
    sky_map *sky;
    arena scratch;
    gpu_image flat, source;
    scree_error *error;
} sky_making;

static scree_status make_cube(sky_making *making, const kernel_run *run, uint32_t side, uint32_t levels,
                              gpu_image *cube)
{
    render_frame *frame = making->sky->frame;
    gpu_image_desc desc = {.format = SKY_FORMAT,
                           .width = side,
                           .height = side,
                           .layers = 6,
                           .mips = levels,
                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT,
                           .is_cube = true};

    if (run->shrinks)
        desc.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

    TRY(gpu_image_create(frame->device, &desc, cube, making->error));
    return sky_fill_image(frame, &frame->skies->kernels, run, cube, making->error);
}

static scree_status make_light(sky_making *making)
{
    sky_map *sky = making->sky;
    render_frame *frame = sky->frame;
    uint32_t side = making->source.width;
    kernel_run summing = {KERNEL_IRRADIANCE, .source = &making->source};
    kernel_run blurring = {KERNEL_PREFILTER, .source = &making->source};
    gpu_buffer_desc harmonics = {.size = IRRADIANCE_SIZE,
                                 .usage =
                                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT};

    TRY(gpu_buffer_create(frame->device, &harmonics, &sky->irradiance, making->error));
    TRY(sky_fill_buffer(frame, &frame->skies->kernels, &summing, &sky->irradiance, making->error));
    TRY(make_cube(making, &blurring, side, highest_bit(side / ROUGHEST_SIDE) + 1, &sky->mirrored));
    return make_brdf_table(frame, making->error);
}

static scree_status begin_sky(render_frame *frame, sky_making *making, scree_error *error)
{
    *making = (sky_making){HEAP_NEW(frame->memory, sky_map), {.memory = frame->memory}, .error = error};
    TRY_MEMORY(making->sky);

    making->sky->frame = frame;
    return SCREE_OK;
}

static sky_map *finish_sky(render_frame *frame, sky_making *making, scree_status status)
{
    if (status == SCREE_OK)
        status = make_light(making);

    gpu_retire_image(frame->queue, &making->flat);
    gpu_retire_image(frame->queue, &making->source);
    arena_destroy(&making->scratch);

    if (error_explain(making->error, status) == SCREE_OK)
        return making->sky;

    sky_map_destroy(making->sky);
    return NULL;
}

void sky_map_destroy(sky_map *sky)
{
    if (!sky)
        return;

    gpu_retire_image(sky->frame->queue, &sky->seen);
    gpu_retire_image(sky->frame->queue, &sky->planet.image);
    gpu_retire_image(sky->frame->queue, &sky->mirrored);
    gpu_retire_buffer(sky->frame->queue, &sky->irradiance);
    heap_free(sky);
}

/* From a panorama */

static uint32_t at_most(uint32_t count, uint32_t limit)
{
    return count < limit ? count : limit;
}

static scree_status wrap_onto_cube(sky_making *making, const panorama *picture, uint32_t side,
                                   gpu_image *cube)
{
    render_frame *frame = making->sky->frame;
    kernel_run wrapping = {KERNEL_PANORAMA, .source = &making->flat, .shrinks = true};
    uint32_t *texels = panorama_packed(picture, &making->scratch);
    gpu_image_desc desc = {.format = VK_FORMAT_E5B9G9R9_UFLOAT_PACK32,
                           .width = picture->width,
                           .height = picture->height,
                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};

    TRY_MEMORY(texels);
    gpu_retire_image(frame->queue, &making->flat);
    TRY(gpu_image_create(frame->device, &desc, &making->flat, making->error));
    TRY(gpu_upload_image(frame->queue, &making->flat, texels, sizeof *texels * desc.width * desc.height,
                         making->error));
    return make_cube(making, &wrapping, side, GPU_ALL_MIPS, cube);
}

/* A face spans a quarter of the width. Its texels are widest in its middle, so it is given up to twice that.
 */
static scree_status show_panorama(sky_making *making, const panorama *picture)
{
    uint32_t finest = at_most(2 * making->sky->frame->quality->sky_side, WIDEST_SEEN / 4);
    uint32_t side = LEAST_SEEN_SIDE;
    panorama seen = {picture->pixels, at_most(picture->width, 4 * finest),
                     at_most(picture->height, 2 * finest)};

    while (side < finest && 3 * side < picture->width)
        side *= 2;

    if (seen.width != picture->width || seen.height != picture->height)
        TRY_MEMORY(seen.pixels = panorama_resized(picture, seen.width, seen.height, &making->scratch));

    return wrap_onto_cube(making, &seen, side, &making->sky->seen);
}

static scree_status make_panorama(sky_making *making, const panorama *picture)
{
    sky_map *sky = making->sky;

    TRY(panorama_check(picture, making->error));
    TRY(show_panorama(making, picture));

    panorama rest = {NULL, at_most(picture->width, SOURCE_WIDTH), at_most(picture->height, SOURCE_WIDTH / 2)};
    float *pixels = panorama_resized(picture, rest.width, rest.height, &making->scratch);

    TRY_MEMORY(rest.pixels = pixels);
    TRY(take_out_sun(pixels, rest.width, rest.height, &making->scratch, &sky->sun));

    sky->above = as_linear_color(panorama_mean(&rest, 0, 1));
    sky->below = as_linear_color(panorama_mean(&rest, -1, 0));
    sky->haze = as_linear_color(panorama_mean(&rest, -HAZE_HEIGHT, HAZE_HEIGHT));
    return wrap_onto_cube(making, &rest, sky->frame->quality->sky_light_side, &making->source);
}

sky_map *sky_of_panorama(render_frame *frame, const panorama *picture, scree_error *error)
{
    sky_making making;
    scree_status status = begin_sky(frame, &making, error);

    return finish_sky(frame, &making, status == SCREE_OK ? make_panorama(&making, picture) : status);
}

/* Of space */

static scree_status complete_direction(vec3 *direction, vec3 usual, const char *name, scree_error *error)
{
    if (!vec3_is_finite(*direction))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the sky's `%s` is not finite", name);

    *direction = direction_of(largest_magnitude(*direction) > 0 ? *direction : usual);
    return SCREE_OK;
}

static scree_status complete_space(space_sky_desc *space, scree_error *error)
{
    TRY(complete_direction(&space->to_sun, usual_space.to_sun, "to_sun", error));
    TRY(complete_direction(&space->galaxy_pole, usual_space.galaxy_pole, "galaxy_pole", error));
    TRY(complete_direction(&space->galaxy_core, usual_space.galaxy_core, "galaxy_core", error));
    TRY(complete_direction(&space->planet.direction, (vec3){0, 0, -1}, "planet.direction", error));
    TRY(complete_direction(&space->planet.pole, (vec3){0, 1, 0}, "planet.pole", error));
    TRY(complete_color(&space->sun, usual_space.sun, error));
    TRY(complete_color(&space->fill, usual_space.fill, error));
    TRY(complete_color(&space->haze, usual_space.haze, error));

    /* The core is brought into the band, as a camera's up is made square to where it looks. */
    view_camera along_pole = {.forward = space->galaxy_pole, .up = space->galaxy_core};

    space->galaxy_core = camera_lens_of(&along_pole, 1, 1).up;
    return SCREE_OK;
}

static scree_status make_space(sky_making *making, space_sky_desc space)
{
    sky_map *sky = making->sky;
    const quality_preset *quality = sky->frame->quality;

    TRY(complete_space(&space, making->error));

    sky->star_seed = (uint32_t)random_bits(&(random_stream){space.seed}) | 1;
    sky->sun = (sky_sun){space.to_sun, space.sun, SPACE_SUN_RADIUS};
    sky->above = sky->below = space.fill;
    sky->haze = space.haze;

    vec3f pole = narrow(space.galaxy_pole), fill = {space.fill.red, space.fill.green, space.fill.blue};
    kernel_run galaxy = {KERNEL_GALAXY, &sky->frame->skies->black_texel,
                         .settings = {{pole, narrow(space.galaxy_core)}, sky->star_seed}};
    kernel_run starlight = {
        KERNEL_STARLIGHT, &sky->seen, {.vectors = {pole, narrow(space.to_sun), fill}}, .shrinks = true};

    TRY(paint_planet(sky->frame, &space.planet, space.to_sun, sky->star_seed, &sky->planet, making->error));
    TRY(make_cube(making, &galaxy, quality->sky_side, 1, &sky->seen));
    return make_cube(making, &starlight, quality->sky_light_side, GPU_ALL_MIPS, &making->source);
}

sky_map *sky_of_space(render_frame *frame, const space_sky_desc *desc, scree_error *error)
{
    sky_making making;
    scree_status status = begin_sky(frame, &making, error);

    return finish_sky(frame, &making, status == SCREE_OK ? make_space(&making, *desc) : status);
}
