/* Reads well-known text (OGC Simple Features), with PostGIS's SRID prefix, by recursive descent.
   A file may hold several geometries, one after another. */

#include "io/map/drawing.h"
#include "io/text.h"

enum {
    DEEPEST_NESTING = 100,
    MOST_ORDINATES = 4, /* X, Y, Z and M */
};

typedef struct wkt_reader {
    drawing *art;
    const char *at;
    uint32_t depth;
    bool has_skipped;
} wkt_reader;

typedef scree_status item_reader(wkt_reader *wkt);

static scree_status expected(wkt_reader *wkt, const char *wanted)
{
    return input_expected(wkt->art->in, input_line_at(wkt->art->in, skip_space(wkt->at)), wkt->at, wanted);
}

static bool scan_keyword(wkt_reader *wkt, const char *keyword)
{
    const char *after = wkt->at;

    if (!span_is(scan_word(&after), keyword))
        return false;

    wkt->at = after;
    return true;
}

/* EMPTY, or items between parentheses. */
static scree_status read_list(wkt_reader *wkt, item_reader *read_item)
{
    if (scan_keyword(wkt, "empty"))
        return SCREE_OK;

    if (!scan_char(&wkt->at, '('))
        return expected(wkt, "`(` or EMPTY");

    if (++wkt->depth > DEEPEST_NESTING)
        return FAIL_AT(&wkt->art->in->error, SCREE_OUT_OF_RANGE, input_line_at(wkt->art->in, wkt->at),
                       "geometries nest deeper than the limit of %d", DEEPEST_NESTING);

    do
        TRY(read_item(wkt));
    while (scan_char(&wkt->at, ','));

    wkt->depth--;
    return scan_char(&wkt->at, ')') ? SCREE_OK : expected(wkt, "`,` or `)`");
}

/* The separator is checked, or else "1.2.3" would be two numbers. */
static bool scan_ordinate(wkt_reader *wkt, double *ordinate)
{
    const char *after = wkt->at;

    if (!scan_number(&after, ordinate) || !(is_space(*after) || strchr(",)", *after)))
        return false;

    wkt->at = after;
    return true;
}

static scree_status read_point(wkt_reader *wkt)
{
    scree_vec2 point;
    double unused;

    if (!scan_ordinate(wkt, &point.x) || !scan_ordinate(wkt, &point.y))
        return expected(wkt, "a finite number");

    for (uint32_t count = 2; count < MOST_ORDINATES; count++)
        if (!scan_ordinate(wkt, &unused) && !scan_keyword(wkt, "nan"))
            break;

    return drawing_add_point(wkt->art, point);
}

static scree_status read_ring(wkt_reader *wkt)
{
    TRY(read_list(wkt, read_point));
    return drawing_end_ring(wkt->art);
}

static scree_status read_polygon(wkt_reader *wkt)
{
    TRY(read_list(wkt, read_ring));
    return drawing_end_shape(wkt->art, 0, SCREE_EVEN_ODD);
}

static scree_status read_polygons(wkt_reader *wkt)
{
    return read_list(wkt, read_polygon);
}

/* Passes over anything up to the next comma or closing parenthesis of its own list. */
static scree_status skip_item(wkt_reader *wkt)
{
    wkt->at += strcspn(wkt->at, "(),");
    return *wkt->at == '(' ? read_list(wkt, skip_item) : SCREE_OK;
}

static scree_status skip_geometry(wkt_reader *wkt)
{
    int64_t line = wkt->has_skipped ? NO_ELEMENT : input_line_at(wkt->art->in, wkt->at);

    wkt->has_skipped = true;
    report_warning(wkt->art->in->report, line,
                   "skipped a geometry that is not made of straight-sided polygons");
    return read_list(wkt, skip_item);
}

static item_reader read_geometry;

static scree_status read_collection(wkt_reader *wkt)
{
    return read_list(wkt, read_geometry);
}

static bool is_dimension(text_span word)
{
    return span_is(word, "z") || span_is(word, "m") || span_is(word, "zm");
}

static item_reader *reader_of_type(text_span word)
{
    static const struct {
        const char *name;
        item_reader *read;
    } types[] = {
        {"polygon", read_polygon},
        {"triangle", read_polygon},
        {"multipolygon", read_polygons},
        {"tin", read_polygons},
        {"polyhedralsurface", read_polygons},
        {"geometrycollection", read_collection},
        {"point", skip_geometry},
        {"multipoint", skip_geometry},
        {"linestring", skip_geometry},
        {"linearring", skip_geometry},
        {"multilinestring", skip_geometry},
        {"circularstring", skip_geometry},
        {"compoundcurve", skip_geometry},
        {"multicurve", skip_geometry},
        {"curvepolygon", skip_geometry},
        {"multisurface", skip_geometry},
    };

    for (size_t i = 0; i < COUNT_OF(types); i++) {
        size_t length = strlen(types[i].name);

        if (span_starts_with(word, types[i].name) &&
            (word.length == length || is_dimension((text_span){word.start + length, word.length - length})))
            return types[i].read;
    }

    return NULL;
}

static scree_status read_geometry(wkt_reader *wkt)
{
    double srid;

    if (scan_keyword(wkt, "srid") &&
        !(scan_char(&wkt->at, '=') && scan_number(&wkt->at, &srid) && scan_char(&wkt->at, ';')))
        return expected(wkt, "a prefix such as SRID=4326;");

    const char *after = wkt->at;
    item_reader *read = reader_of_type(scan_word(&after));

    if (!read)
        return expected(wkt, "a WKT geometry such as POLYGON");

    wkt->at = after;

    if (is_dimension(scan_word(&after)))
        wkt->at = after;

    return read(wkt);
}

scree_status read_wkt(drawing *art)
{
    wkt_reader wkt = {.art = art, .at = art->in->text};

    do {
        TRY(read_geometry(&wkt));
        scan_char(&wkt.at, ';');
    } while (*skip_space(wkt.at));

    return SCREE_OK;
}
