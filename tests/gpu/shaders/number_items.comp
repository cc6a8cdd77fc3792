#version 460
#extension GL_GOOGLE_include_directive : require

// Each group adds its number to its own word. In the other role, it sets up an indirect dispatch of that.

#include "groups.glsl"

layout(constant_id = 0) const bool ONLY_PLANS = false;

layout(binding = 0) buffer Words { uint words[]; };

layout(push_constant) uniform Push {
    uint count;
};

void main()
{
    if (gl_LocalInvocationIndex != 0 || group_index() >= count)
        return;

    if (ONLY_PLANS) {
        uvec3 groups = fold_groups(count);

        for (int i = 0; i < 3; i++)
            words[i] = groups[i];
    } else {
        words[group_index()] += group_index();
    }
}
