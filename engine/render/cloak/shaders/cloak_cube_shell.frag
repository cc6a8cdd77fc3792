/* A shell that shows its cube map. The cube is seen from the thing's middle, and a ray starts at its surface. So
   the ray is followed through the cube's depths to where it meets something, as with the distance impostors of
   Szirmay-Kalos and others (2005), and what is near stays in its place. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "atmosphere.glsl"
#include "render/cloak/shaders/shell.glsl"

layout(set = 1, binding = 0) uniform samplerCube cube_color;
layout(set = 1, binding = 1) uniform samplerCube cube_depth;

const int SEARCH_STEPS = 16;
const int REFINING_STEPS = 5;

/* A ray that goes out of sight at over this many times a surface's distance has passed behind it. */
const float THICKNESS = 1.08;

const float GRAZING_REFLECTANCE = 0.3;

/* From 0 at the surface to 1 infinitely far off, in steps that are about even in the cube. */
vec3 point_along(vec3 way, float progress)
{
    return place_in_ball() + way * (2.0 * progress / max(1.0 - progress, 1e-4));
}

/* A point's distance over that of what the cube shows towards it: above 1 behind that, and 0 towards the sky. */
float share_of_distance(vec3 point)
{
    vec3 sizes = abs(point);

    return max(sizes.x, max(sizes.y, sizes.z)) * textureLod(cube_depth, in_cube_space(point), 0.0).r / CUBE_NEAR;
}

/* The first point that is behind the cube's surfaces, within a step that ends behind them. */
vec3 find_crossing(vec3 way, float before, float behind)
{
    for (int i = 0; i < REFINING_STEPS; i++) {
        float middle = 0.5 * (before + behind);
        bool is_behind = share_of_distance(point_along(way, middle)) > 1.0;

        before = is_behind ? before : middle;
        behind = is_behind ? middle : behind;
    }

    return point_along(way, behind);
}

/* The direction from the middle to what a ray meets. If the cube does not show that, it is the ray's own. */
vec3 follow_ray(vec3 way)
{
    const float stride = 1.0 / float(SEARCH_STEPS);
    bool was_behind = false;

    for (int i = 1; i < SEARCH_STEPS; i++) {
        float progress = float(i) * stride;
        bool is_behind = share_of_distance(point_along(way, progress)) > 1.0;

        if (is_behind && !was_behind) {
            vec3 crossing = find_crossing(way, progress - stride, progress);

            if (share_of_distance(crossing) < THICKNESS)
                return crossing;
        }

        was_behind = is_behind;
    }

    return way;
}

vec4 surroundings(vec3 in_cube, vec3 in_sky)
{
    vec4 near = textureLod(cube_color, in_cube_space(in_cube), 0.0);
    vec4 sky = vec4(air_color(in_sky), 1.0);

    return near + sky * ((1.0 - near.a) * (1.0 - frame.has_background));
}

void main()
{
    shell here = shell_here();
    vec3 mirrored = reflect(here.incoming, here.normal);
    float grazing = max(1.0 - abs(dot(here.incoming, here.normal)), 0.0);

    show_through(here, mix(surroundings(follow_ray(here.bent), here.bent), surroundings(mirrored, mirrored),
                           GRAZING_REFLECTANCE * pow(grazing, 5.0)));
}
