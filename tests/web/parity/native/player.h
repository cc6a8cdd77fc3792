/* The native twin of player.js: what a run of steps works on, and the steps themselves. */

#ifndef PARITY_PLAYER_H
#define PARITY_PLAYER_H

#include "options.h"

#include <scree/scree.h>

/* Each object is the last of its kind that a step made. */
typedef struct player {
    scree_error error;
    scree_context *context;
    scree_world *world;
    scree_feed *feed;
    scree_solid *solid;
    scree_pattern *pattern;
    scree_structure *structure;
    scree_piece **pieces;
    uint32_t piece_count;
    cJSON *answer; /* to the step that is running */
} player;

typedef struct step {
    const char *name;
    void (*run)(player *self, options given);
} step;

/* Each list ends with a step that has no name. */
extern const step world_steps[], breaking_steps[], save_steps[];

void take_world(player *self, scree_world *world);
void take_solid(player *self, scree_solid *solid);
void take_pattern(player *self, scree_pattern *pattern);
void take_structure(player *self, scree_structure *structure);

/* Retains them. */
void take_pieces(player *self, scree_piece *const *pieces, uint32_t count);

/* A checksum of all the arrays that a user gets, which a world's hash leaves out. It starts as zero. */
typedef struct digest {
    uint32_t sum, triangles;
} digest;

void digest_mesh(player *self, digest *total, const scree_mesh *mesh);
void digest_piece(player *self, digest *total, const scree_piece *piece);
void answer_with(player *self, uint64_t hash, const digest *total);

#endif
