/* The core's public functions: those of a context, and telling saves apart. */

#include "core/context.h"

#include "core/error.h"
#include "core/save.h"
#include "core/simd.h"

static scree_status check_desc(uint32_t api_version, const scree_context_desc *desc, scree_error *error)
{
    if (api_version != SCREE_API_VERSION)
        return FAIL(error, SCREE_VERSION_MISMATCH,
                    "the program was built for API version %u, but this library has version %d", api_version,
                    SCREE_API_VERSION);

    if (desc->threads > SCREE_MAX_THREADS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u threads are more than the limit of %d", desc->threads,
                    SCREE_MAX_THREADS);

    if (!desc->allocate != !desc->release)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "an allocator needs both `allocate` and `release`");

    if (desc->simd < SCREE_SIMD_AUTO || desc->simd > SCREE_SIMD_WASM)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%d is not an instruction set", desc->simd);

    if (desc->simd == SCREE_SIMD_SCALAR && !simd_is_available(desc->simd))
        return FAIL(error, SCREE_UNSUPPORTED, "this build has no scalar kernels");

    if (desc->simd != SCREE_SIMD_AUTO && !simd_is_available(desc->simd))
        return FAIL(error, SCREE_UNSUPPORTED, "this processor does not have %s", simd_name(desc->simd));

    return SCREE_OK;
}

static scree_context *create_on_heap(heap *memory, const scree_context_desc *desc)
{
    scree_context *context = HEAP_NEW(memory, scree_context);
    if (!context)
        return NULL;

    uint32_t threads = desc->threads ? desc->threads : thread_core_count();

    shared_store(&context->references, 1);
    context->memory = memory;
    context->thread_count = threads < SCREE_MAX_THREADS ? threads : SCREE_MAX_THREADS;
    context->simd = desc->simd == SCREE_SIMD_AUTO ? simd_best() : desc->simd;

    if (threads > 1)
        context->workers = pool_create(memory, context->thread_count);

    if (threads > 1 && !context->workers) {
        heap_free(context);
        return NULL;
    }

    return context;
}

scree_context *scree_context_create(uint32_t api_version, const scree_context_desc *desc, scree_error *error)
{
    const scree_context_desc defaults = {0};

    if (!desc)
        desc = &defaults;

    if (check_desc(api_version, desc, error) != SCREE_OK)
        return NULL;

    heap *memory = heap_open(desc);
    scree_context *context = memory ? create_on_heap(memory, desc) : NULL;

    if (memory && !context)
        heap_close(memory);

    if (!context)
        error_explain(error, SCREE_OUT_OF_MEMORY);

    return context;
}

void scree_context_destroy(scree_context *context)
{
    if (!context || !shared_drop(&context->references))
        return;

    heap *memory = context->memory;

    if (context->accelerator.gpu)
        context->accelerator.release(context->accelerator.gpu);

    pool_destroy(context->workers);
    heap_free(context);
    heap_close(memory);
}

scree_status scree_context_get_info(const scree_context *context, scree_context_info *info,
                                    scree_error *error)
{
    TRY(REQUIRE(error, context));
    TRY(REQUIRE(error, info));

    *info = (scree_context_info){.threads = context->thread_count, .simd = context->simd};
    heap_get_usage(context->memory, info);
    return SCREE_OK;
}

int32_t scree_save_get_kind(const void *save, size_t size, scree_error *error)
{
    save_reader reader;

    if (REQUIRE(error, save) != SCREE_OK || load_begin(save, size, &reader, error) != SCREE_OK)
        return 0;

    if (reader.kind < SCREE_KIND_MAP || reader.kind > SCREE_KIND_STRUCTURE) {
        error_record(error, SCREE_VERSION_MISMATCH, NO_ELEMENT,
                     "the save is of kind %u, which this library lacks", reader.kind);
        return 0;
    }

    return (int32_t)reader.kind;
}
