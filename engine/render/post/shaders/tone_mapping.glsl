/* From the scene's light to what the screen shows, over the background. */

#ifndef RENDER_POST_SHADERS_TONE_MAPPING_GLSL
#define RENDER_POST_SHADERS_TONE_MAPPING_GLSL

#include "color.glsl"
#include "frame.glsl"
#include "glare.glsl"

/* Binding 0 is the scene. */
layout(set = 1, binding = 1) uniform sampler2D occlusion;
layout(set = 1, binding = 2) uniform sampler2D bloom;

layout(push_constant) uniform tone_settings {
    vec2 scene_size;
    vec2 bloom_scale; /* from a place in the picture to that in the bloom, whose size is rounded up */
    float scattered; /* the share of the glare that the bloom has taken */
    float knee;  /* below it colours stay as they are */
    float spill; /* the share of a dazzling channel that leaks into the others */
};

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 pixel;

const float DAZZLING = 2.0;

/* What a pixel's samples have in common. */
struct veil {
    float hidden; /* by ambient occlusion */
    vec3 glow;
};

/* Each channel nears 1 on its own, and a dazzling one lifts the others, so the brightest turn white. */
vec3 tone_mapped(vec3 color)
{
    color += spill * max(peak_of(color) - DAZZLING, 0.0);

    vec3 excess = max(color - knee, 0.0) / max(1.0 - knee, 1e-6);
    return min(color, knee) + (1.0 - knee) * (1.0 - exp(-excess));
}

/* Occlusion is known only after lighting. What is bright is taken to be in the sun, and is dimmed less; what
   is brighter still gives off light of its own. */
float unoccluded_share(vec3 light, float hidden)
{
    float shaded = mix(0.88, 0.5, min(1.5 * luminance(light), 1.0));

    return 1.0 - hidden * shaded * (1.0 - smoothstep(1.0, 3.0, peak_of(light)));
}

/* The scene's colour is premultiplied, and a glow has no alpha at all. So it is tone mapped into the room that
   the background leaves, which comes out exactly where there is nothing else. */
vec4 shown(vec4 scene, veil over)
{
    float covered = clamp(scene.a, 0.0, 1.0);
    vec3 light = finite_light(scene.rgb);
    vec3 behind = frame.background.rgb * (1.0 - covered);
    vec3 room = max(1.0 - behind, 1e-4);

    light = finite_light(light * (frame.exposure * unoccluded_share(light, over.hidden)));
    light += over.glow - scattered * glare_of(light);
    return vec4(behind + room * tone_mapped(light / room), mix(frame.background.a, 1.0, covered));
}

/* A glow fades through many dark shades, so it is dithered by a step of the screen's 8 bits. */
veil veil_here()
{
    vec3 glow = textureLod(bloom, place * bloom_scale, 0.0).rgb;

    glow += (dither_at(gl_FragCoord.xy) - 0.5) * min(glow, sqrt(glow) * (2.0 / 255.0));
    return veil(textureLod(occlusion, place, 0.0).r, glow);
}

#endif
