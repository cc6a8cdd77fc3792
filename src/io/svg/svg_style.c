/* What an element's properties mean for its style, and which of them the reader cannot honour. */

#include "io/svg/svg.h"

static const char *const warnings[SVG_PROPERTY_COUNT] = {
    [SVG_CLIP_PATH] = "ignored a clip path",
    [SVG_MASK] = "ignored a mask",
    [SVG_FILTER] = "ignored a filter",
    [SVG_MARKER_START] = "ignored a marker",
    [SVG_MARKER_MID] = "ignored a marker",
    [SVG_MARKER_END] = "ignored a marker",
    [SVG_TRANSFORM_ORIGIN] = "ignored a transform-origin",
    [SVG_CSS_TRANSFORM] = "ignored a CSS transform; use the transform attribute",
};

static bool is_zero(text_span value)
{
    double number;

    return value.length > 0 && scan_number(&value.start, &number) && number <= 0;
}

static void override_inherited(svg_style *style, const text_span *values)
{
    if (values[SVG_FILL].length > 0)
        style->fill = values[SVG_FILL];

    if (values[SVG_COLOR].length > 0 && !span_is(values[SVG_COLOR], "currentcolor"))
        style->color = values[SVG_COLOR];

    if (values[SVG_FILL_RULE].length > 0)
        style->fill_rule = span_is(values[SVG_FILL_RULE], "evenodd") ? SCREE_EVEN_ODD : SCREE_NON_ZERO;

    if (values[SVG_FILL_OPACITY].length > 0)
        style->fill_is_clear = is_zero(values[SVG_FILL_OPACITY]);

    if (values[SVG_VISIBILITY].length > 0)
        style->invisible = !span_is(values[SVG_VISIBILITY], "visible");

    if (values[SVG_STROKE].length > 0)
        style->stroked = !span_is(values[SVG_STROKE], "none");
}

void svg_apply_style(svg_node *node, const svg_sheet *sheet)
{
    svg_properties properties;
    const text_span *values = properties.values;

    svg_cascade(sheet, node->element, &properties);
    override_inherited(&node->style, values);

    node->is_displayed = !span_is(values[SVG_DISPLAY], "none") && !is_zero(values[SVG_OPACITY]);
    node->ignored_properties = 0;

    for (uint32_t i = 0; i < SVG_PROPERTY_COUNT; i++)
        if (warnings[i] && values[i].length > 0 && !span_is(values[i], "none"))
            node->ignored_properties |= 1U << i;
}

void svg_warn_of_properties(const svg_node *node)
{
    for (uint32_t i = 0; i < SVG_PROPERTY_COUNT; i++)
        if (warnings[i] && (node->ignored_properties >> i & 1))
            report_warning(node->in->report, node->element->line, "%s", warnings[i]);
}
