/* A map in Chipmunk2D: each chunk is a static body, and each island that comes loose a dynamic one.
   A bridge is cut at both ends, and its deck falls to the ground. */

#include "chipmunk_bodies.h"

#include <stdio.h>

#define MAX_CHUNKS 256

static scree_error error;
static cpSpace *space;
static cpBody *chunks[MAX_CHUNKS], *island;

/* Updates the map, and tells Chipmunk what changed. */
static void update(scree_world *map, scree_feed *feed)
{
    scree_world_update(map, &error);

    for (scree_change change; scree_feed_next(feed, &change);) {
        cpBody **body = &chunks[(uint32_t)change.chunk]; /* a small index; a game would grow its array */

        remove_body(body);

        if (change.kind != SCREE_CHUNK_REMOVED) {
            scree_collider *collider = scree_collider_create(map, change.chunk, &error);

            *body = add_body(space, cpBodyNewStatic(), (scree_vec3){0}, collider, &error);
            scree_collider_destroy(collider);
        }
    }

    for (scree_edit_result result; scree_world_next_result(map, &result);) {
        for (uint32_t i = 0; i < result.piece_count; i++) {
            scree_piece_data piece = {0};

            scree_piece_get_data(result.pieces[i], &piece, &error);
            island = cpBodyNew(piece.volume, piece.inertia[8]); /* at a density of 1 */
            add_body(space, island, piece.center, piece.collider, &error);
            printf("an island of area %.1f comes loose at y = %.1f\n", piece.volume, piece.center.y);
        }
    }
}

int main(void)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_world *map = scree_map_create(context, NULL, &error);
    scree_feed *feed = scree_feed_create_collision(map, &error);

    space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -9.81));
    cpSpaceSetCollisionSlop(space, 0.005); /* the default suits pixels, not metres */

    /* Physics is told only of the regions where things move. Whatever reaches an anchor stays up. */
    scree_feed_set_region(feed, 0, &(scree_box){{-50, -50, 0}, {100, 100, 0}}, &error);
    scree_world_set_anchor(map, 0, &(scree_box){{0, 0, 0}, {40, 1, 0}}, &error);

    const scree_edit edits[] = {
        {.op = SCREE_ADD, .shape = SCREE_RECT, .to = {40, 11, 0}},
        {.op = SCREE_SUBTRACT, .shape = SCREE_RECT, .at = {4, 2, 0}, .to = {36, 10, 0}},
        {.op = SCREE_SUBTRACT, .shape = SCREE_RECT, .at = {7, 9, 0}, .to = {8, 12, 0}, .detach = true},
        {.op = SCREE_SUBTRACT, .shape = SCREE_RECT, .at = {32, 9, 0}, .to = {33, 12, 0}, .detach = true},
    };

    for (int frame = 0; frame < 300; frame++) {
        if (frame < 4)
            scree_world_edit(map, &edits[frame], &error);

        update(map, feed);
        cpSpaceStep(space, 1.0 / 60);
    }

    if (error.code == SCREE_OK)
        printf("it comes to rest at y = %.1f\n", cpBodyGetPosition(island).y);
    else
        puts(error.message);

    for (int i = 0; i < MAX_CHUNKS; i++)
        remove_body(&chunks[i]);

    remove_body(&island);
    cpSpaceFree(space);
    scree_world_destroy(map);
    scree_context_destroy(context);
    return error.code;
}
