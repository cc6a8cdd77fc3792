/* Places a vertex a little nearer than its face, and gives the lines their colour. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/batch/vertex.glsl"

#include "atmosphere.glsl"

layout(location = 0) out vec4 color;

const vec4 ON_A_MAP = vec4(0.9, 0.9, 0.9, 0.4), ON_A_SURFACE = vec4(0.01, 0.012, 0.016, 0.7);

void main()
{
    vec3 position = place_position();
    vec4 line = (draw_flags & DRAW_IS_FLAT) != 0u ? ON_A_MAP : ON_A_SURFACE;

    gl_Position = frame.to_clip * vec4(position, 1.0);
    gl_Position.z *= frame.is_flat != 0.0 ? 1.000001 : 1.004;
    color = vec4(line.rgb, 1.0) * (line.a * clearness_at(position));
}
