/* Positions are added to their origin in doubles, which is exact on a seam, and only then rounded. */

#include "render/batch/pool/vertices.h"

#include "mesh/mesh.h"

enum {
    LOW_BITS = 10,
    NORMAL_BITS = 10,
    FLOAT_FRACTION_BITS = 23,
    FLOAT_BIAS = 127,
    DOUBLE_FRACTION_BITS = 52,
    DOUBLE_BIAS = 1023,
};

/* The nearest whole number that so many bits hold, in two's complement. */
static uint32_t signed_bits(double value, int bit_count)
{
    int32_t half = 1 << (bit_count - 1);
    int32_t raised = (int32_t)lesser(value + half + 0.5, 2 * half - 1);

    return (uint32_t)(raised ^ half);
}

static uint32_t pack_coordinate(double coordinate, float *high)
{
    uint32_t high_bits;
    double steps_per_unit;

    *high = (float)coordinate;
    memcpy(&high_bits, high, sizeof high_bits);

    int32_t exponent = (int32_t)(high_bits >> FLOAT_FRACTION_BITS & 0xFF) - FLOAT_BIAS;
    int32_t step_exponent = exponent - FLOAT_FRACTION_BITS - LOW_BITS;
    uint64_t power_bits = (uint64_t)(DOUBLE_BIAS - step_exponent) << DOUBLE_FRACTION_BITS;

    memcpy(&steps_per_unit, &power_bits, sizeof steps_per_unit);
    return high_bits << 1 >> (FLOAT_FRACTION_BITS + 1) == 0
               ? 0
               : signed_bits((coordinate - *high) * steps_per_unit, LOW_BITS);
}

/* Onto an octahedron, whose lower half is folded out (Cigolle et al. 2014). Zero gives +Z. */
static uint32_t pack_normal(vec3 normal)
{
    const double largest = (1 << (NORMAL_BITS - 1)) - 1;
    double size = taxicab_norm(normal), factor = size > 0 ? largest / size : 0;
    double x = normal.x * factor, y = normal.y * factor;
    double folded_x = copysign(largest - fabs(y), x), folded_y = copysign(largest - fabs(x), y);

    return signed_bits(normal.z < 0 ? folded_x : x, NORMAL_BITS) |
           signed_bits(normal.z < 0 ? folded_y : y, NORMAL_BITS) << NORMAL_BITS;
}

double wrap_texture_coordinate(double coordinate)
{
    return coordinate - TEXTURE_PERIOD * floor(coordinate / TEXTURE_PERIOD + 0.5);
}

static packed_vertex pack_vertex(const vertex_source *source, scree_vec2 origin_uv, vertex_copy copy)
{
    const scree_mesh *mesh = source->mesh;
    vec3 position = widen(((const vec3f *)mesh->positions)[copy.source]);
    vec3 in_world = plus(source->origin, position);
    packed_vertex packed = {.color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};

    packed.low = pack_coordinate(in_world.x, &packed.high[0]) |
                 pack_coordinate(in_world.y, &packed.high[1]) << LOW_BITS |
                 pack_coordinate(in_world.z, &packed.high[2]) << 2 * LOW_BITS;

    packed.normal_and_material = (uint32_t)(copy.material % PACKED_MATERIAL_LIMIT) << 2 * NORMAL_BITS;

    if (mesh->normals)
        packed.normal_and_material |= pack_normal(widen(((const vec3f *)mesh->normals)[copy.source]));

    if (mesh->colors)
        memcpy(packed.color, mesh->colors + 4 * (size_t)copy.source, sizeof packed.color);

    if (source->shares) {
        memcpy(packed.weights, source->shares[copy.source].of, sizeof packed.weights);
    } else if (source->flat_uv_scale != 0) {
        packed.uv[0] = (float)(origin_uv.x + position.x * source->flat_uv_scale);
        packed.uv[1] = (float)(origin_uv.y + position.y * source->flat_uv_scale);
    } else {
        memcpy(packed.uv, mesh->uvs + 2 * (size_t)copy.source, sizeof packed.uv);
    }

    return packed;
}

void pack_vertices(const vertex_source *source, const vertex_copy *copies, uint32_t count,
                   packed_vertex *restrict packed)
{
    scree_vec2 origin_uv = {wrap_texture_coordinate(source->origin.x * source->flat_uv_scale),
                            wrap_texture_coordinate(source->origin.y * source->flat_uv_scale)};

    for (uint32_t i = 0; i < count; i++)
        packed[i] = pack_vertex(source, origin_uv, copies[i]);
}

scree_box packed_bounds(const vertex_source *source)
{
    const double relative_step = 1.0 / (double)((uint64_t)1 << (FLOAT_FRACTION_BITS + LOW_BITS));
    const scree_mesh *mesh = source->mesh;
    scree_box own = EMPTY_BOX;

    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        own = box_with_point(own, widen(((const vec3f *)mesh->positions)[i]));

    scree_box box = {plus(source->origin, own.min), plus(source->origin, own.max)};

    return box_widened(box, relative_step * greater(largest_magnitude(box.min), largest_magnitude(box.max)));
}
