/* What lies around the field: the sun, the galaxy, a planet and nebulae. And a place to show a ship. */

#ifndef GAME_SCENE_BACKDROP_H
#define GAME_SCENE_BACKDROP_H

#include "game/scene/placing.h"

/* Start it zeroed. */
typedef struct backdrop {
    sky_map *sky;
    render_quality quality; /* that the sky was made for */
} backdrop;

void backdrop_release(backdrop *beyond);

/* Makes the sky, and makes it again when the renderer's quality has changed. Not during a frame. */
scree_status backdrop_prepare(backdrop *beyond, renderer *painter, scree_error *error);

view_light backdrop_light(const backdrop *beyond);
void draw_backdrop(renderer *painter);

/* The showroom lies outside the field, and has the planet behind it. Its ship turns slowly. */
view_camera showroom_camera(double time);
transform showroom_stand(double time);

#endif
