/* Positions are added to their origin in doubles, which is exact on a seam, and only then rounded. */

#include "render/batch/pool/vertices.h"

#include "core/trig.h"
#include "mesh/mesh.h"

#include <stdlib.h>

enum {
    LOW_BITS = 10,
    NORMAL_BITS = 10,
    FLOAT_FRACTION_BITS = 23,
    FLOAT_BIAS = 127,
    DOUBLE_FRACTION_BITS = 52,
    DOUBLE_BIAS = 1023,
};

/* Keeps the division by a normal's length finite. */
static const float least_normal = 1e-30F;

/* What a coordinate has beyond the float nearest to it, in two's complement. */
static uint32_t low_bits(double coordinate, float high)
{
    const int32_t half = 1 << (LOW_BITS - 1);
    uint32_t high_bits;
    double steps_per_unit;

    memcpy(&high_bits, &high, sizeof high_bits);

    int32_t exponent = (int32_t)(high_bits >> FLOAT_FRACTION_BITS & 0xFF) - FLOAT_BIAS;
    int32_t step_exponent = exponent - FLOAT_FRACTION_BITS - LOW_BITS;
    uint64_t power_bits = (uint64_t)(DOUBLE_BIAS - step_exponent) << DOUBLE_FRACTION_BITS;

    memcpy(&steps_per_unit, &power_bits, sizeof steps_per_unit);

    /* The rest is at most half of a last place, unless the float is too small to have one. */
    double raised = (coordinate - high) * steps_per_unit + half + 0.5;

    return (uint32_t)((int32_t)greater(lesser(raised, 2 * half - 1), 0) ^ half);
}

/* Onto an octahedron, whose lower half is folded out (Cigolle et al. 2014). Zero gives +Z.
   It has no branch, since a cave's normals would defeat any prediction. */
static uint32_t pack_normal(vec3f normal)
{
    const int32_t largest = (1 << (NORMAL_BITS - 1)) - 1, mask = (1 << NORMAL_BITS) - 1;
    float x = fabsf(normal.x), y = fabsf(normal.y),
          factor = (float)largest / (x + y + fabsf(normal.z) + least_normal);
    int32_t across = (int32_t)(x * factor + 0.5F), up = (int32_t)(y * factor + 0.5F);
    int32_t fold = (largest - across - up) & -(normal.z < 0);
    int32_t x_sign = -(normal.x < 0), y_sign = -(normal.y < 0);

    across = ((across + fold) ^ x_sign) - x_sign;
    up = ((up + fold) ^ y_sign) - y_sign;
    return (uint32_t)((across & mask) | (up & mask) << NORMAL_BITS);
}

/* As in normals.glsl. */
static vec3 unpack_normal(uint32_t bits)
{
    const int32_t half = 1 << (NORMAL_BITS - 1), mask = (1 << NORMAL_BITS) - 1;
    int32_t x = (((int32_t)bits & mask) ^ half) - half,
            y = (((int32_t)bits >> NORMAL_BITS & mask) ^ half) - half;
    int32_t z = half - 1 - abs(x) - abs(y), fold = z < 0 ? -z : 0;

    return unit((vec3){x < 0 ? x + fold : x - fold, y < 0 ? y + fold : y - fold, z});
}

/* As in tangent.glsl. */
uint8_t pack_tangent(vec3f normal, vec3 along_u)
{
    vec3 n = unpack_normal(pack_normal(normal));
    double side = n.z >= 0 ? 1 : -1, lean_x = n.x / (side + n.z), lean_y = n.y / (side + n.z);
    vec3 first = {1 - side * lean_x * n.x, -side * lean_x * n.y, -side * n.x};
    vec3 second = {-lean_y * n.x, side - lean_y * n.y, -n.y};

    return (uint8_t)lround(256 * turns_of(dot(along_u, first), dot(along_u, second)));
}

double wrap_texture_coordinate(double coordinate)
{
    return coordinate - TEXTURE_PERIOD * floor(coordinate / TEXTURE_PERIOD + 0.5);
}

static void pack_position(vec3 position, uint32_t flags, packed_vertex *restrict packed)
{
    vec3f high = narrow(position);
    uint32_t low = 0;

    /* Near the origin, floats hold every vertex. */
    if (high.x != position.x || high.y != position.y || high.z != position.z)
        low = low_bits(position.x, high.x) | low_bits(position.y, high.y) << LOW_BITS |
              low_bits(position.z, high.z) << 2 * LOW_BITS;

    packed->high[0] = high.x;
    packed->high[1] = high.y;
    packed->high[2] = high.z;
    packed->low = low | flags;
}

static void pack_color(const uint8_t color[4], vertex_copy copy, packed_vertex *restrict packed)
{
    if (copy.handedness == NO_TANGENT) {
        memcpy(packed->color, color, sizeof packed->color);
        return;
    }

    for (int channel = 0; channel < 4; channel++)
        packed->color[channel] = (uint8_t)((color[channel] & ~3) | (copy.tangent >> 2 * channel & 3));
}

static void pack_vertex(const vertex_source *source, scree_vec2 origin_uv, vertex_copy copy,
                        packed_vertex *restrict packed)
{
    static const uint8_t white[4] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    static const uint32_t flags_of[] = {
        [PLAIN_UVS] = VERTEX_HAS_TANGENT, [MIRRORED_UVS] = VERTEX_HAS_TANGENT | VERTEX_IS_MIRRORED};
    const scree_mesh *mesh = source->mesh;
    vec3 position = widen(((const vec3f *)mesh->positions)[copy.source]);
    uint32_t normal = mesh->normals ? pack_normal(((const vec3f *)mesh->normals)[copy.source]) : 0;

    pack_position(plus(source->origin, position), flags_of[copy.handedness], packed);

    if (source->shares) {
        memcpy(packed->weights, source->shares[copy.source].of, sizeof packed->weights);
    } else if (source->flat_uv_scale != 0) {
        packed->uv[0] = (float)(origin_uv.x + position.x * source->flat_uv_scale);
        packed->uv[1] = (float)(origin_uv.y + position.y * source->flat_uv_scale);
    } else {
        memcpy(packed->uv, mesh->uvs + 2 * (size_t)copy.source, sizeof packed->uv);
    }

    pack_color(mesh->colors ? mesh->colors + 4 * (size_t)copy.source : white, copy, packed);
    packed->normal_and_material = normal | (uint32_t)copy.material << 2 * NORMAL_BITS;
}

void pack_vertices(const vertex_source *source, const vertex_copy *copies, uint32_t count,
                   packed_vertex *restrict packed)
{
    /* Wrapped about a vertex, since the origin may be far from them all. */
    vec3 first = scaled(widen(*(const vec3f *)source->mesh->positions), source->flat_uv_scale);
    vec3 first_uv = plus(scaled(source->origin, source->flat_uv_scale), first);
    scree_vec2 origin_uv = {wrap_texture_coordinate(first_uv.x) - first.x,
                            wrap_texture_coordinate(first_uv.y) - first.y};

    for (uint32_t i = 0; i < count; i++)
        pack_vertex(source, origin_uv, copies[i], &packed[i]);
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
