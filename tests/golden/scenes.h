/* Each of these plays a few scenes of one kind of geometry, and prints a digest of each. */

#ifndef GOLDEN_SCENES_H
#define GOLDEN_SCENES_H

#include "golden/digest.h"

void print_maps(scree_context *context, scree_error *error);
void print_levels(scree_context *context, scree_error *error);
void print_terrains(scree_context *context, scree_error *error);
void print_fractures(scree_context *context, scree_error *error);

#endif
