/* Writing levels. */

#ifndef IO_LEVEL_WRITE_SCENE_H
#define IO_LEVEL_WRITE_SCENE_H

#include "io/writer.h"

#define LONE_LEVEL_NAME "level"

/* Exports a level as one object, in the colours of its own materials. */
scree_status write_lone_level(writer *to, scree_world *level);

/* The writer has the scene's materials already. */
scree_status write_scene_save(writer *to, const scree_scene_data *scene);

#endif
