/* What the fragment shaders of surface.vert share: from its varyings and a material to a surface. */

#ifndef RENDER_SHADERS_COMMON_FRAGMENT_GLSL
#define RENDER_SHADERS_COMMON_FRAGMENT_GLSL

#define VARYING in
#include "varyings.glsl"

#include "lighting.glsl"
#include "swatch.glsl"

layout(location = 0) out vec4 pixel;

/* A material at one point. */
struct coat {
    vec4 color;
    vec3 emission;
    vec2 finish; /* roughness and metallic */
    grain detail;
};

material own_material()
{
    return materials[material_and_tint.x];
}

/* A mesh's normal or, if it has none, that of the triangle on the side of the eye. */
vec3 normal_or_facet(vec3 given, vec3 at)
{
    vec3 facet = cross(dFdy(at), dFdx(at));
    vec3 chosen = given == vec3(0.0) ? facet : (gl_FrontFacing ? given : -given);

    return chosen * inversesqrt(max(dot(chosen, chosen), 1e-36));
}

projection triplanar_projection()
{
    return project_along(own_position, plane_weights(normal_or_facet(own_normal, own_position)));
}

projection projection_for(material stuff)
{
    projection planes = triplanar_projection(), by_uv = project_along(vec3(uv, 0.0), vec3(0.0, 0.0, 1.0));

    return has(stuff, IS_TRIPLANAR) ? planes : by_uv;
}

coat coat_of(material stuff, grain detail)
{
    vec3 color = mix(stuff.color.rgb, stuff.accent, detail.accent) * detail.shade;
    vec2 finish = mix(stuff.finish, stuff.accent_finish, detail.accent);

    return coat(vec4(color, stuff.color.a), stuff.emission * (detail.shade * detail.shade), finish, detail);
}

/* A tint keeps some of the texture beneath it. */
vec3 tinted(vec3 color, float shade)
{
    vec4 tint = unpack_color(material_and_tint.y);

    return mix(color, tint.rgb * (0.5 + 0.5 * shade), tint.a);
}

surface surface_of(coat covering, projection place)
{
    surface at;

    at.position = position;
    at.to_eye = to_viewer_from(position);
    at.smooth_normal = normal_or_facet(normal, position);
    at.normal = bumped(at.smooth_normal, dFdx(position), dFdy(position), place, covering.detail.rise);
    at.bend = max(length(dFdx(at.smooth_normal)), length(dFdy(at.smooth_normal)));
    at.albedo = min(tinted(covering.color.rgb * paint.rgb, covering.detail.shade), 1.0);
    at.roughness = covering.finish.x;
    at.metallic = covering.finish.y;
    at.openness = min(0.4 + 0.6 * covering.detail.shade, 1.0);
    return at;
}

#endif
