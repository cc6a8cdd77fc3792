/* A tract: one terrain, with all that draws it, falls on it and undoes it. */

#ifndef SANDBOX_TERRAIN_TRACT_H
#define SANDBOX_TERRAIN_TRACT_H

#include "program/background_update.h"
#include "sandbox/common/debris.h"
#include "sandbox/common/history.h"
#include "sandbox/terrain/sources.h"

/* To build with. No field has it. */
enum {
    SANDSTONE = SCREE_GROUND_SNOW + 1
};

typedef struct tract {
    terrain_source source;
    material_set *materials;
    world_batches *batches;
    uint32_t material_count;
    debris loose;
    history steps;

    background_update *streamer;
    bool is_streaming; /* an update is open, so the world can only be queried */
    vec3 last_eye;
} tract;

/* Takes over the source's world. Close the tract after a failure too. */
scree_status tract_open(tract *land, const stage *shared, const terrain_source *source, scree_error *error);
void tract_close(tract *land);

/* How far the terrain is loaded around a point. */
double tract_reach(const tract *land, vec3 eye);

/* Commits the update that is under way, if any. Call it before the world is edited, restored or saved. */
scree_status tract_catch_up(tract *land, scree_error *error);

/* Applies the queued edits, meshes a few chunks around the eye, and lets rocks fall.
   If `may_stream`, there are no edits, and the meshing may go on beside the frames to come. */
scree_status tract_update(tract *land, vec3 eye, bool may_stream, scene_frame *frame, scree_error *error);

/* A material's colour, and its name if it is one of the ground's; otherwise that is NULL. */
uint32_t tract_material(const tract *land, uint32_t index, const char **name);

/* Gives a material that has no colour the one that it is shown in, for saves and exports. */
scree_status tract_color_material(tract *land, uint32_t index, scree_error *error);

/* A save holds all of it. A mesh is closed and at full detail: of a vast terrain, the part around the eye. */
scree_status tract_write(tract *land, scree_context *context, vec3 eye, const char *path, scree_error *error);

#endif
