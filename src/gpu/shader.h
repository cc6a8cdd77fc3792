/* SPIR-V that the build has embedded. The file sky.frag becomes `extern const gpu_shader sky_frag;`. */

#ifndef GPU_SHADER_H
#define GPU_SHADER_H

#include <stddef.h>
#include <stdint.h>

typedef struct gpu_shader {
    const uint32_t *words;
    size_t size; /* in bytes */
} gpu_shader;

#endif
