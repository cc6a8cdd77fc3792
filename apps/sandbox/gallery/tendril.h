/* The built-in rig: a tendril that sways. It grows up from its origin, and its last joint is at its tip. */

#ifndef SANDBOX_GALLERY_TENDRIL_H
#define SANDBOX_GALLERY_TENDRIL_H

#include "sandbox/scene.h"

/* Returns NULL on failure. */
rig *make_tendril(const stage *shared, const material_set *materials, scree_error *error);

#endif
