/* Updating a world across frames, with its jobs on a thread of their own, so that no frame waits for them:

       if (background_update_poll(update)) {
           scree_world_commit(world, &error);
           background_update_poll(update);      starts the next one in this frame already
       }

   While an update is open the world can be queried, drawn and edited, and its viewers moved. For anything
   else, or to see an edit in this frame, call background_update_halt and commit. */

#ifndef PROGRAM_BACKGROUND_UPDATE_H
#define PROGRAM_BACKGROUND_UPDATE_H

#include <scree/world.h>

typedef struct background_update background_update;

/* Returns NULL on failure. */
background_update *background_update_create(scree_context *context, scree_world *world, scree_error *error);

/* Halts first. Call it before the world is destroyed. Accepts NULL. */
void background_update_destroy(background_update *update);

/* Never waits. Starts the next round of jobs if the last is over, and opens an update if none is open.
   Returns whether only the commit is left, which also reports any failure. */
bool background_update_poll(background_update *update);

/* Waits for the job that is running, and leaves the others to the commit. */
void background_update_halt(background_update *update);

#endif
