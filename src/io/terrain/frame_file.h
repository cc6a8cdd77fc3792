/* A saved terrain's frame, in a file beside the save, which thus stays one that libscree loads alone. */

#ifndef IO_TERRAIN_FRAME_FILE_H
#define IO_TERRAIN_FRAME_FILE_H

#include "io/writer.h"

/* For the writer's world. `frame` may be NULL. */
scree_status write_frame_file(writer *to, const scree_terrain_frame *frame);

/* For the input, which is a checked save. Leaves `frame` alone unless the file beside it belongs to it. */
scree_status read_frame_file(input *in, scree_context *context, scree_terrain_frame *frame);

#endif
