/* Needs libscree alone. */

#include <scree/scree.h>

#include <stdio.h>

int main(void)
{
    scree_error error = {0};
    scree_world_info info = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_world *map = scree_map_create(context, NULL, &error);

    scree_world_edit(map, &(scree_edit){.op = SCREE_ADD, .shape = SCREE_RECT, .to = {3, 2, 0}}, &error);
    scree_world_update(map, &error);
    scree_world_get_info(map, &info, &error);
    printf("area %g%s\n", info.amount, error.message);

    scree_world_destroy(map);
    scree_context_destroy(context);
    return error.code;
}
