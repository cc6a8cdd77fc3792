/* Water and glass. What they mirror, the more so at a grazing angle, does not come through. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "maps.glsl"

layout(constant_id = 0) const bool HAS_IMAGES = false;

void main()
{
    material stuff = own_material();
    projection place = projection_for(stuff);
    coat covering = coat_of(stuff, grain_of(stuff, place));
    surface at = HAS_IMAGES ? mapped_surface_of(stuff, covering, place) : surface_of(covering, place);
    reflection light = reflect_all_light(at);
    float opacity = covering.color.a * paint.a;

    /* Where an image is wholly clear there is no surface, and so no highlight. */
    float presence = smoothstep(0.0, 0.06, opacity);
    float mirrored = presence * luminance(mirrored_share(at));
    float hidden = mix(opacity, 1.0, mirrored);

    vec3 color = (light.diffuse + covering.emission * (1.0 - mirrored)) * opacity + light.specular * presence;
    pixel = vec4(fogged(color / max(hidden, 1e-4), position, at.to_eye), 1.0) * hidden;
}
