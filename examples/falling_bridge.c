/* Colliders and loose pieces: what a physics engine is told as a bridge is cut at both ends.
   Where this prints, a game would make or destroy a body. */

#include <scree/scree.h>

#include <stdio.h>

static void build_bridge(scree_world *map, scree_error *error)
{
    static const scree_box parts[] = {
        {{0, 0, 0}, {4, 11, 0}},   /* the left pier */
        {{36, 0, 0}, {40, 11, 0}}, /* the right pier */
        {{0, 10, 0}, {40, 11, 0}}, /* the deck */
    };

    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        scree_world_edit(map, &(scree_edit){.shape = SCREE_RECT, .at = parts[i].min, .to = parts[i].max},
                         error);

    /* Whatever still reaches the ground stays up. */
    scree_world_set_anchor(map, 0, &(scree_box){{0, -1, 0}, {40, 1, 0}}, error);
}

static void cut_deck(scree_world *map, double from, double to, scree_error *error)
{
    scree_edit cut = {.op = SCREE_SUBTRACT, .shape = SCREE_RECT, .at = {from, 9, 0}, .to = {to, 12, 0}};

    cut.detach = true;
    scree_world_edit(map, &cut, error);
}

/* Each chunk is one static body, of chains or of hulls as the engine prefers. */
static void update_static_bodies(scree_world *map, scree_feed *feed, scree_error *error)
{
    for (scree_change change; scree_feed_next(feed, &change);) {
        if (change.kind != SCREE_CHUNK_ADDED)
            printf("  body %u goes\n", (unsigned)change.chunk);

        if (change.kind == SCREE_CHUNK_REMOVED)
            continue;

        scree_collider *collider = scree_collider_create(map, change.chunk, error);
        scree_collider_data shapes;

        if (scree_collider_get_data(collider, &shapes, error) == SCREE_OK)
            printf("  body %u comes, with %u chains or %u hulls\n", (unsigned)change.chunk,
                   shapes.chain_count, shapes.hull_count);

        scree_collider_destroy(collider);
    }
}

/* Each piece is one dynamic body. Retain a piece to keep it past the next update. */
static void add_dynamic_bodies(scree_world *map, scree_error *error)
{
    for (scree_edit_result result; scree_world_next_result(map, &result);) {
        for (uint32_t i = 0; i < result.piece_count; i++) {
            scree_piece_data piece;

            if (scree_piece_get_data(result.pieces[i], &piece, error) == SCREE_OK)
                printf("  a piece falls: %.1f square metres at (%.1f, %.1f), moment %.1f\n", piece.volume,
                       piece.center.x, piece.center.y, piece.inertia[8]);
        }
    }
}

static void step(scree_world *map, scree_feed *feed, const char *event, scree_error *error)
{
    puts(event);
    scree_world_update(map, error);
    update_static_bodies(map, feed, error);
    add_dynamic_bodies(map, error);
}

int main(void)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_world *map = scree_map_create(context, NULL, &error);

    /* Physics is told only of the regions where things move. */
    scree_feed *feed = scree_feed_create_collision(map, &error);
    scree_feed_set_region(feed, 0, &(scree_box){{-50, -50, 0}, {100, 100, 0}}, &error);

    build_bridge(map, &error);
    step(map, feed, "The bridge is built.", &error);

    cut_deck(map, 7, 8, &error);
    step(map, feed, "One end is cut.", &error);

    cut_deck(map, 32, 33, &error);
    step(map, feed, "The other end is cut.", &error);

    if (error.code != SCREE_OK)
        puts(error.message);

    scree_world_destroy(map);
    scree_context_destroy(context);
    return error.code;
}
