/* Your own allocator: all of scree's memory goes through it, and when it refuses, nothing is lost. */

#include <scree/scree.h>

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* Several threads may call at once. To cap memory and no more, set the context's `memory_limit` instead. */
typedef struct budget {
    atomic_size_t used;
    size_t limit;
} budget;

static void *allocate(void *user, size_t size)
{
    budget *bytes = user;
    void *memory = atomic_fetch_add(&bytes->used, size) + size <= bytes->limit ? malloc(size) : NULL;

    if (!memory)
        atomic_fetch_sub(&bytes->used, size);

    return memory;
}

static void release(void *user, void *memory, size_t size)
{
    budget *bytes = user;

    atomic_fetch_sub(&bytes->used, size);
    free(memory);
}

int main(void)
{
    budget bytes = {.limit = SIZE_MAX};
    scree_context_desc desc = {.allocate = allocate, .release = release, .user = &bytes};
    scree_error error = {0}, refusal = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, &error);
    scree_world *map = scree_map_create(context, NULL, &error);
    scree_world_info info = {0};

    scree_map_scatter(map, NULL, &error);

    /* The update fails, and its edits stay queued. */
    bytes.limit = bytes.used + 10000;

    if (scree_world_update(map, &refusal) == SCREE_OUT_OF_MEMORY)
        printf("refused: %s\n", refusal.message);

    bytes.limit = SIZE_MAX;
    scree_world_update(map, &error);
    scree_world_get_info(map, &info, &error);

    if (error.code == SCREE_OK)
        printf("with more room: %u triangles in %zu KB\n", (unsigned)info.triangle_count, bytes.used / 1024);
    else
        puts(error.message);

    scree_world_destroy(map);
    scree_context_destroy(context);
    printf("%zu bytes are left\n", (size_t)bytes.used);
    return error.code;
}
