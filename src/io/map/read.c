/* Reading a map: finds the format from the contents, and hands over to its reader. */

#include "io/map/drawing.h"
#include "io/text.h"

static bool is_png(const input *in)
{
    return in->size >= 4 && memcmp(in->bytes, PNG_MARK, 4) == 0;
}

/* A damaged save goes by its name, so that the error can say what is wrong with it. */
static bool is_save(const input *in)
{
    return scree_path_get_format(in->name, NULL) == SCREE_FORMAT_SAVE ||
           scree_save_get_kind(in->bytes, in->size, NULL) != 0;
}

static scree_status find_format(input *in, int32_t *format)
{
    int32_t named = scree_path_get_format(in->name, NULL);

    if (in->size == 0)
        return FAIL(&in->error, SCREE_BAD_DATA, "the file is empty");

    *format = is_png(in) ? SCREE_FORMAT_PNG : SCREE_FORMAT_SAVE;

    if (is_png(in) || is_save(in))
        return SCREE_OK;

    if (named == SCREE_FORMAT_QUAKE_MAP)
        return FAIL(&in->error, SCREE_UNSUPPORTED, "a Quake map is a brush level, not a 2D map");

    if (named == SCREE_FORMAT_NRRD || named == SCREE_FORMAT_VOX)
        return FAIL(&in->error, SCREE_UNSUPPORTED, "a volume is a terrain, not a 2D map");

    if (named >= SCREE_FORMAT_OBJ)
        return FAIL(&in->error, SCREE_UNSUPPORTED,
                    "a map cannot be read from a mesh; use PNG, SVG, GeoJSON, WKT or .scree");

    if (named == SCREE_FORMAT_PNG)
        return FAIL(&in->error, SCREE_BAD_DATA, "the file does not begin as a PNG image does");

    TRY(input_decode_text(in));

    char first = *skip_space(in->text);

    if (first == '\0')
        return FAIL(&in->error, SCREE_BAD_DATA, "the file is empty, apart from white space");

    if (first == '<')
        *format = SCREE_FORMAT_SVG;
    else if (first == '{' || first == '[')
        *format = SCREE_FORMAT_GEOJSON;
    else
        *format = named ? named : SCREE_FORMAT_WKT;

    return SCREE_OK;
}

static scree_status read_drawing(drawing *art, int32_t format, const scree_map_read_desc *desc)
{
    switch (format) {
    case SCREE_FORMAT_PNG:
        return read_png(art, desc);
    case SCREE_FORMAT_SVG:
        return read_svg(art, desc);
    case SCREE_FORMAT_GEOJSON:
        return read_geojson(art);
    default:
        return read_wkt(art);
    }
}

static scree_status read_map(input *in, scree_context *context, const scree_map_read_desc *desc,
                             scree_world **map)
{
    int32_t format = 0;
    drawing art = {.in = in};

    if (desc->trace != SCREE_TRACE_SMOOTH && desc->trace != SCREE_TRACE_PIXELS)
        return FAIL(&in->error, SCREE_INVALID_ARGUMENT, "%d is not a way to trace", desc->trace);

    TRY(find_format(in, &format));

    if (format != SCREE_FORMAT_SAVE)
        TRY(read_drawing(&art, format, desc));

    if (in->report) {
        in->report->format = format;
        in->report->page = art.page;
    }

    if (format == SCREE_FORMAT_SAVE)
        *map = scree_map_load(context, in->bytes, in->size, &in->error);
    else if (drawing_make_map(&art, context, desc->map, map) == SCREE_OK && !desc->no_update)
        scree_world_update(*map, &in->error);

    /* The elements of the map's errors are not lines. */
    in->error.element = NO_ELEMENT;
    return in->error.code;
}

scree_world *scree_map_read(scree_context *context, const scree_source *source,
                            const scree_map_read_desc *desc, scree_report *report, scree_error *error)
{
    const scree_map_read_desc defaults = {0};

    if (report)
        *report = (scree_report){0};

    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, source) != SCREE_OK)
        return NULL;

    input in;
    scree_world *map = NULL;
    scree_status status = input_open(&in, context, source, report);

    if (status == SCREE_OK)
        status = read_map(&in, context, desc ? desc : &defaults, &map);

    if (input_close(&in, status, error) == SCREE_OK)
        return map;

    scree_world_destroy(map);
    return NULL;
}
