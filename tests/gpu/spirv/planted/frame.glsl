/* A shader that is sound, unless its `work` is not. */

#ifndef LEAVE_ROUNDING_OPEN
#include "exact.glsl"
#endif

layout(binding = 0) buffer number_buffer { vec4 numbers[]; };

vec4 work(vec4 a, vec4 b);

void main()
{
    numbers[0] = work(numbers[1], numbers[2]);
}
