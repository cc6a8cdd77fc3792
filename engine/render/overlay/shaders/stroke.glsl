/* A stroke is all that lies within its radius of a line. */

layout(location = 0) in vec2 place;      /* pixels along the line from its start, and across it */
layout(location = 1) flat in vec4 shape; /* its length and radius, and the depth of each end */
layout(location = 2) flat in vec4 color;
layout(location = 3) in vec2 screen_share;

layout(location = 0) out vec4 result;

float nearest_along()
{
    return clamp(place.x, 0, shape.x);
}

vec4 stroke_color()
{
    return color * clamp(shape.y + 0.5 - distance(place, vec2(nearest_along(), 0)), 0, 1);
}
