/* Rules with the same selector are folded into one as they are read. An element then looks up the few
   selectors that could match it, so its cost does not depend on the size of the sheet. */

#include "io/svg/svg_cascade.h"

#include "core/random.h"
#include "io/svg/css.h"

/* The parts of a rank, above the 32 bits that hold the order of the rules. An attribute has none. */
enum {
    WEIGHT_OF_A_RULE = 1,
    WEIGHT_OF_A_NAME = 2,
    WEIGHT_OF_A_CLASS = 4,
    WEIGHT_OF_AN_ID = 8,
    WEIGHT_OF_INLINE_STYLE = 16,
    WEIGHT_OF_IMPORTANCE = 32,

    MOST_SELECTORS = 1 << 18,
};

static const char *const property_names[SVG_PROPERTY_COUNT] = {
    [SVG_FILL] = "fill",
    [SVG_FILL_RULE] = "fill-rule",
    [SVG_FILL_OPACITY] = "fill-opacity",
    [SVG_COLOR] = "color",
    [SVG_STROKE] = "stroke",
    [SVG_VISIBILITY] = "visibility",
    [SVG_DISPLAY] = "display",
    [SVG_OPACITY] = "opacity",
    [SVG_CLIP_PATH] = "clip-path",
    [SVG_MASK] = "mask",
    [SVG_FILTER] = "filter",
    [SVG_MARKER_START] = "marker-start",
    [SVG_MARKER_MID] = "marker-mid",
    [SVG_MARKER_END] = "marker-end",
    [SVG_TRANSFORM_ORIGIN] = "transform-origin",
    [SVG_CSS_TRANSFORM] = "transform",
};

text_span svg_element_name(const xml_element *element)
{
    return span_of(element->name + (span_starts_with(span_of(element->name), "svg:") ? 4 : 0));
}

static uint64_t rank_of(uint32_t weight, uint32_t order)
{
    return (uint64_t)weight << 32 | order;
}

static void declare(svg_properties *properties, size_t property, text_span value, uint64_t rank)
{
    if (value.length > 0 && rank >= properties->ranks[property]) {
        properties->values[property] = value;
        properties->ranks[property] = rank;
    }
}

static void declare_all(svg_properties *properties, const svg_properties *more, uint64_t added_rank)
{
    for (size_t i = 0; i < SVG_PROPERTY_COUNT; i++)
        declare(properties, i, more->values[i], more->ranks[i] + added_rank);
}

/* Returns whether any of the declarations is of a known property. */
static bool read_declarations(text_span text, uint64_t rank, svg_properties *properties)
{
    bool found = false;

    for (css_declaration next; css_next_declaration(&text, &next);) {
        for (size_t i = 0; i < SVG_PROPERTY_COUNT; i++) {
            if (span_is(next.name, property_names[i])) {
                declare(properties, i, next.value,
                        rank + rank_of(next.important ? WEIGHT_OF_IMPORTANCE : 0, 0));
                found = true;
            }
        }
    }

    return found;
}

static uint64_t key_of(uint64_t name_hash, char mark, text_span label)
{
    return scramble(name_hash + (uint8_t)mark) + span_hash(label);
}

static uint32_t weight_of(css_selector selector)
{
    uint32_t weight = WEIGHT_OF_A_RULE + (selector.element.length > 0 ? WEIGHT_OF_A_NAME : 0);

    if (selector.mark == 0)
        return weight;

    return weight + (selector.mark == '#' ? WEIGHT_OF_AN_ID : WEIGHT_OF_A_CLASS);
}

static scree_status add_selector(svg_sheet *sheet, input *in, css_selector selector,
                                 const svg_properties *declared)
{
    uint64_t key = key_of(span_hash(selector.element), selector.mark, selector.label);
    uint32_t number;

    TRY(key_table_add(&sheet->selectors, &key, &number));

    if (number == MOST_SELECTORS)
        return FAIL(&in->error, SCREE_OUT_OF_RANGE,
                    "the style sheets have more selectors than the limit of %d", MOST_SELECTORS);

    if (number == sheet->declared.count)
        TRY(LIST_PUSH(&in->scratch, &sheet->declared, (svg_properties){0}));

    declare_all(&sheet->declared.items[number], declared, rank_of(weight_of(selector), 0));
    return SCREE_OK;
}

