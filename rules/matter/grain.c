/* Three octaves of gradient noise (Perlin 1985), on lattices that wrap around. */

#include "rules/matter/grain.h"

#include "core/compiler.h"
#include "core/random.h"
#include "core/vector.h"

#include <string.h>

typedef struct octave {
    uint32_t wavelength; /* cells */
    double amplitude;
    uint32_t shift; /* of its lattice, or all octaves would be zero at the same points */
} octave;

static const octave octaves[] = {{16, 1.0, 0}, {8, 0.62, 3}, {4, 0.36, 1}};

static double fade(double share)
{
    return share * share * (3 - 2 * share);
}

/* Adds what one point of the lattice gives to the cells around it. */
static void add_gradient(grain *tile, int32_t wavelength, const uint32_t point[3], vec3 gradient)
{
    double step = 1.0 / wavelength;

    for (int32_t z = 1 - wavelength; z < wavelength; z++) {
        for (int32_t y = 1 - wavelength; y < wavelength; y++) {
            float *row =
                tile->rows[(point[2] + (uint32_t)z) % GRAIN_SIDE][(point[1] + (uint32_t)y) % GRAIN_SIDE];
            double weight = fade(1 - fabs(z * step)) * fade(1 - fabs(y * step));

            for (int32_t x = 1 - wavelength; x < wavelength; x++)
                row[(point[0] + (uint32_t)x) % GRAIN_SIDE] +=
                    (float)(weight * fade(1 - fabs(x * step)) * step * dot(gradient, (vec3){x, y, z}));
        }
    }
}

static void add_octave(grain *tile, const octave *layer, random_stream *random)
{
    uint32_t along = GRAIN_SIDE / layer->wavelength;

    for (uint32_t i = 0; i < along * along * along; i++) {
        uint32_t point[3] = {i % along, i / along % along, i / along / along};
        vec3 gradient;

        for (int axis = 0; axis < 3; axis++)
            point[axis] = point[axis] * layer->wavelength + layer->shift;

        gradient.x = random_between(random, -1, 1);
        gradient.y = random_between(random, -1, 1);
        gradient.z = random_between(random, -1, 1);
        add_gradient(tile, (int32_t)layer->wavelength, point, scaled(unit(gradient), 1.3 * layer->amplitude));
    }
}

void grain_fill(grain *tile)
{
    random_stream random = {1};

    memset(tile, 0, sizeof *tile);

    for (size_t i = 0; i < COUNT_OF(octaves); i++)
        add_octave(tile, &octaves[i], &random);

    for (int z = 0; z < GRAIN_SIDE; z++)
        for (int y = 0; y < GRAIN_SIDE; y++)
            memcpy(tile->rows[z][y] + GRAIN_SIDE, tile->rows[z][y], GRAIN_RUN * sizeof(float));
}
