#version 460

/* Writes a multiple of one number. */

layout(local_size_x = 1) in;
layout(constant_id = 1) const uint FACTOR = 1;

layout(binding = 0) uniform order
{
    uint number;
};

layout(binding = 1) writeonly buffer results
{
    uint product;
};

void main()
{
    product = FACTOR * number;
}
