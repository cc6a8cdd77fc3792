/* The surroundings of a cloaked thing, seen from its middle. All six faces are drawn at once, by multiview.
   The sky is left clear, for the shell to look up at full sharpness. */

#include "render/cloak/cloak_drawing.h"

static void record_cube(const pass_recording *pass, uint32_t cube)
{
    const cloaked_thing *owner = cube_owners_of(pass->frame).things[cube];

    draw_uncloaked(pass, owner);
    draw_solid_patches(pass, owner);

    for (uint32_t further = 0; further < cube; further++)
        draw_cube_shell(pass, owner, further);
}

#define CUBE_IMAGE(name, format)                                                     \
    {                                                                                \
        name, format, .layers = CUBE_FACES, .is_cube = true, .side = cloak_cube_side \
    }

/* The arguments after the number are the rest of its uses. */
#define DEFINE_CUBE_PASS(number, ...)                                             \
    static bool has_cube_##number(const render_frame *frame)                      \
    {                                                                             \
        return cube_owners_of(frame).count >= (number);                           \
    }                                                                             \
                                                                                  \
    static void record_cube_##number(const pass_recording *pass)                  \
    {                                                                             \
        record_cube(pass, (number)-1);                                            \
    }                                                                             \
                                                                                  \
    const render_pass cloak_cube_##number##_pass = {                              \
        .name = CUBE_COLOR(number),                                               \
        .images = {CUBE_IMAGE(CUBE_COLOR(number), VK_FORMAT_R16G16B16A16_SFLOAT), \
                   CUBE_IMAGE(CUBE_DEPTH(number), VK_FORMAT_D32_SFLOAT)},         \
        .uses = {{CUBE_COLOR(number), .kind = USE_COLOR},                         \
                 {CUBE_DEPTH(number), .kind = USE_DEPTH},                         \
                 __VA_ARGS__},                                                    \
        .is_on = has_cube_##number,                                               \
        .state_size = sizeof(cloak_state),                                        \
        .create = create_cloak_state,                                             \
        .destroy = destroy_cloak_state,                                           \
        .record = record_cube_##number,                                           \
    }

DEFINE_CUBE_PASS(1, USES_OF_LIGHT);
DEFINE_CUBE_PASS(2, USES_OF_LIGHT, USES_OF_CUBE(1));
DEFINE_CUBE_PASS(3, USES_OF_LIGHT, USES_OF_CUBE(1), USES_OF_CUBE(2));
