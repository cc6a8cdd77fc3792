/* An XML document as a tree of elements, without any text but that of its style sheets. */

#ifndef IO_SVG_XML_H
#define IO_SVG_XML_H

#include "io/input.h"
#include "io/key_table.h"

enum {
    XML_DEEPEST_NESTING = 256
};

typedef struct xml_element {
    const char *name;
    const char **attributes; /* names and values in turn, and then NULL */
    struct xml_element *parent, *first_child, *last_child, *next;
    size_t size; /* bytes of the name and the attributes */
    int64_t line;
    LIST_OF(char) text; /* of a <style> only; a NUL follows it, if there is any */
} xml_element;

typedef struct xml_document {
    xml_element *root;
    key_table ids; /* of hashes */
    LIST_OF(xml_element *) identified;
} xml_document;

/* Parses the input's text. The tree lives in the input's scratch memory. */
scree_status xml_parse(input *in, xml_document *document);

/* The attribute's value, or NULL. `name` is in lower case, and matches in any. */
const char *xml_attribute(const xml_element *element, const char *name);

/* The first element with this id, or NULL. */
const xml_element *xml_find(const xml_document *document, const char *id);

#endif
