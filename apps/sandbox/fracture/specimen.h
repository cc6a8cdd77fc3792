/* A file as an exhibit. */

#ifndef SANDBOX_FRACTURE_SPECIMEN_H
#define SANDBOX_FRACTURE_SPECIMEN_H

#include "sandbox/fracture/exhibit.h"

/* Reads a model, a level, a terrain, or a save of a solid, pieces or a structure, and stands it on the stage.
   A saved pattern comes with the built-in props to try it on. */
scree_status exhibit_add_file(exhibit *show, const char *path, scree_report *report, scree_error *error);

#endif
