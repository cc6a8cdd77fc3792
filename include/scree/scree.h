/* All of libscree. File formats are in scree/io.h, which belongs to libscree-io. */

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
