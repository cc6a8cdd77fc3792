/* Writes a map's polygons as WKT, GeoJSON or SVG, which differ mostly in their punctuation. */

#include "io/color.h"
#include "io/map/page.h"
#include "io/writer.h"

#include <math.h>

enum {
    SMALLEST_DISPLAY = 512 /* an SVG's longer side, in pixels */
};

/* What comes before, between and after the parts of something. */
typedef struct brackets {
    const char *open, *between, *close;
} brackets;

typedef struct punctuation {
    const char *between_polygons;
    brackets polygon, ring, point;
    bool is_picture; /* rings close themselves, and Y runs down the page */
} punctuation;

static void write_ring(writer *to, const punctuation *marks, const scree_vec2 *points, uint32_t count)
{
    output_text(&to->out, marks->ring.open);

    for (uint32_t i = 0; i < count + !marks->is_picture; i++) {
        scree_vec2 point = points[i % count];

        if (marks->is_picture)
            point.y = to->page.min.y + to->page.max.y - point.y;

        output_text(&to->out, i > 0 ? marks->ring.between : "");
        output_text(&to->out, marks->point.open);
        output_numbers(&to->out, (double[]){point.x, point.y}, 2, marks->point.between);
        output_text(&to->out, marks->point.close);
    }

    output_text(&to->out, marks->ring.close);
}

/* Writes all polygons of the material of polygon `first`, and returns the one after them. */
static uint32_t write_polygons(writer *to, const punctuation *marks, const scree_outline_data *outline,
                               uint32_t first)
{
    uint32_t material = outline->polygons[first].material;
    uint32_t index = first;

    for (; index < outline->polygon_count && outline->polygons[index].material == material; index++) {
        const scree_polygon *polygon = &outline->polygons[index];
        const scree_vec2 *points = &outline->points[polygon->first_point];

        output_text(&to->out, index > first ? marks->between_polygons : "");
        output_text(&to->out, marks->polygon.open);

        for (uint32_t ring = 0; ring < polygon->ring_count; ring++) {
            uint32_t size = outline->ring_sizes[polygon->first_ring + ring];

            output_text(&to->out, ring > 0 ? marks->polygon.between : "");
            write_ring(to, marks, points, size);
            points += size;
        }

        output_text(&to->out, marks->polygon.close);
    }

    return index;
}

scree_status write_wkt(writer *to, const scree_outline_data *outline)
{
    const punctuation marks = {", ", {"(", ", ", ")"}, {"(", ", ", ")"}, {"", " ", ""}, false};

    if (outline->polygon_count == 0) {
        output_text(&to->out, "MULTIPOLYGON EMPTY\n");
        return SCREE_OK;
    }

    output_text(&to->out, "MULTIPOLYGON (");
    write_polygons(to, &marks, outline, 0);
    output_text(&to->out, ")\n");
    return SCREE_OK;
}

scree_status write_geojson(writer *to, const scree_outline_data *outline)
{
    const punctuation marks = {",\n", {"[", ",", "]"}, {"[", ",", "]"}, {"[", ",", "]"}, false};

    output_text(&to->out, "{\"type\":\"FeatureCollection\",\"features\":[");

    for (uint32_t next = 0; next < outline->polygon_count;) {
        uint32_t material = outline->polygons[next].material;
        scree_material settings;

        TRY(scree_world_get_material(to->world, material, &settings, &to->error));
        output_format(&to->out,
                      "%s\n{\"type\":\"Feature\",\"properties\":{\"material\":%u,\"fill\":\"#%06x\"%s},"
                      "\"geometry\":{\"type\":\"MultiPolygon\",\"coordinates\":[\n",
                      next > 0 ? "," : "", material, material_color(to->world, material) >> 8,
                      settings.indestructible ? ",\"indestructible\":true" : "");

        next = write_polygons(to, &marks, outline, next);
        output_text(&to->out, "\n]}}");
    }

    output_text(&to->out, "\n]}\n");
    return SCREE_OK;
}

scree_status write_svg(writer *to, const scree_outline_data *outline)
{
    const punctuation marks = {"\n", {"", " ", ""}, {"M", " ", "Z"}, {"", ",", ""}, true};
    scree_box page = to->page;
    scree_vec2 size = {page.max.x - page.min.x, page.max.y - page.min.y};
    double longer = longer_side(page);
    double zoom = fmin(fmax(longer, SMALLEST_DISPLAY), 16 * SMALLEST_DISPLAY) / longer;

    output_format(&to->out, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"",
                  (int)fmax(round(size.x * zoom), 1), (int)fmax(round(size.y * zoom), 1));
    output_numbers(&to->out, (double[]){page.min.x, page.min.y, size.x, size.y}, 4, " ");
    output_text(&to->out, "\">\n");

    for (uint32_t next = 0; next < outline->polygon_count;) {
        uint32_t material = outline->polygons[next].material;

        output_format(&to->out, "<path id=\"material_%u\" fill=\"#%06x\" fill-rule=\"evenodd\" d=\"",
                      material, material_color(to->world, material) >> 8);
        next = write_polygons(to, &marks, outline, next);
        output_text(&to->out, "\"/>\n");
    }

    output_text(&to->out, "</svg>\n");
    return SCREE_OK;
}
