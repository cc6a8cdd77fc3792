/* Checks of a model's file before assimp parses it.

   Assimp trusts its input: it fills in what a file that is cut short lacks, skips what it does not expect,
   and may crash or hang on a count that is wrong. A check names the fault and its line, and gives assimp the
   file in the plainest spelling. Assimp's numbers are floats, so the text of a model that lies far from the
   origin is moved there first. */

#ifndef IO_MODEL_CHECK_H
#define IO_MODEL_CHECK_H

#include "io/model/model.h"
#include "io/text.h"

/* Each leaves its result in the reader. */
scree_status check_obj(model_reader *from);
scree_status check_stl(model_reader *from);
scree_status check_ply(model_reader *from);
scree_status check_gltf(model_reader *from);
scree_status check_fbx(model_reader *from);

/* Replaces the contents of a library of materials that the model names. */
scree_status check_mtl(input *model, const char *name, byte_span *contents);

/* Its size is that of its count of triangles. */
bool is_binary_stl(const input *in);

/* A line of the input's text, as a string of its own. */
typedef struct text_line {
    const char *cursor;
    int64_t number;

    const char *rest; /* of the text */
    int64_t lines_passed;
    char *buffer;
    bool has_comments; /* from a # on; a backslash at the end of a line then joins it to the next */
} text_line;

scree_status start_lines(input *in, bool has_comments, text_line *line);

/* Skips lines that are blank. Returns false at the end of the text. */
bool next_line(text_line *line);

/* What reaches to the next white space. Empty at the end of the line. */
text_span next_token(text_line *line);

/* The same, on whichever line it is. Empty at the end of the text. */
text_span next_word(text_line *line);

static inline bool at_line_end(const text_line *line)
{
    return *skip_space(line->cursor) == '\0';
}

/* The file for assimp, as it is written. */
typedef struct rewrite {
    model_reader *from;
    input *in;
    text_line line;
    LIST_OF(char) text;
    double low[3], high[3]; /* of the positions */
} rewrite;

/* Has `copy_file` check and copy all of the file, and again with a shift if that turns out to be needed. */
scree_status rewrite_file(model_reader *from, scree_status (*copy_file)(rewrite *copy));

scree_status put_span(rewrite *copy, text_span text);
scree_status put_text(rewrite *copy, const char *text);

/* A line of its own, unless the name is empty or too long. */
scree_status put_named(rewrite *copy, const char *keyword, text_span name);

/* Notes a coordinate of a position, and gives it with the shift. */
double shift_coordinate(rewrite *copy, int axis, double value);

/* Copies the line's next number, with a space after it. `axis` is that of a position, or NO_AXIS. */
scree_status copy_number(rewrite *copy, int axis, double *value);

/* Copies three numbers. */
scree_status copy_position(rewrite *copy);

enum {
    NO_AXIS = -1
};

#endif
