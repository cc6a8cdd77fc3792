/* What surface.vert hands to the fragment shaders. Define VARYING as `in` or `out` first. */

#ifndef RENDER_SHADERS_COMMON_VARYINGS_GLSL
#define RENDER_SHADERS_COMMON_VARYINGS_GLSL

layout(location = 0) VARYING vec3 position;
layout(location = 1) VARYING vec3 normal; /* zero if the mesh has none */
layout(location = 2) VARYING vec3 own_position;
layout(location = 3) VARYING vec3 own_normal; /* likewise */
layout(location = 4) VARYING vec2 uv;
layout(location = 5) centroid VARYING vec4 paint; /* the vertices' colour */
layout(location = 6) VARYING vec4 low_weights;    /* of a terrain's materials 0 to 3 */
layout(location = 7) VARYING vec4 high_weights;   /* and 4 to 7 */
layout(location = 8) flat VARYING uvec2 material_and_tint;
layout(location = 9) VARYING vec4 tangent; /* zero if the vertices have none */

#endif
