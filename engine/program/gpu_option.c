#include "program/gpu_option.h"

#include "core/error.h"
#include "program/terminal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#ifdef PROGRAM_HAS_GPU

scree_status program_gpu_attach(program_gpu *gpu, scree_context *context, bool validate, scree_error *error)
{
    scree_gpu_desc desc = {.min_job_size = SCREE_GPU_EVERY_JOB, .validate = validate};
    scree_error cause = {0};
    scree_gpu *handle = scree_gpu_create(context, &desc, &cause);

    scree_gpu_attach(handle, context, &cause);
    scree_gpu_destroy(handle);

    if (cause.code != SCREE_OK)
        return FAIL(error, cause.code, "--gpu: %s", cause.message);

    gpu->handle = handle;
    return SCREE_OK;
}

void program_gpu_look(program_gpu *gpu, bool quiet)
{
    scree_gpu_info info;

    if (!gpu->handle || scree_gpu_get_info(gpu->handle, &info, NULL) != SCREE_OK)
        return;

    if (!quiet && strcmp(info.fallback_cause, gpu->info.fallback_cause) != 0)
        say("warning: work fell back from the GPU to the CPU: %s", info.fallback_cause);

    if (info.validation_messages > 0 && gpu->info.validation_messages == 0)
        say("Vulkan validation: %s", info.first_validation_message);

    gpu->info = info;

    for (int32_t kernel = 0; kernel < SCREE_KERNEL_COUNT; kernel++)
        scree_gpu_get_kernel_info(gpu->handle, kernel, &gpu->kernels[kernel], NULL);
}

#else

scree_status program_gpu_attach(program_gpu *gpu, scree_context *context, bool validate, scree_error *error)
{
    (void)gpu;
    (void)context;
    (void)validate;
    return FAIL(error, SCREE_UNSUPPORTED, "--gpu: this program was built with SCREE_BUILD_GPU off");
}

void program_gpu_look(program_gpu *gpu, bool quiet)
{
    (void)gpu;
    (void)quiet;
}

#endif

static bool had_work(const scree_kernel_info *kernel)
{
    return kernel->submissions + kernel->gpu_items + kernel->cpu_items > 0;
}

static void print_json_string(const char *text)
{
    putchar('"');

    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
            printf("\\u%04x", (unsigned)*text);
        else
            putchar(*text);
    }

    putchar('"');
}

void program_gpu_print_json(const program_gpu *gpu)
{
    if (!gpu->handle)
        return;

    printf(", \"device\": ");
    print_json_string(gpu->info.name);
    printf(", \"gpu\": {\"submissions\": %" PRIu64 ", \"fallbacks\": %" PRIu64 ", \"peak_bytes\": %" PRIu64,
           gpu->info.submissions, gpu->info.fallbacks, gpu->info.peak_bytes);

    for (const scree_kernel_info *kernel = gpu->kernels; kernel < gpu->kernels + SCREE_KERNEL_COUNT; kernel++)
        if (had_work(kernel))
            printf(", \"%s\": {\"ms\": %.3f, \"submissions\": %" PRIu64 ", \"gpu_items\": %" PRIu64
                   ", \"cpu_items\": %" PRIu64 "}",
                   kernel->name, kernel->milliseconds, kernel->submissions, kernel->gpu_items,
                   kernel->cpu_items);

    printf("}");
}

void program_gpu_print_summary(const program_gpu *gpu)
{
    if (!gpu->handle)
        return;

    printf("device: %s%s\n", gpu->info.name,
           gpu->info.type == SCREE_GPU_SOFTWARE ? ", a software driver" : "");

    for (const scree_kernel_info *kernel = gpu->kernels; kernel < gpu->kernels + SCREE_KERNEL_COUNT; kernel++)
        if (had_work(kernel))
            printf("  %s: %" PRIu64 " on the GPU in %.1f ms, %" PRIu64 " on the CPU\n", kernel->name,
                   kernel->gpu_items, kernel->milliseconds, kernel->cpu_items);
}
