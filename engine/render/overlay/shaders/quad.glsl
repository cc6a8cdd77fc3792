/* For vertex shaders that make a quad on the screen of every six vertices. */

layout(push_constant) uniform screen_block {
    vec2 screen_size;
};

int quad_number()
{
    return gl_VertexIndex / 6;
}

/* 0 or 1 along each side. */
vec2 quad_corner()
{
    int vertex = gl_VertexIndex % 6;

    return vec2(0x32 >> vertex & 1, 0x2C >> vertex & 1);
}

vec4 clip_position_of(vec2 pixel)
{
    return vec4(2 * pixel / screen_size - 1, 0, 1);
}

/* From 0xRRGGBBAA in sRGB to linear colour times alpha. */
vec4 premultiplied_color(uint bits)
{
    vec4 color = unpackUnorm4x8(bits).wzyx;
    vec3 curved = pow((color.rgb + 0.055) / 1.055, vec3(2.4));

    return vec4(mix(color.rgb / 12.92, curved, greaterThan(color.rgb, vec3(0.04045))), 1) * color.a;
}
