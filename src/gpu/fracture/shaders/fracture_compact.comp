// Gathers the marked elements into a list, in order, from the prefix sums of their marks.

#version 450
#extension GL_GOOGLE_include_directive : require

#include "fracture/cut/survey_words.h"
#include "groups.glsl"
#include "tally.glsl"

layout(binding = 0, std430) readonly buffer Sums { uint sums[]; };

layout(binding = 1, std430) writeonly buffer List {
    list_tally tally;
    uint listed[];
};

layout(push_constant) uniform Pass {
    uint element_count;
};

void main()
{
    uint element = invocation_index();

    if (element < element_count && sums[element + 1] != sums[element])
        listed[sums[element]] = element;

    if (element == 0) {
        uint count = sums[element_count];
        uvec3 groups = fold_groups((count + GROUP_SIZE - 1) / GROUP_SIZE);

        tally = list_tally(uint[](groups.x, groups.y, groups.z), count, ENTRY_SIZE * count, 0);
    }
}
