/* Sharing a world: a host tells its guests each update's edits and its hash, and never a mesh. A guest that
   comes late, or has gone astray, gets a save. A message here is a call; yours must arrive surely and in
   order. */

#include <scree/scree.h>

#include <stdio.h>
#include <stdlib.h>

/* One update. Its edits go unrounded, and stay together: in a map their grouping counts. */
typedef struct turn {
    scree_edit edits[2];
    uint32_t edit_count;
    uint64_t hash; /* of the host's world afterwards */
} turn;

/* Both ends do the same. */
static uint64_t play(scree_world *world, const turn *told, scree_error *error)
{
    for (uint32_t i = 0; i < told->edit_count; i++)
        scree_world_edit(world, &told->edits[i], error);

    scree_world_update(world, error);
    return scree_world_hash(world, error);
}

/* A level or a terrain differs only in the function that loads it. */
static scree_world *fetch(scree_context *context, const scree_world *host, scree_error *error)
{
    size_t size = scree_world_save(host, NULL, 0, error);
    void *save = malloc(size);

    scree_world_save(host, save, size, error);
    printf("the guest loads a save of %zu bytes\n", size);

    scree_world *copy = scree_map_load(context, save, size, error);

    free(save);
    return copy;
}

/* What the host's game has decided. */
static turn decide(int number)
{
    scree_edit crater = {.op = SCREE_SUBTRACT, .at = {9.3 * number, 38, 0}, .radius = 7};
    scree_edit tunnel = {
        .op = SCREE_SUBTRACT, .shape = SCREE_CAPSULE, .at = crater.at, .to = {50, 10, 0}, .radius = 1};

    return (turn){.edits = {crater, tunnel}, .edit_count = 2};
}

int main(void)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_world *host = scree_map_create(context, NULL, &error), *guest = NULL;

    scree_world_edit(host, &(scree_edit){.op = SCREE_ADD, .shape = SCREE_RECT, .to = {100, 40, 0}}, &error);
    scree_world_update(host, &error);

    for (int number = 1; number <= 8; number++) {
        turn told = decide(number);

        if (number == 3) /* the guest comes late */
            guest = fetch(context, host, &error);

        if (number == 6) /* and has a bug, which digs where the host does not */
            scree_world_edit(guest, &(scree_edit){.op = SCREE_SUBTRACT, .at = {90, 5, 0}, .radius = 2},
                             &error);

        told.hash = play(host, &told, &error);

        if (!guest)
            continue;

        bool agrees = play(guest, &told, &error) == told.hash;

        printf("turn %d: the hashes %s\n", number, agrees ? "agree" : "differ");

        if (!agrees) {
            scree_world_destroy(guest);
            guest = fetch(context, host, &error);
        }
    }

    /* The error keeps the first failure, so one check covers every call above. */
    if (error.code != SCREE_OK)
        puts(error.message);

    scree_world_destroy(guest);
    scree_world_destroy(host);
    scree_context_destroy(context);
    return error.code;
}
