// The size of a group, and an invocation's place in a dispatch that may be folded into rows.

#ifndef GROUPS_GLSL
#define GROUPS_GLSL

const uint GROUP_SIZE = 128;
const uint MOST_GROUPS_IN_A_ROW = 65535;

layout(local_size_x = GROUP_SIZE) in;

uint group_index()
{
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint invocation_index()
{
    return group_index() * GROUP_SIZE + gl_LocalInvocationIndex;
}

// The counts of an indirect dispatch of at least so many groups.
uvec3 fold_groups(uint groups)
{
    uint rows = max((groups + MOST_GROUPS_IN_A_ROW - 1) / MOST_GROUPS_IN_A_ROW, 1);

    return uvec3((groups + rows - 1) / rows, rows, 1);
}

#endif
