/* Finds a tile's depths, and then its lights. A workgroup takes one tile. Define depth_of_sample first. */

#ifndef RENDER_LIGHTS_SHADERS_LIGHT_CULLING_GLSL
#define RENDER_LIGHTS_SHADERS_LIGHT_CULLING_GLSL

#include "frame.glsl"
#include "light_record.glsl"
#include "light_tile.glsl"

const uint THREADS = 64u;

layout(local_size_x = THREADS) in;
layout(constant_id = 0) const int SAMPLES = 1;

layout(push_constant) uniform culling_settings {
    uvec2 scene_size;
    uint light_count;
    float near, depth_range;
};

layout(set = 0, binding = 1, std430) readonly buffer light_table {
    light_record lights[];
};

layout(set = 0, binding = 2, std430) writeonly buffer tile_table {
    light_tile tiles[];
};

/* lights/light_bands.h says what these are. */
layout(set = 0, binding = 4, std430) readonly buffer band_table {
    uint bands[];
};

/* Shares by which a tile is widened, so that rounding leaves none of its surfaces outside. */
const float SLACK = 1e-3, FLAT_DEPTH_SLACK = 1e-6;

const float ENDLESS = 1e30;

/* Depths are not negative, so their bits are in the same order as they are. */
shared uint least_depth, greatest_depth;
shared uint found_counts[2], found_groups[2][GROUPS_IN_SET];

/* The space that a tile shows. At a distance d along the camera's axis, it lies within
   `width + d * flare` of the point `origin + d * stretch * direction`, and within `d * tilt` of it along that
   direction. */
struct beam {
    vec3 origin, direction;
    float stretch, width, flare, tilt;
};

beam beam_of_tile()
{
    vec2 half_size = float(TILE_SIDE) / vec2(scene_size);
    vec2 middle = (2.0 * vec2(gl_WorkGroupID.xy) + 1.0) * half_size - 1.0;
    vec3 aside = frame.right * middle.x - frame.up * middle.y;
    float radius = length(frame.right * half_size.x + frame.up * half_size.y) * (1.0 + SLACK);
    vec3 ray = frame.forward + aside;

    if (frame.is_flat != 0.0)
        return beam(aside, frame.forward, 1.0, radius, 0.0, 0.0);

    return beam(vec3(0.0), normalize(ray), length(ray), 0.0, radius, radius * length(aside) / length(ray));
}

/* Whether a light's capsule meets a cylinder around the part of the beam that lies between two distances. */
bool reaches(light_record light, beam tile, float nearest, float furthest)
{
    vec3 start = light.bound_start - tile.origin;
    float radius = light.bound_radius;
    float start_ahead = dot(start, frame.forward), span_ahead = dot(light.span, frame.forward);

    nearest = max(nearest, start_ahead + min(span_ahead, 0.0) - radius);
    furthest = min(furthest, start_ahead + max(span_ahead, 0.0) + radius);

    float width = tile.width + furthest * tile.flare, tilt = furthest * tile.tilt;
    float start_along = dot(start, tile.direction), span_along = dot(light.span, tile.direction);
    float before = nearest * tile.stretch - tilt - (start_along + max(span_along, 0.0));
    float beyond = start_along + min(span_along, 0.0) - (furthest * tile.stretch + tilt);

    vec3 aside =
        nearest_along(start - tile.direction * start_along, light.span - tile.direction * span_along);
    vec2 gap = max(vec2(max(before, beyond), length(aside) - width), 0.0);

    return nearest <= furthest && dot(gap, gap) <= radius * radius;
}

void clear_findings(uint thread)
{
    if (thread == 0u) {
        least_depth = floatBitsToUint(1.0);
        greatest_depth = found_counts[0] = found_counts[1] = 0u;
    }

    if (thread < GROUPS_IN_SET)
        found_groups[0][thread] = found_groups[1][thread] = 0u;
}

