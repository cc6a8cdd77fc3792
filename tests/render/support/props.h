/* Things to take pictures of, and ways to look at what came out. */

#ifndef RENDER_SUPPORT_PROPS_H
#define RENDER_SUPPORT_PROPS_H

#include "render/support/studio.h"
#include "support/fracture/shapes.h"

typedef struct prop {
    scree_mesh *mesh;
    material_set *materials;
    draw_style style;
} prop;

/* Uses the shape up. */
prop prop_of(studio *room, test_shape shape, material_desc material);
void props_destroy(prop *props, uint32_t count);

/* From -1 to 1 in x and y, facing +Z, with UVs from `low_uv` at the bottom left to `high_uv`. */
test_shape shape_card(float low_uv, float high_uv);

/* Looks down -Z at the card, which fills the height of the picture. Lit by a lamp alone, colours up to 0xC8
 * show as they are. */
view view_of_card(void);

picture picture_of_props(studio *room, const view *seen, const prop *props, uint32_t count);

/* Of the pixel that shows a point. */
uint32_t color_seen_at(const picture *taken, const view *seen, vec3 point);

/* The mean of red, green and blue, from 0 to 255. */
int brightness_of(uint32_t color);

/* Red, green or blue by its number, as light from 0 to 1. */
double linear_channel(uint32_t color, int channel);

/* For a light that is off, since zero stands for the default. */
#define NO_LIGHT ((linear_color){1e-9f, 1e-9f, 1e-9f})

#define assert_color(actual, expected, tolerance)    \
    (color_distance(actual, expected) <= (tolerance) \
         ? (void)0                                   \
         : fail_with("%s is %08X, and not %08X", #actual, (unsigned)(actual), (unsigned)(expected)))

#endif
