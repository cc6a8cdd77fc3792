/* A first use of the GPU: two calls attach it, and the terrain is then made as it always is. */

#include <scree/gpu.h>
#include <scree/scree.h>

#include <inttypes.h>
#include <stdio.h>

static void print_statistics(scree_gpu *gpu, scree_error *error)
{
    scree_gpu_info info;
    scree_kernel_info kernel;

    if (scree_gpu_get_info(gpu, &info, error) != SCREE_OK)
        return;

    printf("device: %s\n", info.name);

    for (int32_t i = 0; i < SCREE_KERNEL_COUNT; i++)
        if (scree_gpu_get_kernel_info(gpu, i, &kernel, error) == SCREE_OK && kernel.submissions > 0)
            printf("%s: %" PRIu64 " on the GPU in %.1f ms, %" PRIu64 " on the CPU\n", kernel.name,
                   kernel.gpu_items, kernel.milliseconds, kernel.cpu_items);

    if (info.fallbacks > 0)
        printf("the CPU had to step in: %s\n", info.fallback_cause);
}

int main(void)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_gpu *gpu = scree_gpu_create(context, NULL, &error);

    scree_gpu_attach(gpu, context, &error);

    scree_world *terrain = scree_terrain_create(context, &(scree_terrain_desc){.seed = 7}, &error);

    scree_terrain_set_viewer(terrain, 0, &(scree_viewer){.radius = 60}, &error);
    scree_world_update(terrain, &error);
    print_statistics(gpu, &error);

    if (error.code != SCREE_OK)
        puts(error.message);

    scree_world_destroy(terrain);
    scree_gpu_destroy(gpu);
    scree_context_destroy(context);
    return error.code;
}
