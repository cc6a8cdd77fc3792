/* A shell that shows its cube map. The cube is seen from the thing's middle, and a ray starts at its surface. So
   the ray is followed through the cube's depths to where it meets something, as with the distance impostors of
   Szirmay-Kalos and others (2005), and what is near stays in its place. Include a sky first. */

#ifndef RENDER_CLOAK_CUBE_SHELL_GLSL
#define RENDER_CLOAK_CUBE_SHELL_GLSL

#include "render/cloak/shaders/shell.glsl"

layout(set = 1, binding = 1) uniform samplerCube cube_color;
layout(set = 1, binding = 2) uniform samplerCube cube_depth;

const int SEARCH_STEPS = 16;
const int REFINING_STEPS = 5;

/* Neighbouring depths that differ by a greater factor are of two surfaces. */
const float STEEPEST_STEP = 1.2;

const float GRAZING_REFLECTANCE = 0.3;
const float FAINT_GLOW = 0.1;

/* From 0 at the surface to 1 infinitely far off, in steps that are about even in the cube. */
vec3 point_along(vec3 way, float progress)
{
    return place_in_ball() + way * (2.0 * progress / max(1.0 - progress, 1e-4));
}

/* One over the distance, along a face's axis, of what the cube shows towards a point. The sky's is 0. */
float nearness_towards(vec3 point)
{
    return textureLod(cube_depth, in_cube_space(point), 0.0).r / CUBE_NEAR;
}

bool is_behind_surfaces(vec3 point)
{
    vec3 sizes = abs(point);

    return max(sizes.x, max(sizes.y, sizes.z)) * nearness_towards(point) > 1.0;
}

/* Finds where a ray first goes out of the cube's sight, or else its far end. False if it met nothing there, but
   only passed behind something. */
bool follow_ray(vec3 way, out vec3 met)
{
    const float stride = 1.0 / float(SEARCH_STEPS);
    float behind = stride;

    while (behind < 1.0 && !is_behind_surfaces(point_along(way, behind)))
        behind += stride;

    float before = behind - stride;

    for (int i = 0; i < REFINING_STEPS; i++) {
        float middle = 0.5 * (before + behind);
        bool is_behind = is_behind_surfaces(point_along(way, middle));

        before = is_behind ? before : middle;
        behind = is_behind ? middle : behind;
    }

    met = point_along(way, behind);
    return nearness_towards(met) <= STEEPEST_STEP * nearness_towards(point_along(way, before)) ||
           !is_behind_surfaces(met);
}

vec4 surroundings(vec3 in_cube, vec3 in_sky)
{
    vec4 near = textureLod(cube_color, in_cube_space(in_cube), 0.0);
    float pixel_angle = max(max(length(dFdx(in_sky)), length(dFdy(in_sky))), 1e-7);
    vec4 sky = vec4(sky_towards(in_sky, pixel_angle), 1.0);

    return near + sky * ((1.0 - near.a) * (1.0 - frame.has_background));
}

void show_cube()
{
    shell here = shell_here();
    vec3 mirrored = reflect(here.incoming, here.normal);
    float grazing = max(1.0 - abs(dot(here.incoming, here.normal)), 0.0);
    vec3 met;

    bool is_known = follow_ray(here.bent, met);
    vec4 behind = mix(surroundings(met, here.bent), surroundings(mirrored, mirrored),
                      GRAZING_REFLECTANCE * pow(grazing, 5.0));

    /* What the cube cannot see is left as the picture has it, unbent. */
    here.has_vanished = here.has_vanished && (is_known || here.glow.b > FAINT_GLOW);
    show_through(here, behind);
}

#endif
