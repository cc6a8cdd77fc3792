/* What a sprite's fragments are told. The includer defines VARYING as `in` or `out`. */

#ifndef RENDER_PARTICLES_SHADERS_SPRITE_GLSL
#define RENDER_PARTICLES_SHADERS_SPRITE_GLSL

/* As particle_shape. */
const uint SHAPE_GLOW = 0u, SHAPE_RING = 1u, SHAPE_PUFF = 2u;

layout(location = 0) VARYING sprite_varyings {
    vec2 place; /* from its centre, in radii: along its streak or its picture's x, and across that */
    vec3 position;

    flat vec3 glow;
    flat float presence; /* a factor on all of it */
    flat vec3 albedo;
    flat float progress;
    flat vec3 along, across; /* the unit vectors of `place` */
    flat float half_streak;  /* in radii */
    flat float front;        /* the distance at which its depth is tested */
    flat float thickness;    /* over which it fades into a surface behind that */
    flat uint shape, billow;
} sprite;

#endif
