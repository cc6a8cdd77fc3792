/* The value of a track at a moment. */

#ifndef RENDER_RIG_TRACKS_H
#define RENDER_RIG_TRACKS_H

#include "render/description/transform.h"

#include <scree/io.h>

/* In all of its values. */
size_t floats_in_track(const scree_track *track);

/* Sets the one property of the joint that the track has. */
void play_track(const scree_track *track, double seconds, transform *joint);

#endif
