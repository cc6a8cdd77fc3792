/* A material's maps of finish, normals, occlusion and glow, as glTF defines them. */

#ifndef RENDER_SHADERS_COMMON_MAPS_GLSL
#define RENDER_SHADERS_COMMON_MAPS_GLSL

#include "fragment.glsl"

/* A normal of 8 bits a channel may be this short by rounding alone. */
const float WHOLE_NORMAL = 0.99;

/* For a mesh without normals, whose vertices have no tangents: that of the triangle itself. */
vec4 facet_tangent(vec3 front)
{
    vec3 across = dFdx(position), down = dFdy(position);
    vec2 uv_across = dFdx(uv), uv_down = dFdy(uv);
    float turn = sign(uv_across.x * uv_down.y - uv_across.y * uv_down.x);

    return turn * vec4(across * uv_down.y - down * uv_across.y, sign(dot(front, cross(across, down))));
}

/* Its columns point right in the image, up in it, and out. From behind, all three are reversed. */
mat3 tangent_frame(vec3 smooth_normal)
{
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 front = side * smooth_normal;
    vec4 of_facet = facet_tangent(front);
    vec4 chosen = tangent.w != 0.0 ? tangent : of_facet;
    vec3 right = chosen.xyz - front * dot(front, chosen.xyz);

    right *= inversesqrt(max(dot(right, right), 1e-36));
    return side * mat3(right, cross(front, right) * sign(chosen.w), front);
}

/* From afar a texel is the mean of many normals, and is the shorter the more they differ. What cannot be seen
   as bumps any more is then made roughness (Toksvig 2005). */
void apply_normal_map(inout surface at, mat3 axes, vec3 texel, float scale)
{
    vec3 mean = 2.0 * texel - 1.0;
    float agreement = clamp(length(mean), 0.1, WHOLE_NORMAL);
    vec3 tilted = axes * vec3(mean.xy * scale, max(mean.z, 0.01));

    at.normal = normalize(normalize(tilted) + (at.normal - at.smooth_normal));
    at.roughness = roughened(at.roughness, 2.0 * scale * scale * (WHOLE_NORMAL - agreement) / agreement);
}

/* Like surface_of. It also sets what the covering gives off. */
surface mapped_surface_of(material stuff, inout coat covering, projection place)
{
    image_place where = image_place_of(stuff, uv);

    if (is_there(stuff.finish_image))
        covering.finish = stuff.mapped_finish * texel_of(number_images, stuff.finish_image, where).gb;

    if (is_there(stuff.glow_image))
        covering.emission = stuff.mapped_emission * texel_of(color_images, stuff.glow_image, where).rgb;

    surface at = surface_of(covering, place);
    mat3 axes = tangent_frame(at.smooth_normal);

    if (is_there(stuff.normal_image))
        apply_normal_map(at, axes, texel_of(number_images, stuff.normal_image, where).rgb, stuff.normal_scale);

    if (is_there(stuff.occlusion_image))
        at.openness *= mix(1.0, texel_of(number_images, stuff.occlusion_image, where).r, stuff.occlusion_strength);

    return at;
}

#endif
