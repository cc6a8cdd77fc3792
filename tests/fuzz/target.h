/* What the fuzzer can run. A target takes any bytes, and fails as a test does if the product breaks a
 * promise. */

#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include "support/allocator.h"
#include "support/test.h"

#include <scree/io.h>

/* One input, in a block of exactly its size, and a context of its own that must get all of its memory back.
 */
typedef struct trial {
    const uint8_t *bytes;
    size_t size;
    scree_context *context;
    test_allocator *allocator;
} trial;

typedef enum input_form {
    FORM_BYTES,
    FORM_TEXT,
    FORM_SAVE, /* its length and checksum are put right first, so that a mutation reaches the loader */
} input_form;

typedef struct fuzz_target {
    const char *name; /* NULL ends a list */

    /* Returns whether the product took the input, as it must take each seed. */
    bool (*run)(const trial *input);

    /* Calls add_seed. May be NULL, since the files in seeds/NAME/ are seeds too. */
    void (*make_seeds)(scree_context *context);

    input_form form;
} fuzz_target;

extern const fuzz_target save_targets[], file_targets[], model_targets[], image_targets[], sequence_targets[],
    game_targets[], session_targets[];

void add_seed(const void *bytes, size_t size);
void add_seed_of_file(const char *path);

/* Whether a call succeeded, which its error must agree with. The error is zeroed for its next use. */
static inline bool succeeded(bool has_result, scree_error *error)
{
    if (has_result)
        assert_no_error(error);
    else if (error->code == SCREE_OK)
        fail_with("a call failed, and gave no error");
    else
        assert_error(error, error->code);

    return has_result;
}

/* Varies a reader's options, and leaves the input a plain file. */
static inline uint32_t option_of(const trial *input, uint32_t count)
{
    return (uint32_t)(input->size % count);
}

static inline scree_source source_of_trial(const trial *input)
{
    return (scree_source){.data = input->bytes, .size = input->size};
}

#endif
