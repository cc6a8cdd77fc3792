/* The records of an FBX, whether it is binary or text. */

#ifndef IO_FBX_RECORDS_H
#define IO_FBX_RECORDS_H

#include "io/input.h"
#include "io/text.h"

typedef struct fbx_record {
    text_span name;
    int depth; /* 0 at the top */
    bool is_binary;
    const char *next, *end; /* of its properties. In text, the end is the file's */
} fbx_record;

typedef scree_status fbx_visitor(void *user, fbx_record record);

/* Checks that the records nest and reach the end, and visits each before those within it. The
   file is binary unless the input has text. */
scree_status fbx_walk(input *in, fbx_visitor *visit, void *user);

/* These take the record's next property. One of another type gives zero. */
int64_t fbx_take_id(fbx_record *record);
text_span fbx_take_string(fbx_record *record);
uint32_t fbx_take_array_length(fbx_record *record);

/* Of an array of indices. A negative one counts as the greatest. It gives 0 for none. */
scree_status fbx_take_greatest_index(input *in, fbx_record *record, uint32_t *greatest);

#endif
