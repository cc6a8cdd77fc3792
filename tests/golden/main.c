/* print_golden_hashes scalar|avx2|avx512|neon THREADS

   Prints what hashes.txt holds, with any compiler, processor, instruction set and number of threads. */

#include "golden/scenes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_USAGE = 2,
    EXIT_SKIPPED = 77, /* the processor lacks the instruction set */
};

static int32_t instruction_set_named(const char *name)
{
    static const char *const names[] = {[SCREE_SIMD_SCALAR] = "scalar",
                                        [SCREE_SIMD_AVX2] = "avx2",
                                        [SCREE_SIMD_AVX512] = "avx512",
                                        [SCREE_SIMD_NEON] = "neon"};

    for (int32_t simd = 0; simd < (int32_t)COUNT_OF(names); simd++)
        if (names[simd] && strcmp(name, names[simd]) == 0)
            return simd;

    return SCREE_SIMD_AUTO;
}

int main(int count, char **arguments)
{
    if (count != 3 || instruction_set_named(arguments[1]) == SCREE_SIMD_AUTO) {
        (void)fputs("usage: print_golden_hashes scalar|avx2|avx512|neon THREADS\n", stderr);
        return EXIT_USAGE;
    }

    scree_context_desc desc = {.simd = instruction_set_named(arguments[1]),
                               .threads = (uint32_t)strtoul(arguments[2], NULL, 10)};
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, &error);

    if (error.code == SCREE_UNSUPPORTED)
        return EXIT_SKIPPED;

    print_maps(context, &error);
    print_levels(context, &error);
    print_terrains(context, &error);
    print_fractures(context, &error);
    scree_context_destroy(context);

    if (error.code != SCREE_OK)
        (void)fprintf(stderr, "%s\n", error.message);

    return error.code == SCREE_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