/* The sky, at a depth of 0, does not count. */
void find_depths(uint thread)
{
    float least = 1.0, greatest = 0.0;

    for (uint turn = 0u; turn < TILE_SIDE * TILE_SIDE / THREADS; turn++) {
        uint i = turn * THREADS + thread;
        uvec2 within = uvec2(i % TILE_SIDE, i / TILE_SIDE);
        uvec2 texel = min(gl_WorkGroupID.xy * TILE_SIDE + within, scene_size - 1u);

        for (int number = 0; number < SAMPLES; number++) {
            float depth = depth_of_sample(ivec2(texel), number);

            least = depth > 0.0 ? min(least, depth) : least;
            greatest = max(greatest, depth);
        }
    }

    atomicMin(least_depth, floatBitsToUint(least));
    atomicMax(greatest_depth, floatBitsToUint(greatest));
}

/* The nearest and the furthest. In a tile of sky alone, the first is beyond the second. */
vec2 distances_found()
{
    vec2 depths = uintBitsToFloat(uvec2(greatest_depth, least_depth)), outwards = vec2(-1.0, 1.0);

    if (depths.x == 0.0)
        return vec2(ENDLESS, 0.0);

    return frame.is_flat != 0.0 ? near + (1.0 - depths + outwards * FLAT_DEPTH_SLACK) * depth_range
                                : near / depths * (1.0 + outwards * SLACK);
}

/* Of the 32 lights of a word, those that reach the tile, for each of its sets. */
uvec2 lights_reaching(uint word, uint candidates, vec2 distances)
{
    beam tile = beam_of_tile();
    uvec2 found = uvec2(0u);

    for (; candidates != 0u; candidates &= candidates - 1u) {
        uint lowest = uint(findLSB(candidates));
        light_record light = lights[word * 32u + lowest];

        found[BETWEEN_DEPTHS] |= uint(reaches(light, tile, distances.x, distances.y)) << lowest;
        found[AT_ANY_DEPTH] |= uint(reaches(light, tile, 0.0, ENDLESS)) << lowest;
    }

    return found;
}

void store_word(uint tile, uint set, uint word, uint bits)
{
    if (bits != 0u) {
        tiles[tile].sets[set].words[word] = bits;
        atomicOr(found_groups[set][word / 32u], 1u << (word % 32u));
        atomicAdd(found_counts[set], uint(bitCount(bits)));
    }
}

/* Only the lights that are in both its column and its row are tested. */
void find_lights(uint thread, uint tile, vec2 distances)
{
    uint word_count = (light_count + 31u) / 32u;
    uint column = gl_WorkGroupID.x * word_count, row = (gl_NumWorkGroups.x + gl_WorkGroupID.y) * word_count;

    for (uint word = thread; word < word_count; word += THREADS) {
        uint candidates = bands[column + word] & bands[row + word];

        if (candidates != 0u) {
            uvec2 found = lights_reaching(word, candidates, distances);

            store_word(tile, BETWEEN_DEPTHS, word, found[BETWEEN_DEPTHS]);
            store_word(tile, AT_ANY_DEPTH, word, found[AT_ANY_DEPTH]);
        }
    }
}

void store_summary(uint thread, uint tile, vec2 distances)
{
    uint set = thread % 2u, group = thread / 2u;

    if (group < GROUPS_IN_SET)
        tiles[tile].sets[set].groups[group] = found_groups[set][group];
    if (group == 0u)
        tiles[tile].sets[set].count = found_counts[set];

    if (thread == 0u) {
        tiles[tile].nearest = distances.x;
        tiles[tile].furthest = distances.y;
    }
}

void main()
{
    uint thread = gl_LocalInvocationIndex;
    uint tile = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;

    clear_findings(thread);
    barrier();
    find_depths(thread);
    barrier();

    vec2 distances = distances_found();

    find_lights(thread, tile, distances);
    barrier();
    store_summary(thread, tile, distances);
}

#endif
