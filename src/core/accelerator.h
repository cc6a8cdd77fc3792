/* What a context knows of a GPU: tables of functions, which libscree-gpu fills. Each layer declares its own
   table, so none needs Vulkan. Any thread may call them. */

#ifndef CORE_ACCELERATOR_H
#define CORE_ACCELERATOR_H

#include <scree/context.h>

typedef struct scree_gpu scree_gpu;

/* The SCREE_KERNEL_* of scree/gpu.h, which libscree must stand without. */
enum {
    KERNEL_FIELD,
    KERNEL_MARCHING_CUBES,
    KERNEL_LABELS,
    KERNEL_CLIPS,
    KERNEL_TRIANGLE_PAIRS
};

typedef struct accelerator {
    scree_gpu *gpu; /* the first argument of every function; NULL where there is no GPU */

    bool (*takes)(scree_gpu *gpu, uint64_t job_size);
    void (*count)(scree_gpu *gpu, int32_t kernel, uint64_t gpu_items, uint64_t cpu_items);
    void (*release)(scree_gpu *gpu);

    const struct terrain_accelerator *terrain;
    const struct fracture_accelerator *fracture;

    /* Gives `count` pairs their verdicts, as the physics engine's triangle_batch lays them out. The engine
       lies above libscree-gpu, so this has no table there. Returns false if the CPU must do it. */
    bool (*filter_triangles)(scree_gpu *gpu, const float *coordinates, uint32_t count, uint32_t *verdicts);
} accelerator;

/* libscree-gpu does not run in WebAssembly. Saying so lets the compiler leave out the code that feeds it. */
static inline bool accelerator_has_gpu(const accelerator *offer)
{
#if defined(__wasm__)
    (void)offer;
    return false;
#else
    return offer->gpu != NULL;
#endif
}

/* False with no GPU, with a lost one, and for a job that is too small. */
static inline bool accelerator_takes(const accelerator *offer, uint64_t job_size)
{
    return accelerator_has_gpu(offer) && offer->takes(offer->gpu, job_size);
}

/* Adds to a kernel's statistics, if there is a GPU. It takes a lock, so count a batch at once. */
static inline void accelerator_count(const accelerator *offer, int32_t kernel, uint64_t gpu_items,
                                     uint64_t cpu_items)
{
    if (accelerator_has_gpu(offer))
        offer->count(offer->gpu, kernel, gpu_items, cpu_items);
}

#endif
