/* Linear blend skinning: each vertex goes through the weighted mean of its bones' matrices. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/batch/normals.glsl"
#include "render/batch/tangent.glsl"

layout(local_size_x = 64) in;

/* As in pool/layout.h. A single mesh has no low bits of position. */
struct packed_vertex {
    vec3 position;
    uint low;
    uvec2 uv_or_weights;
    uint color;
    uint normal_and_material;
};

/* Four numbers of sixteen bits each. */
struct vertex_ties {
    uvec2 bones;
    uvec2 weights;
};

layout(set = 0, binding = 0, std430) readonly buffer at_rest_block { packed_vertex at_rest[]; };
layout(set = 0, binding = 1, std430) readonly buffer ties_block { vertex_ties ties[]; };
layout(set = 0, binding = 2, std430) readonly buffer bones_block { mat3x4 bone_rows[]; };
layout(set = 0, binding = 3, std430) writeonly buffer posed_block { packed_vertex posed[]; };

layout(push_constant) uniform skinning_range {
    uint first_at_rest;
    uint vertex_count;
};

const uint NORMAL_BITS = 0xFFFFFu;

uvec4 halves_of(uvec2 words)
{
    return words.xxyy >> uvec4(0, 16, 0, 16) & 0xFFFFu;
}

mat4x3 blend_bones(vertex_ties tied)
{
    uvec4 bones = halves_of(tied.bones);
    vec4 weights = vec4(halves_of(tied.weights));

    weights /= dot(weights, vec4(1.0));
    return transpose(bone_rows[bones.x] * weights.x + bone_rows[bones.y] * weights.y +
                     bone_rows[bones.z] * weights.z + bone_rows[bones.w] * weights.w);
}

void main()
{
    uint index = gl_GlobalInvocationID.x;

    if (index >= vertex_count)
        return;

    packed_vertex vertex = at_rest[first_at_rest + index];
    mat4x3 blended = blend_bones(ties[index]);
    mat3 turn = near_unit_size(mat3(blended));
    vec3 normal = unpack_normal(vertex.normal_and_material);
    uint normal_bits = pack_normal(normal_through(turn, normal));

    if ((vertex.low & VERTEX_HAS_TANGENT) != 0u) {
        vec3 along_u = turn * unpack_tangent(normal, vertex.low, vertex.color).xyz;

        vertex.color = with_tangent(vertex.color, unpack_normal(normal_bits), along_u);
    }

    vertex.position = blended * vec4(vertex.position, 1.0);
    vertex.normal_and_material = (vertex.normal_and_material & ~NORMAL_BITS) | normal_bits;
    posed[index] = vertex;
}
