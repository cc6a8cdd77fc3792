/* libscree-gpu: compute shaders for terrain and fracture, on Vulkan 1.3. Make a GPU and attach it to a
   context. Nothing else in the program changes, and the results are those of the CPU.

   What the GPU cannot do, because it was lost or is out of memory, the CPU does instead. No call fails for
   that, and scree_gpu_get_info says why it happened. Any thread may use a GPU, and many at once. */

#ifndef SCREE_GPU_H
#define SCREE_GPU_H

#include "context.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_gpu scree_gpu;

#define SCREE_GPU_NAME_SIZE 256

/* Types of device. */
enum {
    SCREE_GPU_OTHER = 0,
    SCREE_GPU_DISCRETE = 1,
    SCREE_GPU_INTEGRATED = 2,
    SCREE_GPU_SOFTWARE = 3, /* a driver that runs shaders on the CPU, slowly */
};

/* Kernels that a GPU can run, and what each counts as an item. */
enum {
    SCREE_KERNEL_FIELD = 0,          /* chunks of a terrain whose field is sampled */
    SCREE_KERNEL_MARCHING_CUBES = 1, /* chunks that are meshed */
    SCREE_KERNEL_LABELS = 2,         /* vertices of a solid that are given their cell */
    SCREE_KERNEL_CLIPS = 3,          /* polygons that cells have of the triangles that a border crosses */
    SCREE_KERNEL_TRIANGLE_PAIRS = 4, /* pairs that are tested for a collision, by the apps' physics */
    SCREE_KERNEL_COUNT = 5,          /* rises when a release adds a kernel */
};

/* Values of `min_job_size`. */
#define SCREE_GPU_DEFAULT_JOB_SIZE 131072
#define SCREE_GPU_EVERY_JOB 1

/* Never grows. */
typedef struct scree_gpu_device {
    char name[SCREE_GPU_NAME_SIZE];
    int32_t type; /* SCREE_GPU_DISCRETE and the like */
    uint32_t number;
} scree_gpu_device;

typedef struct scree_gpu_desc {
    /* One from scree_gpu_list_devices. NULL for the best, or for the one whose number or name SCREE_GPU in
       the environment gives. */
    const scree_gpu_device *device;

    /* Smaller jobs stay on the CPU, where they cost less than the way to the GPU and back. A job's size is a
       terrain's samples, a solid's triangles, or pairs of triangles. 0 for SCREE_GPU_DEFAULT_JOB_SIZE. */
    uint64_t min_job_size;

    uint64_t memory_limit; /* bytes of buffers; 0 for none */
    bool validate;         /* turns on Vulkan's validation layer, which must be installed */
} scree_gpu_desc;

typedef struct scree_gpu_info {
    char name[SCREE_GPU_NAME_SIZE];
    int32_t type;
    bool has_compute_queue; /* one apart from the queue that draws */
    bool is_lost;           /* all work stays on the CPU from then on */

    uint64_t bytes; /* of buffers now, with those that are kept for reuse */
    uint64_t peak_bytes;
    uint64_t submissions;

    /* Jobs that the GPU failed at and the CPU did instead, and why the last one did. */
    uint64_t fallbacks;
    char fallback_cause[SCREE_MESSAGE_SIZE];

    uint32_t validation_messages;
    char first_validation_message[SCREE_MESSAGE_SIZE];
} scree_gpu_info;

/* Sums since the GPU was made. */
typedef struct scree_kernel_info {
    const char *name;    /* static, such as "marching-cubes" */
    double milliseconds; /* on the GPU, from timestamp queries; 0 if the queue has none */
    uint64_t submissions;
    uint64_t repeats; /* of a job whose output buffer proved too small */
    uint64_t gpu_items;
    uint64_t cpu_items; /* of small jobs, of fallbacks, and those that floats could not decide */
} scree_kernel_info;

/* Writes up to `capacity` usable devices, and returns how many there are. None is an error, which says what
   to install. */
SCREE_API uint32_t scree_gpu_list_devices(scree_context *context, scree_gpu_device *devices,
                                          uint32_t capacity, scree_error *error);

/* Opens a device and starts a thread for it. The context gives the host's memory, and is not yet attached.
   SCREE_UNSUPPORTED without a driver. `desc` may be NULL. */
SCREE_API scree_gpu *scree_gpu_create(scree_context *context, const scree_gpu_desc *desc, scree_error *error);

/* A context keeps its GPU alive. */
SCREE_API void scree_gpu_destroy(scree_gpu *gpu);

/* From now on all that was or will be made from the context uses the GPU. A GPU serves any number of
   contexts. A context keeps its one for life, and a second is SCREE_BAD_STATE.
   No other thread may be using the context. */
SCREE_API scree_status scree_gpu_attach(scree_gpu *gpu, scree_context *context, scree_error *error);

SCREE_API scree_status scree_gpu_get_info(scree_gpu *gpu, scree_gpu_info *info, scree_error *error);

/* `kernel` is a SCREE_KERNEL_*. */
SCREE_API scree_status scree_gpu_get_kernel_info(scree_gpu *gpu, int32_t kernel, scree_kernel_info *info,
                                                 scree_error *error);

SCREE_END_DECLARATIONS

#endif
