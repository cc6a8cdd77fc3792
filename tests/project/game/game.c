/* A game whose own functions are named like scree's internals. It must link, and scree must not call them. */

#include <scree/scree.h>

static int calls_to_the_game;

#ifdef WITH_CLASHING_NAMES
void arena_rewind(void)
{
    calls_to_the_game++;
}

void heap_free(void)
{
    calls_to_the_game++;
}
#endif

int main(void)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_world *map = scree_map_create(context, NULL, &error);

    scree_map_scatter(map, &(scree_scatter_desc){.circles = 10}, &error);
    scree_world_update(map, &error);

    scree_world_destroy(map);
    scree_context_destroy(context);
    return error.code == SCREE_OK && calls_to_the_game == 0 ? 0 : 1;
}
