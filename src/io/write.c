/* Writing a world: gathers what the format's writer needs, and publishes the file if all went well. */

#include "io/level/write_scene.h"
#include "io/map/page.h"
#include "io/terrain/frame_file.h"
#include "io/terrain/write_terrain.h"
#include "io/writer.h"

#include <math.h>

static scree_status write_save(writer *to)
{
    byte_span save;

    TRY(writer_save_world(to, to->world, &save));
    output_bytes(&to->out, save.bytes, save.size);
    return SCREE_OK;
}

static scree_status write_outline(writer *to, bool by_material, outline_writer *write)
{
    scree_outline *outline = scree_outline_create(to->world, by_material, &to->error);
    scree_outline_data data;

    if (!outline)
        return to->error.code;

    scree_status status = scree_outline_get_data(outline, &data, &to->error);

    if (status == SCREE_OK)
        status = write(to, &data);

    scree_outline_destroy(outline);
    return status;
}

static scree_status write_chunks(writer *to, scree_world *world)
{
    export_object object = {.name = "map"};

    TRY(writer_set_materials(to, NULL, 0));
    TRY(writer_gather_chunks(to, world, &object));
    return object_writer_of(to)(to, &object, 1);
}

static bool has_area(scree_box box)
{
    return box.min.x < box.max.x && box.min.y < box.max.y;
}

/* Without a page, a map that lies near the origin is shown from there, as an image is read. */
static scree_status choose_page(writer *to, scree_box solid, scree_box page)
{
    TRY(page_check(page, &to->error));

    if (!has_area(solid))
        solid = has_area(page) ? page : (scree_box){.max = {1, 1, 0}};

    if (!has_area(page)) {
        double extent = longer_side(solid);
        bool near_origin = fmin(solid.min.x, solid.min.y) >= 0 && fmax(solid.min.x, solid.min.y) <= extent;

        page = near_origin ? (scree_box){.max = solid.max} : solid;
    }

    to->page.min = (scree_vec3){fmin(page.min.x, solid.min.x), fmin(page.min.y, solid.min.y), 0};
    to->page.max = (scree_vec3){fmax(page.max.x, solid.max.x), fmax(page.max.y, solid.max.y), 0};
    return SCREE_OK;
}

static scree_status write_world(writer *to, scree_world *world, const scree_world_write_desc *desc)
{
    scree_world_info info;

    to->world = world;
    TRY(scree_world_get_info(world, &info, &to->error));

    if (info.kind == SCREE_KIND_LEVEL)
        return to->format == SCREE_FORMAT_SAVE ? write_save(to) : write_lone_level(to, world);

    if (info.kind == SCREE_KIND_TERRAIN && to->format == SCREE_FORMAT_SAVE) {
        TRY(write_frame_file(to, desc->frame));
        return write_save(to);
    }

    if (info.kind == SCREE_KIND_TERRAIN)
        return write_terrain_meshes(to, world, desc);

    TRY(choose_page(to, info.bounds, desc->page));

    switch (to->format) {
    case SCREE_FORMAT_SAVE:
        return write_save(to);
    case SCREE_FORMAT_PNG:
        return write_outline(to, true, write_png);
    case SCREE_FORMAT_SVG:
        return write_outline(to, true, write_svg);
    case SCREE_FORMAT_GEOJSON:
        return write_outline(to, true, write_geojson);
    case SCREE_FORMAT_WKT:
        return write_outline(to, false, write_wkt);
    case SCREE_FORMAT_OBJ:
    case SCREE_FORMAT_GLB:
    case SCREE_FORMAT_STL:
        return write_chunks(to, world);
    default:
        return FAIL(&to->error, SCREE_UNSUPPORTED, "this format can only be read");
    }
}

scree_status scree_world_write(scree_context *context, scree_world *world, const char *path,
                               const scree_world_write_desc *desc, scree_report *report, scree_error *error)
{
    scree_world_write_desc settings = desc ? *desc : (scree_world_write_desc){0};

    if (report)
        *report = (scree_report){0};

    TRY(REQUIRE(error, context));
    TRY(REQUIRE(error, world));
    TRY(REQUIRE(error, path));

    writer to;
    scree_status status = writer_open(&to, context, path, settings.format, report);

    return writer_close(&to, status == SCREE_OK ? write_world(&to, world, &settings) : status, error);
}
