/* Reads the filled shapes of an SVG by walking its tree in painting order. */

#include "io/color.h"
#include "io/map/page.h"
#include "io/svg/svg.h"

#include <math.h>

enum {
    /* Chords stray from curves by at most the page's longer side over this. */
    PAGE_FINENESS = 16384,

    /* <use> can multiply a small file without end, so the walk has a budget, in bytes of elements. */
    BASE_BUDGET = 1 << 26,
    BUDGET_A_BYTE = 16,
    COST_OF_AN_ELEMENT = 32,
};

typedef struct svg_reader {
    drawing *art;
    xml_document document;
    svg_sheet sheet;
    bool with_materials;
    double tolerance;
    int64_t budget;
    uint32_t depth;
} svg_reader;

static scree_status draw_element(svg_reader *svg, svg_node node);

static void warn(const svg_node *node, const char *message)
{
    report_warning(node->in->report, node->element->line, "%s", message);
}

/* Style sheets, animations and scripts act from wherever they stand, drawn or not. */
static scree_status survey_element(svg_reader *svg, const xml_element *element)
{
    input *in = svg->art->in;
    text_span name = svg_element_name(element);

    if (span_is(name, "style"))
        TRY(svg_sheet_add(&svg->sheet, in, element));
    else if (span_starts_with(name, "animate") || span_is(name, "set") || span_is(name, "script"))
        report_warning(in->report, element->line, "ignored an animation or a script");

    for (const xml_element *child = element->first_child; child; child = child->next)
        TRY(survey_element(svg, child));

    return SCREE_OK;
}

static uint32_t nearest_material(const drawing *art, uint32_t color)
{
    uint32_t nearest = 0;

    for (uint32_t i = 1; i < SCREE_MAX_MATERIALS; i++)
        if (color_distance(color, art->materials[i].settings.color) <
            color_distance(color, art->materials[nearest].settings.color))
            nearest = i;

    return nearest;
}

/* `color` is 0 for a fill that is not understood, which then goes by its words. */
static uint32_t material_of_fill(svg_reader *svg, const svg_node *node, text_span fill, uint32_t color)
{
    uint32_t material = drawing_name_material(svg->art, color ? color : span_hash(fill));

    if (material == NO_INDEX) {
        warn(node, "gave a fill the nearest material, since all 256 are taken");
        return nearest_material(svg->art, color);
    }

    if (!color)
        warn(node, "made a material without a colour for a gradient, a pattern or an unknown colour");

    svg->art->materials[material].settings.color = color;
    return material;
}

static scree_status draw_shape(svg_reader *svg, const svg_node *node, svg_outliner *outline)
{
    const svg_style *style = &node->style;
    text_span fill = span_is(style->fill, "currentcolor") ? style->color : style->fill;
    uint32_t color = 0;
    bool is_color = color_parse(fill, &color);

    if (style->invisible)
        return SCREE_OK;

    if (style->stroked)
        warn(node, "ignored a stroke; convert strokes to paths to keep them");

    if (span_is(fill, "none") || style->fill_is_clear || (is_color && color_channel(color, ALPHA) == 0))
        return SCREE_OK;

    TRY(outline(node, &(pen){.art = svg->art, .transform = node->transform, .tolerance = svg->tolerance}));
    TRY(drawing_end_ring(svg->art));

    uint32_t material = 0;

    if (svg->with_materials && svg->art->open_shape.ring_count > 0)
        material = material_of_fill(svg, node, fill, is_color ? color | 0xFF : 0);

    return drawing_end_shape(svg->art, material, style->fill_rule);
}

static scree_status draw_children(svg_reader *svg, svg_node node)
{
    for (node.element = node.element->first_child; node.element; node.element = node.element->next)
        TRY(draw_element(svg, node));

    return SCREE_OK;
}

