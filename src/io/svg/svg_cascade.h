/* The cascade: which value of each property an element gets from its attributes and the style sheets. */

#ifndef IO_SVG_SVG_CASCADE_H
#define IO_SVG_SVG_CASCADE_H

#include "io/svg/xml.h"
#include "io/text.h"

/* The properties that the reader follows or warns of. */
typedef enum svg_property {
    SVG_FILL,
    SVG_FILL_RULE,
    SVG_FILL_OPACITY,
    SVG_COLOR,
    SVG_STROKE,
    SVG_VISIBILITY,
    SVG_DISPLAY,
    SVG_OPACITY,
    SVG_CLIP_PATH,
    SVG_MASK,
    SVG_FILTER,
    SVG_MARKER_START,
    SVG_MARKER_MID,
    SVG_MARKER_END,
    SVG_TRANSFORM_ORIGIN,
    SVG_CSS_TRANSFORM,
    SVG_PROPERTY_COUNT,
} svg_property;

typedef struct svg_properties {
    text_span values[SVG_PROPERTY_COUNT]; /* empty where nothing is declared */
    uint64_t ranks[SVG_PROPERTY_COUNT];   /* the higher declaration wins */
} svg_properties;

/* All of a document's style sheets. Start one as `(svg_sheet){0}`. */
typedef struct svg_sheet {
    key_table selectors;              /* of hashes */
    LIST_OF(svg_properties) declared; /* for each selector */
    uint32_t rule_count;
} svg_sheet;

/* Without the prefix "svg:". */
text_span svg_element_name(const xml_element *element);

/* Adds the rules of a <style> element, and warns of those that it cannot follow. */
scree_status svg_sheet_add(svg_sheet *sheet, input *in, const xml_element *style);

void svg_cascade(const svg_sheet *sheet, const xml_element *element, svg_properties *properties);

#endif
