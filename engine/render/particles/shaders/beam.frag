/* A beam's light follows from how near it comes to the part of a pixel's ray that lies before the scene. So it
   is round from its end, and fades into what it meets. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "atmosphere.glsl"
#include "render/particles/shaders/beam.glsl"
#include "render/particles/shaders/clearance.glsl"

layout(location = 0) flat in float front;
layout(location = 1) flat in beam_record beam;

layout(location = 0) out vec4 pixel;

/* A trail that is seen more steeply than this sine gathers light, so that it shows from its end. */
const float STEEPEST_TRAIL = 0.12;

/* Where the ray and the beam come nearest. */
struct approach {
    vec3 sight;  /* the ray's unit vector */
    vec3 start;  /* from the ray to the beam's first point, square to the ray */
    vec3 travel; /* the beam's span, likewise */

    float share;   /* of the way along the beam */
    vec3 position; /* that point */
    vec3 gap;      /* from the ray to it */
    float pixel_height;
};

/* Between two segments, as in Ericson's Real-Time Collision Detection (2005). */
approach approach_of_ray()
{
    vec2 place = 2.0 * gl_FragCoord.xy / vec2(textureSize(scene_depth, 0)) - 1.0;
    vec3 aside = place.x * frame.right - place.y * frame.up;
    vec3 eye = by_camera(vec3(0.0), aside), span = beam.to - beam.from;
    approach met;

    met.sight = by_camera(normalize(frame.forward + aside), frame.forward);
    met.start = beam.from - eye - met.sight * dot(beam.from - eye, met.sight);
    met.travel = span - met.sight * dot(span, met.sight);

    float first_guess = clamp(-dot(met.start, met.travel) / max(dot(met.travel, met.travel), 1e-30), 0.0, 1.0);
    vec2 open = vec2(effects.near, front + clearance_behind(front)) / distance_ahead(met.sight);
    vec3 on_ray = eye + met.sight * clamp(dot(beam.from + span * first_guess - eye, met.sight), open.x, open.y);

    met.share = clamp(dot(on_ray - beam.from, span) / max(dot(span, span), 1e-30), 0.0, 1.0);
    met.position = beam.from + span * met.share;
    met.gap = met.position - on_ray;
    met.pixel_height = pixel_height_at(distance_ahead(met.position));
    return met;
}

/* From 0 to 1. It repeats every 250, so that it goes on smoothly when the frame's time starts again. */
float noise_along(float at)
{
    vec2 cells = mod(floor(at) + vec2(0.0, 1.0), 250.0);
    uvec2 bits = (uvec2(cells) + 1u) * 0x9E3779B9u;

    bits = (bits ^ bits >> 15) * 0x85EBCA6Bu;

    vec2 values = vec2(bits >> 16) / 65535.0;
    return mix(values.x, values.y, smoothstep(0.0, 1.0, fract(at)));
}

/* From -1 to 1: knots that stream back from the head, and that are smoothed away as they near a pixel. */
float unrest_at(approach met)
{
    float knots = met.share * length(beam.to - beam.from) / (5.0 * beam.from_radius) + 250.0 * beam.seed;
    float noise = 1.2 * noise_along(knots - mod(22.0 * frame.time, 250.0)) +
                  0.8 * noise_along(2.7 * knots - mod(37.0 * frame.time, 250.0));
    float knot_size = 5.0 * beam.from_radius * length(met.travel) / max(length(beam.to - beam.from), 1e-20);

    return (noise - 1.0) * smoothstep(1.0, 4.0, knot_size / met.pixel_height);
}

/* A bell of some radius, blurred to the size of a pixel with its light kept. */
float bell(float away, float radius, float pixel_height)
{
    float drawn = max(radius, LEAST_RADIUS * pixel_height);

    return radius / drawn * exp(-away * away / (drawn * drawn));
}

/* A white-hot core in a sheath of its colour, in a wide glow. It thins towards its tail, unless it looks too
   short to have one. From afar the core takes on the colour too, so that the bolt can be told by it. */
vec3 bolt_light(approach met)
{
    float away = length(met.gap), unrest = unrest_at(met);
    float side_on = smoothstep(0.0, 8.0, length(met.travel) / max(beam.from_radius, met.pixel_height));
    float tail = side_on * met.share * met.share;
    float radius = beam.from_radius * (1.0 - 0.6 * tail);
    float reach = reach_of(beam, beam.from_radius, met.pixel_height), rim = max(1.0 - away / reach, 0.0);

    float core = bell(away, 0.55 * radius * (1.0 + 0.55 * unrest), met.pixel_height) * (1.0 + 0.5 * unrest);
    float sheath = bell(away, 1.3 * radius * (1.0 + 0.3 * unrest), met.pixel_height);
    float glow = rim * rim * rim * rim * (BOLT_REACH * beam.from_radius / reach) * (1.0 + 0.25 * unrest);

    vec3 white = vec3(max(beam.color.r, max(beam.color.g, beam.color.b)));
    vec3 hot = mix(beam.color, white, 0.6 * smoothstep(0.3, 1.5, radius / met.pixel_height));

    return (hot * core + beam.color * (0.7 * sheath + 0.16 * glow)) * (1.0 - 0.75 * tail);
}

/* Within 0.0004. */
vec2 error_function(vec2 x)
{
    x = clamp(x, -3.0, 3.0);
    return tanh(x * (1.1284 + 0.1028 * x * x));
}

/* A bell swept along a path. Each stretch adds its own part of that integral, so stretches meet with no gap or
   bead however the path bends. */
float swept_bell(approach met, float true_radius)
{
    float radius = max(true_radius, LEAST_RADIUS * met.pixel_height);
    float seen = max(length(met.travel) / radius, 0.01); /* its length in the picture, in radii */
    vec3 start = met.start / radius, heading = met.travel / max(length(met.travel), 1e-20);

    float along = dot(start, heading), sunk = dot(met.gap, met.sight) / radius;
    float aside = length(start - heading * along);
    vec2 ends = error_function(vec2(along, along + seen));
    float gathered = max(STEEPEST_TRAIL * length(beam.to - beam.from) / (radius * seen), 1.0);

    return 0.5 * (ends.y - ends.x) * exp(-aside * aside - sunk * sunk) * gathered * true_radius / radius;
}

/* A thread that cools quickly, in a haze that is gone before the box ends. */
vec3 trail_light(approach met)
{
    float radius = mix(beam.from_radius, beam.to_radius, met.share);
    float strength = mix(beam.from_strength, beam.to_strength, met.share);
    float rim = 1.0 - smoothstep(0.7, 1.0, length(met.gap) / reach_of(beam, radius, met.pixel_height));
    float light = 0.35 * swept_bell(met, radius) + strength * swept_bell(met, 0.3 * radius);

    return beam.color * (light * rim * strength * strength);
}

void main()
{
    approach met = approach_of_ray();
    vec3 light = beam.is_bolt != 0u ? bolt_light(met) : trail_light(met);

    /* One that passes through the camera would fill the picture. */
    float away = smoothstep(0.0, 1.0, length(met.position) / (BOLT_REACH * beam.from_radius));

    pixel = vec4(min(light * (away * clearness_at(met.position)), BRIGHTEST_EFFECT), 0.0);
    gl_FragDepth = depth_at_distance(front);
}
