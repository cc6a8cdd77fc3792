// Marks the edges, or the triangles, that may not lie wholly in one cell.

#version 450
#extension GL_GOOGLE_include_directive : require

#include "fracture/cut/survey_words.h"
#include "groups.glsl"

layout(binding = 0, std430) readonly buffer Labels { uint labels[]; };
layout(binding = 1, std430) readonly buffer Elements { uint element_points[]; };
layout(binding = 2, std430) writeonly buffer Marks { uint marks[]; };

layout(push_constant) uniform Pass {
    uint element_count;
    uint points_in_element;
};

void main()
{
    uint element = invocation_index(), first = element * points_in_element;

    if (element >= element_count)
        return;

    uint label = labels[element_points[first]];
    uint differences = label & LABEL_IN_DOUBT;

    for (uint i = 1; i < points_in_element; i++)
        differences |= label ^ labels[element_points[first + i]];

    marks[element] = uint(differences != 0);
}
