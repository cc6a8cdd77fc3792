/* Reporting errors to the caller, and passing a status up the stack. */

#ifndef CORE_ERROR_H
#define CORE_ERROR_H

#include "core/compiler.h"

#include <scree/base.h>

#define NO_ELEMENT (-1)

/* Returns from the calling function if `call` fails. */
#define TRY(call)                    \
    do {                             \
        scree_status tried = (call); \
        if (tried != SCREE_OK)       \
            return tried;            \
    } while (0)

/* Returns from the calling function if an allocation gave NULL. */
#define TRY_MEMORY(pointer)             \
    do {                                \
        if ((pointer) == NULL)          \
            return SCREE_OUT_OF_MEMORY; \
    } while (0)

/* Records an error, unless `error` is NULL or already holds one. */
void error_record(scree_error *error, scree_status code, int64_t element, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Record an error and give its code, as in `return FAIL(error, SCREE_BAD_DATA, "...")`. */
#define FAIL_AT(error, code, element, ...) (error_record(error, code, element, __VA_ARGS__), (code))
#define FAIL(error, code, ...) FAIL_AT(error, code, NO_ELEMENT, __VA_ARGS__)

/* Code below the public functions fails only for want of memory, and returns that as a bare status.
   This gives it words on the way out, and passes any other status through. */
static inline scree_status error_explain(scree_error *error, scree_status status)
{
    if (status == SCREE_OUT_OF_MEMORY)
        error_record(error, status, NO_ELEMENT, "out of memory, or over the context's memory limit");

    return status;
}

static inline scree_status error_require(scree_error *error, const void *pointer, const char *name)
{
    return pointer ? SCREE_OK : FAIL(error, SCREE_INVALID_ARGUMENT, "the argument `%s` is NULL", name);
}

/* SCREE_OK, or an error that names the argument if it is NULL. */
#define REQUIRE(error, pointer) error_require(error, pointer, #pointer)

#endif
