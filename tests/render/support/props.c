#include "render/support/props.h"

#include "render/material/colors.h"

prop prop_of(studio *room, test_shape shape, material_desc material)
{
    scree_error error = {0};
    prop made = {mesh_of_shape(room->context, shape),
                 material_set_create(room->painter, &material, 1, &error),
                 {.scale = 1}};

    assert_no_error(&error);
    return made;
}

void props_destroy(prop *props, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        scree_mesh_release(props[i].mesh);
        material_set_destroy(props[i].materials);
    }
}

test_shape shape_card(float low_uv, float high_uv)
{
    shape_corner corners[4];
    test_shape card = {0};

    for (int i = 0; i < 4; i++) {
        bool is_right = i == 1 || i == 2, is_upper = i >= 2;

        corners[i] = (shape_corner){
            .position = {is_right ? 1 : -1, is_upper ? 1 : -1, 0},
            .normal = {0, 0, 1},
            .uv = {is_right ? high_uv : low_uv, is_upper ? high_uv : low_uv},
        };
    }

    shape_add_triangle(&card, corners[0], corners[1], corners[2], 0);
    shape_add_triangle(&card, corners[0], corners[2], corners[3], 0);
    return card;
}

view view_of_card(void)
{
    return (view){
        .camera = {.at = {0, 0, 5}, .forward = {0, 0, -1}, .flat_height = 2},
        .light = {.sun = NO_LIGHT,
                  .sky = NO_LIGHT,
                  .horizon = NO_LIGHT,
                  .ground = NO_LIGHT,
                  .has_no_shadows = true,
                  .lamp = {1, 1, 1},
                  .lamp_reach = 1e6},
        .background = 0x102030FF,
    };
}

picture picture_of_props(studio *room, const view *seen, const prop *props, uint32_t count)
{
    renderer_begin(room->painter, seen);

    for (uint32_t i = 0; i < count; i++)
        draw_mesh(room->painter, props[i].mesh, props[i].materials, &props[i].style);

    return studio_take(room);
}

uint32_t color_seen_at(const picture *taken, const view *seen, vec3 point)
{
    scree_vec2 pixel;

    assert_true(camera_project(&seen->camera, taken->width, taken->height, point, &pixel));
    assert_that(pixel.x >= 0 && pixel.y >= 0);
    return picture_at(taken, (uint32_t)pixel.x, (uint32_t)pixel.y);
}

double linear_channel(uint32_t color, int channel)
{
    return linear_of_byte(color >> (24 - 8 * channel) & 255);
}

int brightness_of(uint32_t color)
{
    return (int)((color >> 24) + (color >> 16 & 255) + (color >> 8 & 255)) / 3;
}
