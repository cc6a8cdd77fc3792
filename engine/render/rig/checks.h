/* Whether the description of a rig can be trusted. */

#ifndef RENDER_RIG_CHECKS_H
#define RENDER_RIG_CHECKS_H

#include "core/arena.h"

#include <scree/io.h>

/* The error's element is the joint, bone, vertex or clip that is at fault. */
scree_status check_rig(const scree_rig *desc, uint32_t vertex_count, arena *scratch, scree_error *error);

#endif
