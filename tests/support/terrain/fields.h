/* Sampling fields directly. For tests that link scree_internal. */

#ifndef SUPPORT_TERRAIN_FIELDS_H
#define SUPPORT_TERRAIN_FIELDS_H

#include "core/random.h"
#include "support/test.h"
#include "terrain/field/field.h"

/* A field, with the memory that it and its blocks come from. */
typedef struct test_field {
    field *source;
    arena scratch;
} test_field;

/* `simd` may be SCREE_SIMD_AUTO. */
test_field open_field(const scree_terrain_desc *desc, int32_t simd);
void close_field(test_field *opened);

/* It lasts until the arena is reset. */
sample_block filled_block(test_field *opened, const int32_t origin[3], const uint32_t size[3],
                          uint32_t level);

/* At level 0, in cells. */
double distance_at(test_field *opened, int32_t x, int32_t y, int32_t z);

/* Of the values and the materials. */
uint64_t hash_block(const sample_block *block);

/* A field of each kind and with each option, and a place near its surface. */
typedef struct field_example {
    const char *name;
    scree_terrain_desc desc;
    int32_t center[3];
    uint32_t spread; /* how far around that there is something to see */
} field_example;

const field_example *field_examples(size_t *count);

/* A multiple of the level's step, at which a block of this size is somewhere around the example's center. */
void random_origin(const field_example *example, const uint32_t size[3], uint32_t level,
                   random_stream *random, int32_t origin[3]);

#endif