/* Whether a <switch> may choose this child: a graphic, of a kind that needs no extension. */
static bool is_choice(const xml_element *element)
{
    static const char *const others[] = {"g", "a", "use", "svg", "switch", "line", "text", "image"};
    text_span name = svg_element_name(element);
    bool is_graphic = svg_outliner_of(name) != NULL;

    for (size_t i = 0; i < COUNT_OF(others); i++)
        is_graphic |= span_is(name, others[i]);

    return is_graphic && !xml_attribute(element, "requiredextensions");
}

static scree_status draw_switch(svg_reader *svg, svg_node node)
{
    for (node.element = node.element->first_child; node.element; node.element = node.element->next) {
        if (is_choice(node.element))
            return draw_element(svg, node);

        svg->budget -= (int64_t)node.element->size + COST_OF_AN_ELEMENT;
    }

    return SCREE_OK;
}

static scree_status move_to_place(svg_node *node)
{
    scree_vec2 place = {0};

    TRY(svg_length(node, "x", node->viewport.x, &place.x));
    TRY(svg_length(node, "y", node->viewport.y, &place.y));
    node->transform = affine_compose(node->transform, affine_move(place.x, place.y));
    return SCREE_OK;
}

static scree_status read_size(const svg_node *node, scree_vec2 *size)
{
    TRY(svg_length(node, "width", node->viewport.x, &size->x));
    return svg_length(node, "height", node->viewport.y, &size->y);
}

/* An inner <svg> or a <symbol>. The size on the <use> that calls it up, if there is one, comes first. */
static scree_status draw_viewport(svg_reader *svg, svg_node node, const svg_node *use)
{
    scree_vec2 size = node.viewport;
    scree_box box;
    bool has_box = false;

    TRY(move_to_place(&node));
    TRY(read_size(&node, &size));
    TRY(use ? read_size(use, &size) : SCREE_OK);
    TRY(svg_view_box(&node, &box, &has_box));

    node.viewport = size;

    if (has_box) {
        node.transform = affine_compose(node.transform, svg_fit_view_box(&node, box, size));
        node.viewport = (scree_vec2){box.max.x - box.min.x, box.max.y - box.min.y};
    }

    return draw_children(svg, node);
}

static scree_status enter_element(svg_reader *svg, svg_node *node)
{
    if (svg->depth > XML_DEEPEST_NESTING)
        return FAIL_AT(&node->in->error, SCREE_OUT_OF_RANGE, node->element->line,
                       "<use> refers to itself, or nests deeper than the limit of %d", XML_DEEPEST_NESTING);

    svg_warn_of_properties(node);
    return svg_apply_transform(node);
}

static scree_status draw_use(svg_reader *svg, svg_node use)
{
    const char *link = xml_attribute(use.element, "href");

    link = link ? link : xml_attribute(use.element, "xlink:href");
    TRY(move_to_place(&use));

    svg_node target = use;
    target.element = link && scan_char(&link, '#') ? xml_find(&svg->document, link) : NULL;

    if (!target.element) {
        warn(&use, "ignored a <use> of something that is not in the file");
        return SCREE_OK;
    }

    if (!span_is(svg_element_name(target.element), "symbol") &&
        !span_is(svg_element_name(target.element), "svg"))
        return draw_element(svg, target);

    svg->budget -= (int64_t)target.element->size;
    svg_apply_style(&target, &svg->sheet);
    TRY(enter_element(svg, &target));
    return draw_viewport(svg, target, &use);
}

static scree_status draw_by_name(svg_reader *svg, svg_node node)
{
    text_span name = svg_element_name(node.element);
    svg_outliner *outline = svg_outliner_of(name);
    bool is_group = span_is(name, "g") || span_is(name, "a") || node.element == svg->document.root;

    if (span_is(name, "text") || span_is(name, "flowroot"))
        warn(&node, "ignored text; convert it to paths to keep it");
    else if (span_is(name, "image") || span_is(name, "foreignobject"))
        warn(&node, "ignored an embedded image or object");

    if (!outline && !is_group && !span_is(name, "use") && !span_is(name, "svg") && !span_is(name, "switch"))
        return SCREE_OK;

    TRY(enter_element(svg, &node));

    if (outline)
        return draw_shape(svg, &node, outline);

    if (is_group)
        return draw_children(svg, node);

    if (span_is(name, "svg"))
        return draw_viewport(svg, node, NULL);

    return span_is(name, "use") ? draw_use(svg, node) : draw_switch(svg, node);
}

