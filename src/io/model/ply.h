/* The two parts of the check of a PLY: its header, and its elements. */

#ifndef IO_MODEL_PLY_H
#define IO_MODEL_PLY_H

#include "io/model/check.h"

typedef struct number_type {
    const char *name, *sized_name;
    uint32_t size;
    bool is_signed, is_real;
} number_type;

/* What is kept of a vertex, in the order in which it is written. */
enum {
    UNUSED = -1,
    FIRST_COLOR = 8,
    SLOT_COUNT = 12,
    CORNERS = SLOT_COUNT, /* the one list that is kept of a face */
};

typedef struct property {
    const number_type *type, *count_type; /* the second only for a list */
    int slot;
} property;

typedef struct element {
    bool is_vertex, is_face;
    uint32_t count;
    LIST_OF(property) properties;
} element;

typedef struct ply_check {
    rewrite *copy;
    input *in;
    bool is_text, is_big_endian;
    LIST_OF(element) elements;
    uint32_t vertex_count, face_count;
    bool has_slot[SLOT_COUNT + 1];
    const char *texture;
    LIST_OF(uint32_t) faces; /* each is a count and its indices */
    size_t next_byte;
} ply_check;

static inline scree_status expected(ply_check *ply, text_span found, const char *wanted)
{
    return input_expected(ply->in, ply->copy->line.number, found.start, wanted);
}

scree_status read_ply_header(ply_check *ply);
scree_status write_ply_header(ply_check *ply);

#endif
