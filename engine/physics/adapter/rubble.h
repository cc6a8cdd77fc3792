/* Rubble: the loose pieces and the breakable structures of one simulation, with their bodies.

       rubble_add_structure(pile, wall, NULL, &error);

       simulation_step(sim, &error);
       rubble_update(pile, &error);      after your own look at the contacts, some of which it ends

       rubble_cursor cursor = {0};

       for (rubble_piece piece; rubble_next_piece(pile, &cursor, &piece);)
           draw(piece.mesh, piece.at);

   Each standing part of an anchored structure is a static body. A free structure is one dynamic body, which
   keeps its id for as long as any of it is left. What breaks off is debris, and may break again.
   Destroy these bodies only with rubble_remove. A snapshot of the simulation does not cover the rubble. */

#ifndef PHYSICS_ADAPTER_RUBBLE_H
#define PHYSICS_ADAPTER_RUBBLE_H

#include "physics/adapter/body_traits.h"
#include "physics/adapter/piece_frame.h"

#include <scree/structure.h>

typedef struct rubble rubble;

/* Debris that is shot out of a hole passes through the rim for a moment, or it would wedge there. The
   collision groups from this one up serve for that, so a simulation should have one rubble. */
#define FIRST_RUBBLE_GROUP 0x80000000U

typedef struct rubble_desc {
    /* The most bodies of debris that outlast an update; 0 for 1,000. The light and the old go first. */
    uint32_t most_debris;

    /* A contact that closes more slowly is weight, not a blow; 0 for 1 m/s. */
    double least_speed;
} rubble_desc;

/* Debris inherits the traits of what it broke from. */
typedef struct matter_desc {
    piece_frame frame; /* at rest for an anchored structure */
    double density;    /* of pieces; 0 for 2,400. A structure has its own */
    body_traits traits;
} matter_desc;

typedef struct rubble_info {
    uint32_t piece_count, debris_count;
    double mass;          /* of all that is there, standing or loose */
    double dropped_mass;  /* ever, by the cap or by a structure's budget, or as flat or under a milligram */
    uint64_t break_count; /* how often a structure has lost something */
} rubble_info;

typedef struct rubble_piece {
    uint64_t id; /* never reused, and its mesh never changes */
    scree_piece *piece;
    scree_mesh *mesh;
    placement at;      /* of the mesh's origin */
    piece_frame frame; /* for the pieces that you break it into yourself */
    body_id body;      /* that it is all or a part of; 0 for a standing part that is too thin for one */
    uint64_t tag;
} rubble_piece;

/* Start it zeroed. */
typedef struct rubble_cursor {
    uint32_t wreck, piece;
} rubble_cursor;

/* `desc` may be NULL. Destroy the rubble before its simulation. Returns NULL on failure. */
rubble *rubble_create(scree_context *context, simulation *sim, const rubble_desc *desc, scree_error *error);

/* Its bodies and structures go with it. */
void rubble_destroy(rubble *pile);

rubble_info rubble_get_info(const rubble *pile);

/* Makes debris of the pieces of a fracture or of an edit, which do not break again. Each moves as it would if
   it were still part of the frame. `matter` may be NULL. So may `bodies`, which gets an id for each piece, or
   0 for one that is dropped. It retains the pieces, and a failure adds none. */
scree_status rubble_add_pieces(rubble *pile, scree_piece *const *pieces, uint32_t count,
                               const matter_desc *matter, body_id *bodies, scree_error *error);

/* Takes over a structure, whose solid must have been decomposed. `matter` may be NULL. Returns its body, or
   one of them. Returns 0 on failure, and the structure is then still yours. */
body_id rubble_add_structure(rubble *pile, scree_structure *structure, const matter_desc *matter,
                             scree_error *error);

/* Removes the piece or the whole structure that a body belongs to. False if it is no body of the rubble. */
bool rubble_remove(rubble *pile, body_id body);

/* Turns the last step's contacts into impacts, and what breaks into bodies. A body that broke through gets
   back the momentum that was not absorbed. It fails only for want of memory, and the next update then goes on
   from there. */
scree_status rubble_update(rubble *pile, scree_error *error);

/* Breaks a body of the rubble here and now, as a click or a weapon does. The impact is in the simulation's
   space. What does not break is only pushed. `absorbed` may be NULL; it gets the share of the impulse that
   the body took. Want of memory may put the outcome off until the next update. */
scree_status rubble_hit(rubble *pile, body_id body, const scree_impact *impact, double *absorbed,
                        scree_error *error);

/* Gives each piece in turn, then false. Its pointers are valid until the rubble next changes. */
bool rubble_next_piece(const rubble *pile, rubble_cursor *cursor, rubble_piece *piece);

#endif
