/* The calls that make skies. */

#include "render/renderer_state.h"

#include "render/sky/hdr_file.h"
#include "render/sky/sky_map.h"

sky_map *sky_map_read(renderer *painter, const char *path, scree_error *error)
{
    if (REQUIRE(error, painter) != SCREE_OK || REQUIRE(error, path) != SCREE_OK)
        return NULL;

    arena memory = {.memory = painter->frame.memory};
    panorama picture;
    sky_map *sky = NULL;

    if (hdr_read(path, &memory, &picture, error) == SCREE_OK)
        sky = sky_of_panorama(&painter->frame, &picture, error);

    arena_destroy(&memory);
    return sky;
}

sky_map *sky_map_from_pixels(renderer *painter, const float *pixels, uint32_t width, uint32_t height,
                             scree_error *error)
{
    if (REQUIRE(error, painter) != SCREE_OK || REQUIRE(error, pixels) != SCREE_OK)
        return NULL;

    return sky_of_panorama(&painter->frame, &(panorama){pixels, width, height}, error);
}

sky_map *sky_map_of_space(renderer *painter, const space_sky_desc *desc, scree_error *error)
{
    if (REQUIRE(error, painter) != SCREE_OK)
        return NULL;

    return sky_of_space(&painter->frame, desc ? desc : &(space_sky_desc){0}, error);
}

sky_sun sky_map_sun(const sky_map *sky)
{
    return sky ? sky->sun : (sky_sun){0};
}
