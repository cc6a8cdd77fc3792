/* Needs libscree-io, and libscree through it. It reads the file that it is given. */

#include <scree/io.h>

#include <stdio.h>

int main(int count, char **arguments)
{
    scree_error error = {0};
    scree_world_info info = {0};
    scree_source source = {.path = arguments[count - 1]};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_world *map = scree_map_read(context, &source, NULL, NULL, &error);

    scree_world_get_info(map, &info, &error);
    printf("area %g%s\n", info.amount, error.message);

    scree_world_destroy(map);
    scree_context_destroy(context);
    return error.code;
}