static scree_status draw_element(svg_reader *svg, svg_node node)
{
    svg->budget -= (int64_t)node.element->size + COST_OF_AN_ELEMENT;

    if (svg->budget < 0)
        return FAIL_AT(&node.in->error, SCREE_OUT_OF_RANGE, node.element->line,
                       "<use> repeats more of the drawing than the limit allows");

    svg_apply_style(&node, &svg->sheet);

    if (!node.is_displayed)
        return SCREE_OK;

    svg->depth++;
    scree_status status = draw_by_name(svg, node);
    svg->depth--;

    if (status != SCREE_OK && node.in->error.element == NO_ELEMENT)
        node.in->error.element = node.element->line;

    return status;
}

static scree_status draw_root(svg_reader *svg, svg_node root, double tolerance)
{
    *svg->art = (drawing){.in = root.in, .page = svg->art->page};
    svg->tolerance = tolerance;
    svg->budget = BASE_BUDGET + BUDGET_A_BYTE * (int64_t)root.in->size;
    return draw_element(svg, root);
}

/* The viewBox, or else the width and height, or else the bounds of a first, rough drawing. */
static scree_status find_page(svg_reader *svg, svg_node *root)
{
    scree_box *page = &svg->art->page;
    scree_vec2 size = {0};
    bool has_box = false;

    TRY(svg_view_box(root, page, &has_box));

    if (!has_box) {
        TRY(read_size(root, &size));
        page->max = (scree_vec3){size.x, size.y, 0};
    }

    if (has_box || (size.x > 0 && size.y > 0)) {
        root->viewport = (scree_vec2){page->max.x - page->min.x, page->max.y - page->min.y};
        return SCREE_OK;
    }

    /* What CSS gives a picture of no size. */
    root->viewport = (scree_vec2){300, 150};

    scree_report *report = root->in->report;

    root->in->report = NULL;
    TRY(draw_root(svg, *root, HUGE_VAL));
    root->in->report = report;

    *page = drawing_bounds(svg->art);
    return SCREE_OK;
}

static void turn_y_up(drawing *art)
{
    scree_box page = art->page;
    scree_box bounds = drawing_bounds(art);
    double slack = longer_side(page) / 100;

    if (art->points.count > 0 && (bounds.min.x < page.min.x - slack || bounds.max.x > page.max.x + slack ||
                                  bounds.min.y < page.min.y - slack || bounds.max.y > page.max.y + slack))
        report_warning(art->in->report, NO_ELEMENT, "kept shapes that reach beyond the page");

    for (uint32_t i = 0; i < art->points.count; i++)
        art->points.items[i].y = page.min.y + page.max.y - art->points.items[i].y;
}

scree_status read_svg(drawing *art, const scree_map_read_desc *desc)
{
    svg_reader svg = {.art = art, .with_materials = desc->materials};

    TRY(xml_parse(art->in, &svg.document));

    svg_node root = {
        .in = art->in,
        .element = svg.document.root,
        .style = {.fill = span_of("black"), .color = span_of("black"), .fill_rule = SCREE_NON_ZERO},
        .transform = affine_move(0, 0),
    };

    if (!span_is(svg_element_name(root.element), "svg"))
        return FAIL_AT(&art->in->error, SCREE_BAD_DATA, root.element->line,
                       "expected an SVG, but the outermost element is <%s>", root.element->name);

    TRY(survey_element(&svg, root.element));
    TRY(find_page(&svg, &root));
    TRY(page_check(art->page, &art->in->error));
    TRY(draw_root(&svg, root, longer_side(art->page) / PAGE_FINENESS));
    turn_y_up(art);
    return SCREE_OK;
}
