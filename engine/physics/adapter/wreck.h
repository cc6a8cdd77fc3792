/* The inside of the rubble. A wreck is one structure, or one loose piece that cannot break. */

#ifndef PHYSICS_ADAPTER_WRECK_H
#define PHYSICS_ADAPTER_WRECK_H

#include "core/context.h"
#include "core/error.h"
#include "physics/adapter/rubble.h"

#define LEAST_LOOSE_MASS 1e-6 /* kg. What is lighter is dust, and gets no body */

typedef struct wreck_piece {
    uint64_t id;
    uint64_t part; /* its id in the structure; 0 for debris that is still as it came loose */
    scree_piece *piece;
    body_id body; /* static, in an anchored structure; otherwise 0 */
} wreck_piece;

/* In ascending order of part, on the heap. */
typedef struct wreck_pieces {
    wreck_piece *items;
    uint32_t count;
} wreck_pieces;

/* A structure goes through these in one update, unless a failure holds it up. */
typedef enum wreck_stage {
    WRECK_QUIET,
    WRECK_STRUCK, /* its structure needs an update */
    WRECK_BROKEN, /* that changed it, and its bodies are behind */
} wreck_stage;

/* What the blows of one update did to a structure. */
typedef struct blow_tally {
    uint32_t impact_count;
    double absorbed; /* the impulse that it reported */
    double passed;   /* what it got of that, which is less where the other body gave way too */
    double speed;    /* at which they can drive debris */
} blow_tally;

/* Zeroed is none. */
typedef struct passage {
    uint32_t group; /* that the body is in, in place of its own */
    uint64_t last_step;
} passage;

typedef struct wreck {
    scree_structure *structure; /* may be NULL */
    wreck_pieces pieces;        /* none once it is gone */
    body_id body;               /* 0 if it is anchored */

    /* Where it has a body, that carries the frame and only the origin and the depth count here. */
    matter_desc matter;
    double mass;

    bool is_debris;
    uint64_t first_step;
    vec3 kick; /* how much faster than its frame it set out */
    passage passage;

    wreck_stage stage;
    blow_tally tally;
} wreck;

typedef struct blow_side {
    body_id body;
    vec3 at;         /* on its surface, as it lies now */
    vec3 arm;        /* from its centre to where the impulse acted, however far it has turned since */
    wreck *struck;   /* NULL unless the blow can harm it */
    uint32_t impact; /* its place among the wreck's, counted from 1; 0 until it is queued */
} blow_side;

typedef struct blow {
    blow_side sides[2];
    vec3 impulse; /* on the second side */
    double radius;
    double speed, end_speed; /* of the approach, before the step and after it */
    bool was_felt;           /* the bodies have had the whole impulse already */
} blow;

struct rubble {
    scree_context *context;
    simulation *sim;
    rubble_desc desc;

    arena memory, scratch;
    LIST_OF(wreck *) wrecks; /* the oldest first */
    LIST_OF(blow) blows;     /* that are under way */
    bool has_work;           /* there are blows, or wrecks that are not quiet */
    uint64_t known_steps;    /* whose contacts have been seen */

    bool has_passages;
    uint32_t group_count;
    uint64_t last_piece_id, break_count;
    double dropped_mass;
};

static inline scree_structure_state state_of_structure(const scree_structure *structure)
{
    scree_structure_state state = {0};

    scree_structure_get_state(structure, &state, NULL);
    return state;
}

static inline vec3 origin_of_mesh(const scree_mesh *mesh)
{
    scree_mesh_data data = {0};

    scree_mesh_get_data(mesh, &data, NULL);
    return data.origin;
}

static inline scree_piece_data piece_contents(const scree_piece *piece)
{
    scree_piece_data data = {0};

    scree_piece_get_data(piece, &data, NULL);
    return data;
}

/* NULL if it is not there. Parts are sought in ascending order, with one `cursor` that starts at 0. */
static inline const wreck_piece *find_part(const wreck_pieces *pieces, uint64_t part, uint32_t *cursor)
{
    while (*cursor < pieces->count && pieces->items[*cursor].part < part)
        ++*cursor;

    return *cursor < pieces->count && pieces->items[*cursor].part == part ? &pieces->items[*cursor] : NULL;
}

/* 0 if it has none. */
static inline body_id any_body_of_wreck(const wreck *whole)
{
    body_id body = whole->body;

    for (uint32_t i = 0; !body && i < whole->pieces.count; i++)
        body = whole->pieces.items[i].body;

    return body;
}

/* A piece can fail to become a shape by being too thin, which is no error, or for want of memory. */
static inline scree_status excuse_thinness(const scree_error *failure)
{
    return failure->code == SCREE_OUT_OF_MEMORY ? SCREE_OUT_OF_MEMORY : SCREE_OK;
}

/* wreck.c. Here and below, want of memory may come as a bare status. */

/* Appends one that has nothing yet. It gets a collision group of its own, unless the user chose one.
   Returns NULL for want of memory. */
wreck *wreck_append(rubble *pile, const matter_desc *matter);

/* Makes its dynamic body, from a shape that is measured from `origin`. It moves with the matter's frame, and
   faster by `kick`. */
scree_status wreck_create_body(rubble *pile, wreck *loose, shape *solid, vec3 origin, vec3 kick,
                               scree_error *error);

/* Appends debris in the same way. If the piece is too slight for a body, it gives NULL and counts the mass as
   dropped. After a failure, cut the list back. */
scree_status wreck_append_debris(rubble *pile, scree_piece *piece, const matter_desc *matter, vec3 kick,
                                 wreck **made, scree_error *error);

piece_frame frame_of_wreck(const rubble *pile, const wreck *placed);

/* Destroys the pieces and their bodies, apart from those whose parts are in `kept`, and frees the list. */
void wreck_pieces_release(rubble *pile, wreck_pieces *pieces, const wreck_pieces *kept);

/* Leaves it with nothing, for wrecks_sweep. */
void wreck_clear(rubble *pile, wreck *gone);
void wrecks_sweep(rubble *pile);
void wrecks_cut_back(rubble *pile, uint32_t count);

/* parts.c */

/* Gives a wreck the bodies and pieces of what stands in its structure. A failure leaves it as it was. */
scree_status wreck_take_parts(rubble *pile, wreck *standing, scree_error *error);

/* Brings a broken wreck's bodies up to date, and appends its debris. Likewise. */
scree_status wreck_shed_debris(rubble *pile, wreck *broken, scree_error *error);

/* passage.c */

/* For the debris that a parent has just shed: the wrecks from `first_wreck` on. */
void passages_begin(rubble *pile, const wreck *parent, const scree_structure_state *state,
                    uint32_t first_wreck);

/* Those whose time is up. */
void passages_end(rubble *pile);

/* contacts.c and blows.c */

/* Adds the blows among the last step's contacts, or none on failure. */
scree_status blows_find(rubble *pile);

/* How fast its two sides are closing now, along its impulse. */
double closing_speed_of_blow(const simulation *sim, const blow *dealt);

/* Takes all blows to their end, and gives the share of the last one that was absorbed. */
scree_status blows_deal(rubble *pile, double *absorbed, scree_error *error);

#endif
