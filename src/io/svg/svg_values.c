/* The small grammars of SVG's attributes: lengths, viewBoxes and transform lists. */

#include "io/svg/svg.h"

#include "core/trig.h"

#include <math.h>

enum {
    MOST_ARGUMENTS = 6
};

scree_status svg_bad_attribute(const svg_node *node, const char *name, const char *place, const char *wanted)
{
    text_span found = span_trim(span_of(place));

    if (found.length == 0)
        return FAIL_AT(&node->in->error, SCREE_BAD_DATA, node->element->line,
                       "in `%s` of <%s>: expected %s, but nothing follows", name, node->element->name,
                       wanted);

    return FAIL_AT(&node->in->error, SCREE_BAD_DATA, node->element->line,
                   "in `%s` of <%s>: expected %s, but found `%.*s`", name, node->element->name, wanted,
                   QUOTE(found));
}

bool svg_scan_number(const char **cursor, double *number)
{
    if (!scan_number(cursor, number))
        return false;

    scan_char(cursor, ',');
    return true;
}

scree_status svg_length(const svg_node *node, const char *name, double whole, double *length)
{
    /* Type is taken to be 16 pixels high. */
    const struct {
        const char *name;
        double size;
    } units[] = {
        {"", 1},    {"px", 1},  {"in", 96},  {"cm", 96 / 2.54}, {"mm", 96 / 25.4},  {"pt", 96.0 / 72},
        {"pc", 16}, {"em", 16}, {"rem", 16}, {"ex", 8},         {"%", whole / 100},
    };

    const char *text = xml_attribute(node->element, name);
    const char *after = text;
    double number;

    if (!text || !*skip_space(text) || span_is(span_trim(span_of(text)), "auto"))
        return SCREE_OK;

    if (!scan_number(&after, &number))
        return svg_bad_attribute(node, name, text, "a finite length");

    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (span_is(span_trim(span_of(after)), units[i].name)) {
            *length = number * units[i].size;
            return SCREE_OK;
        }
    }

    return svg_bad_attribute(node, name, after, "a unit such as px, mm or %");
}

scree_status svg_view_box(const svg_node *node, scree_box *box, bool *found)
{
    const char *at = xml_attribute(node->element, "viewbox");
    double numbers[4];

    if (!at || !*skip_space(at))
        return SCREE_OK;

    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (!svg_scan_number(&at, &numbers[i]))
            return svg_bad_attribute(node, "viewBox", at, "four finite numbers");

    if (numbers[2] > 0 && numbers[3] > 0) {
        *box =
            (scree_box){{numbers[0], numbers[1], 0}, {numbers[0] + numbers[2], numbers[1] + numbers[3], 0}};
        *found = true;
    }

    return SCREE_OK;
}

/* The share of the spare room that goes before the picture. */
static double alignment(const char *rule, const char *at_start, const char *at_end)
{
    if (strstr(rule, at_start))
        return 0;

    return strstr(rule, at_end) ? 1 : 0.5;
}

affine svg_fit_view_box(const svg_node *node, scree_box box, scree_vec2 size)
{
    const char *rule = xml_attribute(node->element, "preserveaspectratio");
    scree_vec2 extent = {box.max.x - box.min.x, box.max.y - box.min.y};
    scree_vec2 scale = {size.x / extent.x, size.y / extent.y};

    rule = rule ? rule : "";

    if (!strstr(rule, "none"))
        scale.x = scale.y = strstr(rule, "slice") ? fmax(scale.x, scale.y) : fmin(scale.x, scale.y);

    double x = (size.x - extent.x * scale.x) * alignment(rule, "xMin", "xMax") - box.min.x * scale.x;
    double y = (size.y - extent.y * scale.y) * alignment(rule, "YMin", "YMax") - box.min.y * scale.y;

    return (affine){scale.x, 0, 0, scale.y, x, y};
}

static double tangent(double degrees)
{
    scree_vec2 direction = unit_vector(degrees / 360);

    return direction.y / direction.x;
}

/* Arguments beyond `count` are zero. */
static bool transform_named(text_span name, const double *given, uint32_t count, affine *step)
{
    if (span_is(name, "matrix") && count == 6)
        *step = (affine){given[0], given[1], given[2], given[3], given[4], given[5]};
    else if (span_is(name, "translate") && (count == 1 || count == 2))
        *step = affine_move(given[0], given[1]);
    else if (span_is(name, "scale") && (count == 1 || count == 2))
        *step = affine_scale(given[0], given[count - 1]);
    else if (span_is(name, "skewx") && count == 1)
        *step = (affine){1, 0, tangent(given[0]), 1, 0, 0};
    else if (span_is(name, "skewy") && count == 1)
        *step = (affine){1, tangent(given[0]), 0, 1, 0, 0};
    else if (span_is(name, "rotate") && (count == 1 || count == 3))
        *step = affine_compose(affine_compose(affine_move(given[1], given[2]), affine_turn(given[0])),
                               affine_move(-given[1], -given[2]));
    else
        return false;

    return true;
}

scree_status svg_apply_transform(svg_node *node)
{
    const char *at = xml_attribute(node->element, "transform");

    if (!at || span_is(span_trim(span_of(at)), "none"))
        return SCREE_OK;

    for (; *skip_space(at); scan_char(&at, ',')) {
        text_span name = scan_word(&at);
        double arguments[MOST_ARGUMENTS] = {0};
        uint32_t count = 0;
        bool opened = scan_char(&at, '(');
        affine step;

        while (count < MOST_ARGUMENTS && svg_scan_number(&at, &arguments[count]))
            count++;

        if (!opened || !scan_char(&at, ')') || !transform_named(name, arguments, count, &step))
            return svg_bad_attribute(node, "transform", name.start, "a transform such as rotate(45)");

        node->transform = affine_compose(node->transform, step);
    }

    return SCREE_OK;
}
