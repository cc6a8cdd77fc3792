/* The chunks are joined in the file's space. */

#include "cli/fracture/terrain_model.h"

#include "cli/terrain/terrain_figures.h"
#include "program/world_model.h"

scree_status read_terrain_model(breaking *work)
{
    job *run = work->run;

    TRY(read_terrain_file(run, &work->options.terrain));
    TRY(mesh_terrain(run));
    TRY(take_world_materials(&work->model, run->world, run->file, &work->scratch, &run->error));
    TRY(join_chunks(run, 1));
    work->model.mesh = scree_mesh_retain(run->mesh);
    return SCREE_OK;
}
