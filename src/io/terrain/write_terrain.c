/* A terrain is exported as one object, in the colours of its own materials. */

#include "io/terrain/write_terrain.h"

#include "io/frame.h"

static scree_status gather_loaded_chunks(writer *to, scree_world *terrain, export_object *object)
{
    scree_terrain_info info;

    TRY(scree_terrain_get_info(terrain, &info, &to->error));

    if (!info.is_whole)
        report_warning(to->report, NO_ELEMENT,
                       "the terrain is not loaded whole, so the mesh holds only the chunks that are");

    return writer_gather_chunks(to, terrain, object);
}

scree_status write_terrain_meshes(writer *to, scree_world *terrain, const scree_world_write_desc *desc)
{
    object_writer *write = object_writer_of(to);
    export_object object = {.name = "terrain", .omits_uvs = true};
    scree_mesh_data given;

    if (!write)
        return FAIL(&to->error, SCREE_UNSUPPORTED, "a terrain can be written as OBJ, STL, GLB or .scree");

    TRY(frame_check(desc->frame, &to->error));
    TRY(writer_set_materials(to, NULL, 0));

    if (desc->mesh) {
        TRY(scree_mesh_get_data(desc->mesh, &given, &to->error));
        object.meshes = &given;
        object.mesh_count = 1;
    } else {
        TRY(gather_loaded_chunks(to, terrain, &object));
        object.frame = desc->frame;
    }

    return write(to, &object, 1);
}
