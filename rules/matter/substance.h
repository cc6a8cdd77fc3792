/* What lies behind one lump: a piece, or a world that can be carved.

   Here and in the other insides of this folder, `error` is never NULL and starts empty. */

#ifndef RULES_MATTER_SUBSTANCE_H
#define RULES_MATTER_SUBSTANCE_H

#include "rules/craft/ships.h"
#include "rules/matter/blows.h"
#include "rules/matter/patchwork.h"
#include "rules/matter/rock_form.h"

/* What all substances are made with. */
typedef struct workshop {
    scree_context *context;
    const shipyard *yard;
    grain tile;
} workshop;

typedef struct substance {
    lump shown;
    uint64_t hash;      /* of its mesh */
    uint32_t last_deed; /* in the chronicle; 0 if that lacks its history */

    /* An asteroid keeps no world until it is first carved, since its seed says all. */
    scree_world *world;
    patchwork chunks;
    triangle_run *runs;
    bool is_carved;

    /* Of an asteroid. */
    uint64_t seed;
    double radius;
    rock_form *form;
} substance;

/* The new things of one blow. They have no ids yet. */
typedef struct brood {
    substance *members[MOST_NEW_THINGS];
    uint32_t count;
} brood;

/* Each of these three sets `made` even if it fails later, so destroy that in any case. */

/* An asteroid or the station, which has no world and no mesh yet. The seed and the radius are an asteroid's.
 */
scree_status substance_begin(const workshop *shop, thing_kind kind, uint64_t seed, double radius,
                             substance **made);

/* The same with its mesh, as its blow makes it. */
scree_status substance_grow(const workshop *shop, thing_kind kind, uint64_t seed, double radius,
                            substance **made, scree_error *error);

scree_status substance_of_piece(const workshop *shop, thing_kind kind, faction owner, scree_piece *piece,
                                substance **made);

void substance_destroy(substance *body);

/* Gives it its uncarved world, unless it has one. A terrain is not meshed before its next update. */
scree_status substance_open(substance *body, const workshop *shop, scree_error *error);

/* Gives it a saved world instead. */
scree_status substance_open_saved(substance *body, const workshop *shop, const void *save, size_t size,
                                  scree_error *error);

/* Frees an asteroid's world, unless it has been carved. */
void substance_rest(substance *body);

/* Brings the lump up to date with the world's last update. */
scree_status substance_refresh(substance *body, const workshop *shop, scree_error *error);

/* Makes a thing of a piece, unless it is a crumb. A full brood keeps the largest. */
scree_status brood_add_piece(brood *young, const workshop *shop, thing_kind kind, faction owner,
                             scree_piece *piece);

double volume_of_piece(const scree_piece *piece);

/* The status of a call that returned a handle, or NULL and an error. */
static inline scree_status status_of_handle(const void *handle, const scree_error *error)
{
    if (handle)
        return SCREE_OK;

    return error->code != SCREE_OK ? error->code : SCREE_OUT_OF_MEMORY;
}

#endif
