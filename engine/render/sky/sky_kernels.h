/* The compute shaders that make a sky and its light. Each runs once for a sky, in the open submission, and so
   before the next frame's passes. */

#ifndef RENDER_SKY_SKY_KERNELS_H
#define RENDER_SKY_SKY_KERNELS_H

#include "render/frame/frame.h"

#define SKY_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT

typedef enum sky_kernel {
    KERNEL_PANORAMA,   /* a cube from a panorama */
    KERNEL_GALAXY,     /* a cube from nothing */
    KERNEL_PLANET,     /* a flat picture from nothing */
    KERNEL_STARLIGHT,  /* a cube to be lit by, from the galaxy's */
    KERNEL_PREFILTER,  /* a cube with a level for each roughness, from one with all its levels */
    KERNEL_IRRADIANCE, /* a buffer, from the same */
    KERNEL_BRDF_TABLE,
    SKY_KERNEL_COUNT,
} sky_kernel;

/* Those that write an image, and the one that writes a buffer. */
typedef struct kernel_layout {
    gpu_set_layout set;
    VkPipelineLayout handle;
} kernel_layout;

/* Zeroed is ready: a pipeline is made when it is first needed. */
typedef struct sky_kernels {
    kernel_layout to_image, to_buffer;
    VkPipeline pipelines[SKY_KERNEL_COUNT];
} sky_kernels;

/* What a kernel is told beside its place. Its shader says what it makes of them. */
typedef struct kernel_settings {
    vec3f vectors[3];
    uint32_t seed;
} kernel_settings;

typedef struct kernel_run {
    sky_kernel kernel;
    const gpu_image *source; /* one that the kernel does not read must still be given */
    kernel_settings settings;
    bool shrinks; /* it writes the first level only, and each other is made from the one above */
} kernel_run;

void sky_kernels_destroy(gpu_device *device, sky_kernels *kernels);

/* These fill what is new, and leave it ready for any shader to read. */
scree_status sky_fill_image(render_frame *frame, sky_kernels *kernels, const kernel_run *run,
                            const gpu_image *target, scree_error *error);
scree_status sky_fill_buffer(render_frame *frame, sky_kernels *kernels, const kernel_run *run,
                             const gpu_buffer *target, scree_error *error);

#endif
