/* Reads GeoJSON (RFC 7946), and bare arrays of rings, from the tree that cJSON builds.
   A file may hold several values, one after another. The tree has no lines, so errors count features. */

#include "io/color.h"
#include "io/map/drawing.h"

#include <cJSON.h>
#include <math.h>

typedef struct geojson_reader {
    drawing *art;
    uint32_t feature; /* counted from 1 */
    uint32_t material;
} geojson_reader;

typedef scree_status value_reader(geojson_reader *json, const cJSON *value);

static scree_status fail(geojson_reader *json, const char *cause)
{
    if (json->feature > 0)
        return FAIL(&json->art->in->error, SCREE_BAD_DATA, "feature %u: %s", json->feature, cause);

    return FAIL(&json->art->in->error, SCREE_BAD_DATA, "%s", cause);
}

static scree_status read_each(geojson_reader *json, const cJSON *array, value_reader *read, const char *cause)
{
    if (!array || !cJSON_IsArray(array))
        return fail(json, cause);

    for (const cJSON *item = array->child; item; item = item->next)
        TRY(read(json, item));

    return SCREE_OK;
}

static scree_status read_position(geojson_reader *json, const cJSON *position)
{
    const cJSON *x = cJSON_IsArray(position) ? position->child : NULL;
    const cJSON *y = x ? x->next : NULL;

    if (!y || !cJSON_IsNumber(x) || !cJSON_IsNumber(y))
        return fail(json, "a position must be an array that begins with two numbers");

    if (!isfinite(x->valuedouble) || !isfinite(y->valuedouble))
        return fail(json, "a coordinate is too large to be a finite number");

    return drawing_add_point(json->art, (scree_vec2){x->valuedouble, y->valuedouble});
}

static scree_status read_ring(geojson_reader *json, const cJSON *ring)
{
    TRY(read_each(json, ring, read_position, "a ring must be an array of positions"));
    return drawing_end_ring(json->art);
}

static scree_status read_polygon(geojson_reader *json, const cJSON *rings)
{
    TRY(read_each(json, rings, read_ring, "a polygon's `coordinates` must be an array of rings"));
    return drawing_end_shape(json->art, json->material, SCREE_EVEN_ODD);
}

static scree_status find_material(geojson_reader *json, const cJSON *material)
{
    double number = cJSON_IsNumber(material) ? material->valuedouble : -1;

    if (cJSON_IsString(material)) {
        const char *at = material->valuestring;

        if (!scan_number(&at, &number) || *at) {
            json->material = drawing_name_material(json->art, span_hash(span_of(material->valuestring)) | 1);
            return json->material != NO_INDEX ? SCREE_OK : fail(json, "there are more than 256 materials");
        }
    }

    if (number < 0 || number >= SCREE_MAX_MATERIALS || number != floor(number))
        return fail(json, "`material` must be a name, or a whole number from 0 to 255");

    json->material = (uint32_t)number;

    if (json->art->materials[json->material].name != 0)
        return fail(json, "`material` is a number that an earlier name has taken; use only one of the two");

    return SCREE_OK;
}

static scree_status read_properties(geojson_reader *json, const cJSON *properties)
{
    const cJSON *material = cJSON_GetObjectItem(properties, "material");
    const char *fill = cJSON_GetStringValue(cJSON_GetObjectItem(properties, "fill"));

    json->material = 0;

    if (!material || cJSON_IsNull(material))
        return SCREE_OK;

    TRY(find_material(json, material));

    drawn_material *drawn = &json->art->materials[json->material];

    drawn->used = true;
    drawn->settings.indestructible |= cJSON_IsTrue(cJSON_GetObjectItem(properties, "indestructible")) != 0;

    if (fill)
        color_parse(span_of(fill), &drawn->settings.color);

    return SCREE_OK;
}

static scree_status skip_geometry(geojson_reader *json)
{
    report_warning(json->art->in->report, NO_ELEMENT, "skipped a geometry that is not a polygon");
    return SCREE_OK;
}

static value_reader read_object;

static scree_status read_feature(geojson_reader *json, const cJSON *feature)
{
    const cJSON *geometry = cJSON_GetObjectItem(feature, "geometry");

    json->feature++;
    TRY(read_properties(json, cJSON_GetObjectItem(feature, "properties")));
    TRY(!geometry || cJSON_IsNull(geometry) ? skip_geometry(json) : read_object(json, geometry));

    json->material = 0;
    return SCREE_OK;
}

static scree_status read_object(geojson_reader *json, const cJSON *object)
{
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(object, "type"));
    const cJSON *coordinates = cJSON_GetObjectItem(object, "coordinates");

    if (!name)
        return fail(json, "expected a GeoJSON object, which has a `type`");

    text_span type = span_of(name);

    if (span_is(type, "polygon"))
        return read_polygon(json, coordinates);

    if (span_is(type, "multipolygon"))
        return read_each(json, coordinates, read_polygon, "a MultiPolygon needs an array of `coordinates`");

    if (span_is(type, "feature"))
        return read_feature(json, object);

    if (span_is(type, "featurecollection"))
        return read_each(json, cJSON_GetObjectItem(object, "features"), read_object,
                         "a FeatureCollection needs an array of `features`");

    if (span_is(type, "geometrycollection"))
        return read_each(json, cJSON_GetObjectItem(object, "geometries"), read_object,
                         "a GeometryCollection needs an array of `geometries`");

    if (span_is(type, "point") || span_is(type, "multipoint") || span_is(type, "linestring") ||
        span_is(type, "multilinestring"))
        return skip_geometry(json);

    return FAIL(&json->art->in->error, SCREE_BAD_DATA, "`%.*s` is not a GeoJSON type", QUOTE(type));
}

/* How many arrays lie around the first number: 2 in a ring, 3 in a polygon; 0 if there is no number. */
static uint32_t array_depth(const cJSON *value)
{
    for (const cJSON *item = cJSON_IsArray(value) ? value->child : NULL; item; item = item->next) {
        uint32_t inner = array_depth(item);

        if (inner > 0 || cJSON_IsNumber(item))
            return inner + 1;
    }

    return 0;
}

static scree_status read_root(geojson_reader *json, const cJSON *root)
{
    if (!cJSON_IsArray(root))
        return read_object(json, root);

    if (cJSON_IsObject(root->child))
        return read_each(json, root, read_object, "expected an array of GeoJSON objects");

    switch (array_depth(root)) {
    case 2:
        TRY(read_ring(json, root));
        return drawing_end_shape(json->art, 0, SCREE_EVEN_ODD);
    case 4:
        return read_each(json, root, read_polygon, "expected an array of polygons");
    default:
        return read_polygon(json, root);
    }
}

static scree_status fail_to_parse(input *in, const char *place)
{
    int64_t line = input_line_at(in, place);
    text_span found = token_at(skip_space(place));

    if (found.length == 0)
        return FAIL_AT(&in->error, SCREE_BAD_DATA, line, "the JSON is cut short, or malformed at its end");

    return FAIL_AT(&in->error, SCREE_BAD_DATA, line, "the JSON is malformed or nests too deeply at `%.*s`",
                   QUOTE(found));
}

scree_status read_geojson(drawing *art)
{
    geojson_reader json = {.art = art};
    const char *at = art->in->text;
    const char *end = at + strlen(at) + 1;

    for (; *at; at = skip_space(at)) {
        cJSON *root = cJSON_ParseWithLengthOpts(at, (size_t)(end - at), &at, false);
        if (!root)
            return fail_to_parse(art->in, at);

        scree_status status = read_root(&json, root);

        cJSON_Delete(root);
        TRY(status);
    }

    return SCREE_OK;
}
