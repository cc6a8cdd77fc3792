/* From any mesh to a solid. */

#include "core/error.h"
#include "mesh/normals.h"
#include "mesh/solid.h"

static scree_status make_solid(scree_context *context, const scree_mesh *mesh, arena *scratch,
                               scree_solid **solid, scree_error *error)
{
    surface skin;
    side_links links;

    TRY(surface_from_mesh(mesh, scratch, &skin));
    TRY(link_sides(&skin, scratch, &links));

    if (links.count == 0 || !links.is_closed)
        return FAIL(error, SCREE_BAD_DATA, "the mesh is not closed");

    TRY(make_missing_normals(&skin, &links, scratch));
    return solid_from_surface(context, &skin, scratch, solid);
}

scree_solid *scree_solid_create(scree_context *context, const scree_mesh *mesh, const scree_solid_desc *desc,
                                scree_error *error)
{
    (void)desc;

    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, mesh) != SCREE_OK)
        return NULL;

    arena scratch = {.memory = context->memory};
    scree_solid *solid = NULL;

    error_explain(error, make_solid(context, mesh, &scratch, &solid, error));
    arena_destroy(&scratch);
    return solid;
}