static scree_status add_rule(svg_sheet *sheet, input *in, int64_t line, css_rule rule)
{
    svg_properties declared = {0};

    if (span_starts_with(rule.selectors, "@")) {
        if (!span_starts_with(rule.selectors, "@font-face") && !span_starts_with(rule.selectors, "@charset"))
            report_warning(in->report, line, "ignored a CSS at-rule, such as @media or @import");

        return SCREE_OK;
    }

    if (!read_declarations(rule.declarations, rank_of(0, sheet->rule_count++), &declared))
        return SCREE_OK;

    for (text_span text; css_next_selector(&rule.selectors, &text);) {
        css_selector selector;

        if (css_parse_selector(text, &selector))
            TRY(add_selector(sheet, in, selector, &declared));
        else
            report_warning(in->report, line, "ignored a complex CSS selector; export with inline styles");
    }

    return SCREE_OK;
}

static text_span attribute_of(const xml_element *element, const char *name)
{
    const char *value = xml_attribute(element, name);

    return span_trim(span_of(value ? value : ""));
}

scree_status svg_sheet_add(svg_sheet *sheet, input *in, const xml_element *style)
{
    text_span media = attribute_of(style, "media");
    text_span text = {style->text.count > 0 ? style->text.items : "", style->text.count};

    if (media.length > 0 && !span_is(media, "all") && !span_is(media, "screen")) {
        report_warning(in->report, style->line, "ignored a CSS style sheet for other media");
        return SCREE_OK;
    }

    sheet->selectors.scratch = &in->scratch;
    sheet->selectors.key_size = sizeof(uint64_t);

    for (css_rule rule; css_next_rule(&text, &rule);)
        TRY(add_rule(sheet, in, style->line, rule));

    return SCREE_OK;
}

/* The rules for this label, with the element's name before it and without. */
static void apply_rules(const svg_sheet *sheet, uint64_t name_hash, char mark, text_span label,
                        svg_properties *properties)
{
    const uint64_t keys[] = {key_of(span_hash(span_of("")), mark, label), key_of(name_hash, mark, label)};

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        uint32_t number = key_table_find(&sheet->selectors, &keys[i]);

        if (number != NO_INDEX)
            declare_all(properties, &sheet->declared.items[number], 0);
    }
}

static void apply_sheet(const svg_sheet *sheet, const xml_element *element, svg_properties *properties)
{
    uint64_t name_hash = span_hash(svg_element_name(element));
    const char *classes = attribute_of(element, "class").start;

    apply_rules(sheet, name_hash, 0, span_of(""), properties);
    apply_rules(sheet, name_hash, '#', attribute_of(element, "id"), properties);

    while (*classes) {
        text_span label = token_at(classes);

        apply_rules(sheet, name_hash, '.', label, properties);
        classes = skip_space(label.start + label.length);
    }
}

void svg_cascade(const svg_sheet *sheet, const xml_element *element, svg_properties *properties)
{
    *properties = (svg_properties){0};

    /* The transform attribute has a grammar of its own, and is read elsewhere. */
    for (size_t i = 0; i < SVG_PROPERTY_COUNT; i++)
        if (i != SVG_CSS_TRANSFORM)
            declare(properties, i, attribute_of(element, property_names[i]), 0);

    if (sheet->declared.count > 0)
        apply_sheet(sheet, element, properties);

    read_declarations(attribute_of(element, "style"), rank_of(WEIGHT_OF_INLINE_STYLE, 0), properties);

    for (size_t i = 0; i < SVG_PROPERTY_COUNT; i++)
        if (span_is(properties->values[i], "inherit"))
            properties->values[i].length = 0;
}
