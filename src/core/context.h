/* The inside of a context. */

#ifndef CORE_CONTEXT_H
#define CORE_CONTEXT_H

#include "core/accelerator.h"
#include "core/atomic.h"
#include "core/pool.h"

struct scree_context {
    shared_count references; /* the user's, and one for each object that may need the threads */
    heap *memory;
    pool *workers; /* NULL with one thread */
    uint32_t thread_count;
    int32_t simd;
    accelerator accelerator;
};

/* Undone by scree_context_destroy. */
static inline scree_context *context_retain(scree_context *context)
{
    shared_add(&context->references, 1);
    return context;
}

#endif
