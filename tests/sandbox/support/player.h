/* Plays the user in one scene, with no window. Any failure, validation message or leak fails the test. */

#ifndef SANDBOX_SUPPORT_PLAYER_H
#define SANDBOX_SUPPORT_PLAYER_H

#include "render/support/studio.h"
#include "sandbox/scene.h"

typedef struct player {
    studio *room;
    stage shared;
    const scene_kind *kind;
    void *scene;

    input controls;   /* of the next frame. What is held stays so */
    scene_frame last; /* as the scene left it */
} player;

/* A NULL path gives the built-in sample. */
player *player_open(const scene_kind *kind, const char *path);
void player_close(player *user);

/* Far quicker than a new player. */
void player_reopen(player *user, const char *path);

/* Updates the scene for some frames, and draws nothing. */
void player_wait(player *user, uint32_t frames);

/* Holds a key or a button for a frame, and lets go for another. Returns the first of the two. */
scene_frame player_tap(player *user, int key);
scene_frame player_tap_with(player *user, int modifier, int key);

void player_scroll(player *user, double notches);

/* Puts the mouse over a point of the world. */
void player_point_at(player *user, vec3 point);

/* From where the mouse is to over a point, in a few frames. */
void player_drag_to(player *user, int button, vec3 point);

void player_run_script(player *user);
picture player_take_picture(player *user);

/* Writes a file of that name in the scratch folder. */
test_path player_write(player *user, const char *name);

#endif
