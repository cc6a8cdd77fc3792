/* Builds the tree from expat's events. Expat loads no external entity, and bounds how far others expand. */

#include "io/svg/xml.h"

#include "io/text.h"

#include <expat.h>

typedef struct xml_builder {
    input *in;
    XML_Parser parser;
    xml_document *document;
    xml_element *open;
    uint32_t depth;
    int64_t skipped_lines;
    scree_status status;
} xml_builder;

static int64_t current_line(const xml_builder *builder)
{
#if XML_MAJOR_VERSION > 2 || XML_MINOR_VERSION >= 9
    return builder->skipped_lines + (int64_t)XML_GetCurrentLineNumber64(builder->parser);
#else
    return builder->skipped_lines + (int64_t)XML_GetCurrentLineNumber(builder->parser);
#endif
}

static scree_status copy_text(arena *scratch, xml_element *element, const char *text, const char **copy)
{
    size_t size = strlen(text) + 1;
    char *room = ARENA_ARRAY(scratch, char, size);
    TRY_MEMORY(room);

    *copy = memcpy(room, text, size);
    element->size += size;
    return SCREE_OK;
}

static scree_status copy_tag(arena *scratch, xml_element *element, const char *name, const char **attributes)
{
    size_t count = 0;

    while (attributes[count])
        count++;

    element->attributes = ARENA_ZEROED(scratch, const char *, count + 1);
    TRY_MEMORY(element->attributes);

    for (size_t i = 0; i < count; i++)
        TRY(copy_text(scratch, element, attributes[i], &element->attributes[i]));

    return copy_text(scratch, element, name, &element->name);
}

static scree_status index_by_id(xml_document *document, xml_element *element)
{
    const char *id = xml_attribute(element, "id");
    if (!id)
        return SCREE_OK;

    uint64_t hash = span_hash(span_of(id));
    uint32_t number;

    TRY(key_table_add(&document->ids, &hash, &number));
    return number < document->identified.count
               ? SCREE_OK
               : LIST_PUSH(document->ids.scratch, &document->identified, element);
}

static scree_status open_element(xml_builder *builder, const char *name, const char **attributes)
{
    if (++builder->depth > XML_DEEPEST_NESTING)
        return FAIL_AT(&builder->in->error, SCREE_OUT_OF_RANGE, current_line(builder),
                       "elements nest deeper than the limit of %d", XML_DEEPEST_NESTING);

    xml_element *parent = builder->open;
    xml_element *element = ARENA_ARRAY(&builder->in->scratch, xml_element, 1);
    TRY_MEMORY(element);

    *element = (xml_element){.parent = parent, .line = current_line(builder)};
    TRY(copy_tag(&builder->in->scratch, element, name, attributes));

    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
        parent->last_child = element;
    } else {
        builder->document->root = element;
    }

    builder->open = element;
    return index_by_id(builder->document, element);
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes)
{
    xml_builder *builder = user;

    if (builder->status == SCREE_OK)
        builder->status = open_element(builder, name, attributes);

    if (builder->status != SCREE_OK)
        XML_StopParser(builder->parser, XML_FALSE);
}

static void XMLCALL on_end(void *user, const XML_Char *name)
{
    xml_builder *builder = user;

    (void)name;

    if (builder->status == SCREE_OK) {
        builder->open = builder->open->parent;
        builder->depth--;
    }
}

static bool is_style_sheet(const xml_element *element)
{
    return span_is(span_of(element->name), "style") || span_is(span_of(element->name), "svg:style");
}

static scree_status keep_text(xml_builder *builder, const char *text, uint32_t length)
{
    xml_element *element = builder->open;

    TRY(LIST_RESERVE(&builder->in->scratch, &element->text, length + 1));
    memcpy(element->text.items + element->text.count, text, length);
    element->text.count += length;
    element->text.items[element->text.count] = '\0';
    return SCREE_OK;
}

static void XMLCALL on_text(void *user, const XML_Char *text, int length)
{
    xml_builder *builder = user;

    if (builder->status != SCREE_OK || !is_style_sheet(builder->open))
        return;

    builder->status = keep_text(builder, text, (uint32_t)length);

    if (builder->status != SCREE_OK)
        XML_StopParser(builder->parser, XML_FALSE);
}

static scree_status explain_failure(xml_builder *builder)
{
    enum XML_Error cause = XML_GetErrorCode(builder->parser);

    if (builder->status != SCREE_OK)
        return builder->status;

    if (cause == XML_ERROR_NO_MEMORY)
        return SCREE_OUT_OF_MEMORY;

    return FAIL_AT(&builder->in->error, SCREE_BAD_DATA, current_line(builder), "the XML is malformed: %s",
                   cause == XML_ERROR_NO_ELEMENTS ? "it ends too soon" : XML_ErrorString(cause));
}

scree_status xml_parse(input *in, xml_document *document)
{
    const char *text = skip_space(in->text);

    /* Whatever encoding the file declares, its geometry is in ASCII, and any byte is valid Latin-1. */
    xml_builder builder = {
        .in = in,
        .parser = XML_ParserCreate("ISO-8859-1"),
        .document = document,
        .skipped_lines = input_line_at(in, text) - 1,
    };
    TRY_MEMORY(builder.parser);

    *document = (xml_document){.ids = {.scratch = &in->scratch, .key_size = sizeof(uint64_t)}};
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);

    bool parsed = XML_Parse(builder.parser, text, (int)strlen(text), XML_TRUE) == XML_STATUS_OK;
    scree_status status = parsed ? builder.status : explain_failure(&builder);

    XML_ParserFree(builder.parser);
    return status;
}

const char *xml_attribute(const xml_element *element, const char *name)
{
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (lower_case(pair[0][0]) == name[0] && span_is(span_of(pair[0]), name))
            return pair[1];

    return NULL;
}

const xml_element *xml_find(const xml_document *document, const char *id)
{
    uint64_t hash = span_hash(span_of(id));
    uint32_t number = key_table_find(&document->ids, &hash);

    return number == NO_INDEX ? NULL : document->identified.items[number];
}
