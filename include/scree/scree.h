/* All of libscree. Begin with base.h, whose rules hold for every call.
   scree/io.h and scree/gpu.h belong to the optional libraries, libscree-io and libscree-gpu. */

#ifndef SCREE_H
#define SCREE_H

#include "base.h"
#include "brush.h"
#include "context.h"
#include "feed.h"
#include "fracture.h"
#include "map.h"
#include "mesh.h"
#include "piece.h"
#include "solid.h"
#include "structure.h"
#include "terrain.h"
#include "world.h"

#endif
