/* A material's maps of colour, finish, normals, occlusion and glow, as glTF defines them. */

#ifndef RENDER_SHADERS_COMMON_MAPS_GLSL
#define RENDER_SHADERS_COMMON_MAPS_GLSL

#include "fragment.glsl"

/* A normal of 8 bits a channel may be this short by rounding alone. */
const float WHOLE_NORMAL = 0.99;

const uint COLOR_ROLES = 1u << COLOR_IMAGE | 1u << GLOW_IMAGE;

/* Where the vertices have no tangents, as in a mesh without normals: that of the triangle itself. */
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
    vec3 tilted = axes * vec3(mean.xy * scale, max(mean.z, 0.01));
    float agreement = clamp(length(mean), 0.1, WHOLE_NORMAL);
    float variance = scale * scale * (WHOLE_NORMAL - agreement) / agreement;
    float width = at.roughness * at.roughness;

    at.normal = normalize(normalize(tilted) + (at.normal - at.smooth_normal));
    at.roughness = sqrt(sqrt(min(width * width + 2.0 * variance, 1.0)));
}

/* A software driver samples even in a branch that no pixel takes, but does leave a loop early. So these loop
   over the images that the material has. */

void apply_color_maps(inout coat covering, material stuff, uint roles, image_place where)
{
    for (uint left = roles & COLOR_ROLES; left != 0u; left &= left - 1u) {
        bool is_color = findLSB(left) == COLOR_IMAGE;
        vec4 texel = texel_of(color_images, is_color ? stuff.images[COLOR_IMAGE] : stuff.images[GLOW_IMAGE], where);

        if (is_color)
            covering.color *= texel;
        else
            covering.emission = stuff.mapped_emission * texel.rgb;
    }
}

void apply_number_maps(inout surface at, material stuff, uint roles, image_place where)
{
    mat3 axes = tangent_frame(at.smooth_normal);
    vec3 normal_texel = vec3(0.0);

    for (uint left = roles & ~COLOR_ROLES; left != 0u; left &= left - 1u) {
        int role = findLSB(left);
        vec3 texel = texel_of(number_images, materials[material_and_tint.x].images[role], where).rgb;

        if (role == FINISH_IMAGE) {
            at.roughness = stuff.mapped_finish.x * texel.g;
            at.metallic = stuff.mapped_finish.y * texel.b;
        } else if (role == NORMAL_IMAGE) {
            normal_texel = texel;
        } else {
            at.openness *= mix(1.0, texel.r, stuff.occlusion_strength);
        }
    }

    if ((roles & 1u << NORMAL_IMAGE) != 0u)
        apply_normal_map(at, axes, normal_texel, stuff.normal_scale);
}

/* Like surface_of, for the fragment's own material. It also sets the covering's colour and what it gives off. */
surface mapped_surface_of(material stuff, inout coat covering, projection place)
{
    uint roles = stuff.flags >> IMAGES_SHIFT & mix(1u << COLOR_IMAGE, ~0u, frame.uses_maps != 0.0);
    image_place where = image_place_of(stuff, uv);

    apply_color_maps(covering, stuff, roles, where);

    surface at = surface_of(covering, place);

    apply_number_maps(at, stuff, roles, where);
    return at;
}

#endif
