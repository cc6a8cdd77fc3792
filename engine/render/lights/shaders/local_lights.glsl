/* The light of a frame's points, spots, spheres and tubes. lights/light_tiles.c fills in the bindings. */

#ifndef RENDER_LIGHTS_SHADERS_LOCAL_LIGHTS_GLSL
#define RENDER_LIGHTS_SHADERS_LOCAL_LIGHTS_GLSL

#include "frame.glsl"
#include "light_shapes.glsl"
#include "light_tile.glsl"

layout(constant_id = 4) const bool LACKS_LOCAL_LIGHTS = false;

layout(set = 3, binding = 0) uniform light_uniforms {
    vec3 viewer;
    uint is_elsewhere;
    vec2 size_in_tiles;
    uint light_count;
    uint has_tiles;
} lit_view;

layout(set = 3, binding = 1, std430) readonly buffer light_table {
    light_record local_lights[];
};

layout(set = 3, binding = 2, std430) readonly buffer tile_table {
    light_tile light_tiles[];
};

/* The unit vector from a position to where it is seen from, which need not be the camera. */
vec3 to_viewer_from(vec3 position)
{
    return mix(to_eye_from(position), normalize(lit_view.viewer - position), bvec3(lit_view.is_elsewhere));
}

/* A way through some of the lights, in the order of their numbers, so that their sum is rounded the same
   with and without tiles. */
struct light_walk {
    bool is_tiled;
    uint count;
    uint tile, set;
    uint next_group, word;
    uint words_left, lights_left; /* the bits of this group and of this word */
};

/* Of a place in the picture, from 0 at the top left to 1. */
uint tile_at(vec2 place)
{
    vec2 counts = ceil(lit_view.size_in_tiles);
    uvec2 tile = uvec2(clamp(place * lit_view.size_in_tiles, vec2(0.0), counts - 1.0));

    return tile.y * uint(counts.x) + tile.x;
}

/* The lights that may reach a position in view. */
light_walk lights_near(vec3 position)
{
    /* Asking of the position too keeps the branch off uniforms alone, as frame.glsl explains. */
    bool is_tiled = all(bvec2(lit_view.has_tiles != 0u, !isnan(position.x)));
    light_walk walk = light_walk(is_tiled, lit_view.light_count, 0u, 0u, 0u, 0u, 0u, 0u);

    if (is_tiled) {
        vec4 clip = frame.to_clip * vec4(position, 1.0);
        float ahead = dot(position, frame.forward);

        walk.tile = tile_at(0.5 + 0.5 * clip.xy / max(clip.w, 1e-30));

        bool is_between = ahead >= light_tiles[walk.tile].nearest && ahead <= light_tiles[walk.tile].furthest;

        walk.set = is_between ? BETWEEN_DEPTHS : AT_ANY_DEPTH;
        walk.count = light_tiles[walk.tile].sets[walk.set].count;
    }

    return walk;
}

uint take_lowest_bit(inout uint bits)
{
    uint lowest = uint(findLSB(bits));

    bits &= bits - 1u;
    return lowest;
}

/* Call it for each step from 0 to below the walk's count. */
uint light_of_step(inout light_walk walk, uint step)
{
    if (!walk.is_tiled)
        return step;

    if (walk.lights_left == 0u) {
        /* The `if` spares lavapipe the loop's idle turn. */
        if (walk.words_left == 0u) {
            while (walk.words_left == 0u && walk.next_group < GROUPS_IN_SET)
                walk.words_left = light_tiles[walk.tile].sets[walk.set].groups[walk.next_group++];
        }

        walk.word = (walk.next_group - 1u) * 32u + take_lowest_bit(walk.words_left);
        walk.lights_left = light_tiles[walk.tile].sets[walk.set].words[walk.word];
    }

    return walk.word * 32u + take_lowest_bit(walk.lights_left);
}

void add_local_lights(inout reflection sum, surface at)
{
    if (LACKS_LOCAL_LIGHTS)
        return;

    light_walk walk = lights_near(at.position);
    uint step = 0u;

    if (walk.count > 0u) {
        do {
            light_record light = local_lights[light_of_step(walk, step)];

            if (is_within_reach(light, at.position))
                add_shaped_light(sum, at, light);
        } while (++step < walk.count);
    }
}

/* The brightness of white dust at a position in view. */
vec3 local_light_on_dust(vec3 position)
{
    light_walk walk = lights_near(position);
    vec3 sum = vec3(0.0);

    for (uint step = 0u; step < walk.count; step++)
        sum += light_arriving(position, local_lights[light_of_step(walk, step)]);

    return sum;
}

#endif
