/* One hash of all that a game is handed: meshes, colliders, pieces, results and saves. */

#ifndef GOLDEN_DIGEST_H
#define GOLDEN_DIGEST_H

#include "core/compiler.h"
#include "core/random.h"

#include <scree/scree.h>

/* Start one zeroed, but for the error, which takes every failure. */
typedef struct digest {
    uint64_t hash;
    uint64_t triangle_count, hull_count, piece_count;
    scree_error *error;
} digest;

void digest_number(digest *sum, uint64_t number);
void digest_pieces(digest *sum, scree_piece *const *pieces, uint32_t count);

/* Updates the world, and takes its hash, the results of its edits and what the feed gives. */
void digest_update(digest *sum, scree_world *world, scree_feed *feed);

/* Takes the collider of each chunk that meets the box. */
void digest_colliders(digest *sum, const scree_world *world, const scree_box *box);

void digest_save(digest *sum, const scree_world *world);

/* Prints one line. A digest with no triangles shows nothing, so that is an error. */
void print_digest(const digest *sum, const char *kind, const char *name);

/* The compiler may fill an initialiser in any order, so the coordinates are drawn here. */
scree_vec3 random_point(random_stream *random, double reach);

#endif
