/* Which writer a format of meshes has. */

#include "io/writer.h"

object_writer *object_writer_of(const writer *to)
{
    switch (to->format) {
    case SCREE_FORMAT_OBJ:
        return write_obj;
    case SCREE_FORMAT_GLB:
        return write_glb;
    case SCREE_FORMAT_STL:
        return write_stl;
    default:
        return NULL;
    }
}
