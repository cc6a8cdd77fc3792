/* The context: the allocator, the memory limit and the threads that everything else uses.
   The library has no global state, and never prints, aborts or exits.

   Any thread may use a context, and many at once. An object works with the context that it, or what it came
   from, was made with. Meshes and pieces have none, so a call that makes something of them takes one. */

#ifndef SCREE_CONTEXT_H
#define SCREE_CONTEXT_H

#include "base.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_context scree_context;

#define SCREE_MAX_THREADS 256

/* Instruction sets. All give the same bits. */
enum {
    SCREE_SIMD_AUTO = 0, /* the best that the processor has */
    SCREE_SIMD_SCALAR = 1,
    SCREE_SIMD_AVX2 = 2,
    SCREE_SIMD_AVX512 = 3,
    SCREE_SIMD_NEON = 4,
    SCREE_SIMD_WASM = 5, /* a WebAssembly module that has this has no other, not even the scalar code */
};

typedef struct scree_context_desc {
    /* Threads that share an update, the caller's included; 0 for one on each core.
       They start when work is first large enough to share, and 1 never starts any. */
    uint32_t threads;
    int32_t simd;          /* SCREE_SIMD_*; SCREE_UNSUPPORTED if the processor lacks it */
    uint64_t memory_limit; /* bytes; 0 for none */

    /* Both or neither; malloc and free by default. Any thread may call them, several at once.
       `allocate` returns memory aligned as malloc's is, or NULL. */
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} scree_context_desc;

typedef struct scree_context_info {
    uint32_t threads;
    int32_t simd;   /* the one in use, never SCREE_SIMD_AUTO */
    uint64_t bytes; /* held from the allocator now, with the blocks that are kept for reuse */
    uint64_t peak_bytes;
    uint64_t allocator_calls; /* to allocate and to release, so far */
} scree_context_info;

/* `api_version` is SCREE_API_VERSION, or this is SCREE_VERSION_MISMATCH. `desc` may be NULL. */
SCREE_API scree_context *scree_context_create(uint32_t api_version, const scree_context_desc *desc,
                                              scree_error *error);

/* What was made from a context keeps it alive, and may go on calling its allocator. */
SCREE_API void scree_context_destroy(scree_context *context);

SCREE_API scree_status scree_context_get_info(const scree_context *context, scree_context_info *info,
                                              scree_error *error);

/* Checks a save's header and checksum, and returns its SCREE_KIND_*. */
SCREE_API int32_t scree_save_get_kind(const void *save, size_t size, scree_error *error);

SCREE_END_DECLARATIONS

#endif
