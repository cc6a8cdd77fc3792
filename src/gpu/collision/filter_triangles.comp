#version 460
#extension GL_GOOGLE_include_directive : require

// Two triangles meet if and only if an edge of one meets the other. Fifteen orientations tell: six of a corner
// and a plane, and nine of two edges. Each counts only where it is larger than its error bound (Shewchuk 1997),
// so a verdict is always right, though a few more pairs may be left undecided than by the CPU's filter.

#include "groups.glsl"

const uint APART = 0, MEET = 1, UNDECIDED = 2;

// Vulkan leaves the direction of rounding open, so this is a little over seven whole steps of a float.
const float RELATIVE_ERROR = 1.0 / (1 << 20);

// A GPU may flush what is below 2^-126 to zero, a coordinate included. Two factors of up to twice the limit
// then scale the loss, and the sum of all such losses stays under 2^-70.
const float COORDINATE_LIMIT = 1 << 22;
const float ABSOLUTE_ERROR = 1.0 / (1 << 30) / (1 << 30) / (1 << 10);

// An orientation is one of these, or 0 where its sign is not sure.
const uint ABOVE = 1, BELOW = 2, BOTH = ABOVE | BELOW;

// Each pair is a column. Its rows are x, y and z of the six corners.
layout(binding = 0) readonly buffer Coordinates { float coordinates[]; };
layout(binding = 1) writeonly buffer Verdicts { uint verdicts[]; };

layout(push_constant) uniform Push {
    uint count;
};

// Of the triple product of three differences.
uint orientation(vec3 u_to, vec3 u_from, vec3 v_to, vec3 v_from, vec3 w_to, vec3 w_from)
{
    precise vec3 u = u_to - u_from, v = v_to - v_from, w = w_to - w_from;
    precise vec3 left = u.yzx * v.zxy, right = u.zxy * v.yzx;
    precise vec3 terms = w * (left - right), sizes = abs(w) * (abs(left) + abs(right));
    precise float volume = terms.x + terms.y + terms.z;
    precise float error = (sizes.x + sizes.y + sizes.z) * RELATIVE_ERROR + ABSOLUTE_ERROR;

    return (volume > error ? ABOVE : 0) | (volume < -error ? BELOW : 0);
}

uint side_of(vec3 plane[3], vec3 point)
{
    return orientation(plane[1], plane[0], plane[2], plane[0], point, plane[0]);
}

uvec3 sides_of(vec3 plane[3], vec3 corners[3])
{
    return uvec3(side_of(plane, corners[0]), side_of(plane, corners[1]), side_of(plane, corners[2]));
}

// How an edge passes each side of a triangle.
uvec3 turns_of(vec3 from, vec3 to, vec3 corners[3])
{
    return uvec3(orientation(to, from, corners[1], corners[0], corners[0], from),
                 orientation(to, from, corners[2], corners[1], corners[1], from),
                 orientation(to, from, corners[0], corners[2], corners[2], from));
}

bool all_alike(uvec3 signs)
{
    return (signs.x & signs.y & signs.z) != 0;
}

// An edge goes through a triangle if it crosses the plane, and passes all three sides the same way.
void judge_edge(uint from, uint to, uvec3 turns, inout bool meet, inout bool apart)
{
    bool goes_by = (turns.x | turns.y | turns.z) == BOTH;

    meet = meet || ((from | to) == BOTH && all_alike(turns));
    apart = apart && ((from & to) != 0 || goes_by);
}

uint judge_pair(vec3 a[3], vec3 b[3])
{
    uvec3 of_a = sides_of(b, a), of_b = sides_of(a, b);

    if (all_alike(of_a) || all_alike(of_b))
        return APART;

    uvec3 turns[3] = {turns_of(a[0], a[1], b), turns_of(a[1], a[2], b), turns_of(a[2], a[0], b)};
    bool meet = false, apart = true;

    for (int i = 0; i < 3; i++) {
        judge_edge(of_a[i], of_a[(i + 1) % 3], turns[i], meet, apart);
        judge_edge(of_b[i], of_b[(i + 1) % 3], uvec3(turns[0][i], turns[1][i], turns[2][i]), meet, apart);
    }

    return meet ? MEET : apart ? APART : UNDECIDED;
}

vec3 corner_of(uint pair, uint corner)
{
    uint x = 3 * corner * count + pair;

    return vec3(coordinates[x], coordinates[x + count], coordinates[x + 2 * count]);
}

void main()
{
    uint pair = invocation_index();

    if (pair >= count)
        return;

    vec3 a[3] = {corner_of(pair, 0), corner_of(pair, 1), corner_of(pair, 2)};
    vec3 b[3] = {corner_of(pair, 3), corner_of(pair, 4), corner_of(pair, 5)};
    vec3 reach = vec3(0);

    for (int i = 0; i < 3; i++)
        reach = max(reach, max(abs(a[i]), abs(b[i])));

    verdicts[pair] = all(lessThan(reach, vec3(COORDINATE_LIMIT))) ? judge_pair(a, b) : UNDECIDED;
}
