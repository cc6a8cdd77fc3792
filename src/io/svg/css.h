/* The syntax of CSS: rules, simple selectors and declarations. A cursor is what is left of a text. */

#ifndef IO_SVG_CSS_H
#define IO_SVG_CSS_H

#include "io/text.h"

typedef struct css_rule {
    text_span selectors; /* or the start of an at-rule, such as "@media print" */
    text_span declarations;
} css_rule;

/* An element's name, a class or an id, or a name with one of the other two. */
typedef struct css_selector {
    text_span element; /* empty for any */
    char mark;         /* '.' if `label` is a class, '#' if it is an id, and 0 if there is none */
    text_span label;
} css_selector;

typedef struct css_declaration {
    text_span name, value;
    bool important;
} css_declaration;

/* Each gives false at the end of the text. A malformed declaration has no name. */
bool css_next_rule(text_span *cursor, css_rule *rule);
bool css_next_selector(text_span *cursor, text_span *selector);
bool css_next_declaration(text_span *cursor, css_declaration *declaration);

/* False for a selector of any other form. */
bool css_parse_selector(text_span text, css_selector *selector);

#endif
