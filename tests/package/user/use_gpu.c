/* Needs libscree-gpu, and libscree through it. */

#include <scree/gpu.h>

#include <stdio.h>

int main(void)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_gpu *gpu = scree_gpu_create(context, NULL, &error);

    puts(scree_gpu_attach(gpu, context, &error) == SCREE_OK ? "attached" : error.message);

    scree_gpu_destroy(gpu);
    scree_context_destroy(context);
    return error.code;
}
