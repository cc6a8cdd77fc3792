/* Writing a world: gathers what the format's writer needs, and publishes the file if all went well. */

#include "core/context.h"
#include "io/page.h"
#include "io/writer.h"

#include <scree/feed.h>

#include <math.h>

static scree_status write_save(writer *to)
{
    size_t size = scree_world_save(to->world, NULL, 0, &to->error);
    void *save = arena_take(&to->scratch, size, 1);
    TRY_MEMORY(save);

    if (!scree_world_save(to->world, save, size, &to->error))
        return to->error.code;

    output_bytes(&to->out, save, size);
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

static scree_status write_chunks(writer *to, scree_world *world, object_writer *write)
{
    LIST_OF(scree_mesh *) meshes = {0};
    scree_status status = SCREE_OK;
    scree_feed *feed = scree_feed_create(world, &to->error);

    if (!feed)
        return to->error.code;

    for (scree_change change; status == SCREE_OK && scree_feed_next(feed, &change);)
        status = LIST_PUSH(&to->scratch, &meshes, change.mesh);

    if (status == SCREE_OK)
        status = write(to, &(export_object){"map", meshes.items, meshes.count}, 1);

    scree_feed_destroy(feed);
    return status;
}

static bool has_area(scree_box box)
{
    return box.min.x < box.max.x && box.min.y < box.max.y;
}

/* Without a page, a map that lies near the origin is shown from there, as an image is read. */
static scree_status choose_page(writer *to, scree_box page)
{
    scree_world_info info;
    TRY(scree_world_get_info(to->world, &info, &to->error));

    scree_box solid = info.bounds;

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

static scree_status write_format(writer *to, scree_world *world, int32_t format)
{
    switch (format) {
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
        return write_chunks(to, world, write_obj);
    case SCREE_FORMAT_GLB:
        return write_chunks(to, world, write_glb);
    default:
        return FAIL(&to->error, SCREE_INVALID_ARGUMENT, "%d is not a format", format);
    }
}

static scree_status write_file(writer *to, scree_world *world, const char *path, const scree_write_desc *desc)
{
    TRY(choose_page(to, desc->page));
    TRY(output_open(&to->out, path, &to->scratch, &to->error));
    TRY(write_format(to, world, desc->format));
    TRY(output_close(&to->out, &to->error));

    if (to->companion.file) {
        TRY(output_close(&to->companion, &to->error));
        TRY(output_publish(&to->companion, &to->error));
    }

    return output_publish(&to->out, &to->error);
}

scree_status scree_world_write(scree_context *context, scree_world *world, const char *path,
                               const scree_write_desc *desc, scree_report *report, scree_error *error)
{
    scree_write_desc settings = desc ? *desc : (scree_write_desc){0};

    if (report)
        *report = (scree_report){0};

    TRY(REQUIRE(error, context));
    TRY(REQUIRE(error, world));
    TRY(REQUIRE(error, path));

    settings.format = settings.format ? settings.format : scree_format_of_path(path, error);
    if (!settings.format)
        return SCREE_UNSUPPORTED;

    writer to = {.world = world, .scratch = {.memory = context->memory}, .report = report};
    scree_status status = error_explain(&to.error, write_file(&to, world, path, &settings));

    output_discard(&to.out);
    output_discard(&to.companion);
    arena_destroy(&to.scratch);

    if (status != SCREE_OK)
        return report_error(error, path, NO_ELEMENT, &to.error);

    if (report) {
        report->format = settings.format;
        report->page = to.page;
    }

    return SCREE_OK;
}
