// The solid's points and the diagram's sides, and how far a gap's value in floats can be trusted.

#include "fracture/cut/survey_words.h"
#include "gpu/fracture/bounds.h"
#include "groups.glsl"

// As planes.h has it. Gaps are positive inside their cell, and at most 1 in size on the solid.
struct side {
    vec4 gap;
    float margin; // a point whose value is greater is surely inside, and surely no tie
    uint neighbor;
};

layout(binding = 0, std430) readonly buffer Points { float coordinates[]; };
layout(binding = 1, std430) readonly buffer Sides { side sides[]; };
layout(binding = 2, std430) readonly buffer FirstSides { uint first_sides[]; };

const uint NO_SIDE = ~0U;

vec3 point_at(uint point)
{
    return vec3(coordinates[3 * point], coordinates[3 * point + 1], coordinates[3 * point + 2]);
}

// Off by less than GAP_ERROR.
float value_at(vec4 gap, vec3 point)
{
    precise float value = (gap.x * point.x + gap.y * point.y) + (gap.z * point.z + gap.w);
    return value;
}

// Mesa's software driver gives an invocation 65,535 turns of its loops in all, and after that leaves each
// loop at its first turn. This tells, by counting the bits of a length that the compiler cannot know.
bool loops_were_cut_short()
{
    uint bits = 0;

    for (uint rest = coordinates.length(); rest != 0; rest >>= 1)
        bits++;

    return bits < 2;
}
