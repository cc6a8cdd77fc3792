/* Saving a terrain: what makes its ground, and nothing of the view. */

#include "terrain/terrain.h"

void terrain_save(const scree_world *world, save_writer *writer)
{
    const ground *source = &as_const_terrain(world)->ground;

    save_double(writer, source->cell_size);

    for (int axis = 0; axis < 3; axis++) {
        save_word(writer, source->is_bounded ? (uint32_t)source->bounds.min[axis] : 0);
        save_word(writer, source->is_bounded ? (uint32_t)source->bounds.max[axis] : 0);
    }

    field_save(source->field, writer);
    store_save(source->edits, writer);
}
