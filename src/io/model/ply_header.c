/* Reads the header of a PLY, and writes that of its plain copy. */

#include "io/model/ply.h"
#include "io/path.h"

#include <stdio.h>

static const number_type number_types[] = {
    {"char", "int8", 1, true, false},    {"uchar", "uint8", 1, false, false},
    {"short", "int16", 2, true, false},  {"ushort", "uint16", 2, false, false},
    {"int", "int32", 4, true, false},    {"uint", "uint32", 4, false, false},
    {"float", "float32", 4, true, true}, {"double", "float64", 8, true, true},
};

static const char *const slot_names[SLOT_COUNT][3] = {
    {"x"},
    {"y"},
    {"z"},
    {"nx"},
    {"ny"},
    {"nz"},
    {"s", "u", "texture_u"},
    {"t", "v", "texture_v"},
    {"red", "r", "diffuse_red"},
    {"green", "g", "diffuse_green"},
    {"blue", "b", "diffuse_blue"},
    {"alpha", "a"},
};

static scree_status find_type(ply_check *ply, text_span name, const number_type **type)
{
    for (*type = number_types; *type < number_types + COUNT_OF(number_types); ++*type)
        if (span_is(name, (*type)->name) || span_is(name, (*type)->sized_name))
            return SCREE_OK;

    return expected(ply, name, "a type of number");
}

static int find_slot(const element *owner, text_span name, bool is_list)
{
    if (is_list)
        return owner->is_face && (span_is(name, "vertex_indices") || span_is(name, "vertex_index")) ? CORNERS
                                                                                                    : UNUSED;

    for (int slot = 0; owner->is_vertex && slot < SLOT_COUNT; slot++)
        for (size_t i = 0; i < COUNT_OF(slot_names[slot]) && slot_names[slot][i]; i++)
            if (span_is(name, slot_names[slot][i]))
                return slot;

    return UNUSED;
}

static scree_status read_property(ply_check *ply, text_line *line)
{
    element *owner = &ply->elements.items[ply->elements.count - 1];
    text_span word = next_token(line);
    property field = {0};

    if (span_is(word, "list")) {
        TRY(find_type(ply, next_token(line), &field.count_type));
        word = next_token(line);
    }

    TRY(find_type(ply, word, &field.type));
    word = next_token(line);
    field.slot = find_slot(owner, word, field.count_type != NULL);

    if (field.slot != UNUSED && ply->has_slot[field.slot])
        field.slot = UNUSED;

    if (field.slot != UNUSED)
        ply->has_slot[field.slot] = true;
    else if (owner->is_face && (span_is(word, "red") || span_is(word, "texcoord")))
        report_warning(ply->in->report, line->number, "colours and UVs that belong to faces are left out");

    return LIST_PUSH(&ply->in->scratch, &owner->properties, field);
}

static scree_status read_element(ply_check *ply, text_line *line)
{
    text_span name = next_token(line);
    double count;

    if (!scan_number(&line->cursor, &count) || !is_count(count, UINT32_MAX))
        return expected(ply, span_of(line->cursor), "a count");

    element group = {.is_vertex = span_is(name, "vertex") && count > 0 && ply->vertex_count == 0,
                     .is_face = span_is(name, "face") && count > 0 && ply->face_count == 0,
                     .count = (uint32_t)count};

    ply->vertex_count += group.is_vertex ? group.count : 0;
    ply->face_count += group.is_face ? group.count : 0;
    return LIST_PUSH(&ply->in->scratch, &ply->elements, group);
}

scree_status read_ply_header(ply_check *ply)
{
    text_line *line = &ply->copy->line;

    next_line(line);

    if (!span_is(next_token(line), "ply"))
        return FAIL(&ply->in->error, SCREE_BAD_DATA, "the file does not begin as a PLY does");

    while (next_line(line)) {
        text_span keyword = next_token(line);

        if (span_is(keyword, "end_header"))
            return SCREE_OK;

        if (span_is(keyword, "format"))
            ply->is_big_endian = span_is(next_token(line), "binary_big_endian");
        else if (span_is(keyword, "element"))
            TRY(read_element(ply, line));
        else if (span_is(keyword, "property") && ply->elements.count > 0)
            TRY(read_property(ply, line));
        else if (span_is(keyword, "comment") && span_is(next_token(line), "texturefile"))
            TRY_MEMORY(ply->texture = path_join(&ply->in->scratch, span_trim(span_of(line->cursor)), "\n"));
    }

    return expected(ply, span_of(""), "`end_header`");
}

scree_status write_ply_header(ply_check *ply)
{
    rewrite *copy = ply->copy;
    char line[128];

    TRY(put_text(copy, "ply\nformat binary_little_endian 1.0\n"));

    if (ply->texture) {
        TRY(put_text(copy, "comment TextureFile "));
        TRY(put_text(copy, ply->texture));
    }

    /* Assimp would take a first byte that is a line's end for part of the header. */
    (void)snprintf(line, sizeof line, "element vertex %u\nproperty float padding\n", ply->vertex_count);
    TRY(put_text(copy, line));

    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        (void)snprintf(line, sizeof line, "property float %s\n", slot_names[slot][0]);
        TRY(put_text(copy, ply->has_slot[slot] ? line : ""));
    }

    (void)snprintf(line, sizeof line, "element face %u\nproperty list int int vertex_indices\nend_header\n",
                   ply->face_count);
    return put_text(copy, line);
}
