/* What the checks of the text formats share: lines, tokens, and the copy that they write. */

#include "io/model/check.h"

#include <float.h>

enum {
    FAR_AWAY = 16,       /* times the model's size; nearer, a float's rounding costs at most four bits */
    LONGEST_NUMBER = 24, /* assimp misreads a longer run of digits */
    LONGEST_NAME = 1000, /* and its strings end at 1,024 bytes */
};

scree_status start_lines(input *in, bool has_comments, text_line *line)
{
    *line = (text_line){.rest = in->text, .has_comments = has_comments};
    line->cursor = line->buffer = ARENA_ARRAY(&in->scratch, char, strlen(in->text) + 1);
    TRY_MEMORY(line->buffer);

    line->buffer[0] = '\0';
    return SCREE_OK;
}

/* A # within a name, as in "Material#2", begins no comment. */
static bool begins_comment(const char *line, size_t at)
{
    return line[at] == '#' && (at == 0 || is_space(line[at - 1]));
}

static void take_line(text_line *line)
{
    size_t length = 0;

    for (bool goes_on = true; goes_on;) {
        size_t whole = strcspn(line->rest, "\n"), kept = 0;

        while (kept < whole && !(line->has_comments && begins_comment(line->rest, kept)))
            kept++;

        memcpy(line->buffer + length, line->rest, kept);
        length += kept;
        goes_on = line->has_comments && kept > 0 && line->rest[kept - 1] == '\\' && line->rest[kept] == '\n';

        if (goes_on)
            line->buffer[length - 1] = ' ';

        line->rest += whole + (line->rest[whole] == '\n');
        line->lines_passed++;
    }

    line->buffer[length] = '\0';
    line->cursor = line->buffer;
}

bool next_line(text_line *line)
{
    line->cursor = "";

    while (at_line_end(line) && *line->rest) {
        line->number = line->lines_passed + 1;
        take_line(line);
    }

    return !at_line_end(line);
}

text_span next_token(text_line *line)
{
    text_span token = token_at(skip_space(line->cursor));

    line->cursor = token.start + token.length;
    return token;
}

text_span next_word(text_line *line)
{
    if (at_line_end(line))
        next_line(line);

    return next_token(line);
}

scree_status put_span(rewrite *copy, text_span text)
{
    TRY(LIST_RESERVE(&copy->in->scratch, &copy->text, text.length));
    memcpy(copy->text.items + copy->text.count, text.start, text.length);
    copy->text.count += (uint32_t)text.length;
    return SCREE_OK;
}

scree_status put_text(rewrite *copy, const char *text)
{
    return put_span(copy, span_of(text));
}

scree_status put_named(rewrite *copy, const char *keyword, text_span name)
{
    if (name.length == 0 || name.length > LONGEST_NAME)
        return SCREE_OK;

    TRY(put_text(copy, keyword));
    TRY(put_span(copy, name));
    return put_text(copy, "\n");
}

double shift_coordinate(rewrite *copy, int axis, double value)
{
    copy->low[axis] = lesser(copy->low[axis], value);
    copy->high[axis] = greater(copy->high[axis], value);
    return value - component(copy->from->shift, axis);
}

scree_status copy_number(rewrite *copy, int axis, double *value)
{
    text_span token = next_token(&copy->line);
    const char *end = token.start;
    char respelt[NUMBER_TEXT_SIZE];

    if (!scan_number(&end, value) || end != copy->line.cursor || fabs(*value) > FLT_MAX)
        return input_expected(copy->in, copy->line.number, token.start, "a finite number");

    double shifted = axis == NO_AXIS ? *value : shift_coordinate(copy, axis, *value);

    if (shifted != *value || token.length > LONGEST_NUMBER || !is_digit(token.start[token.start[0] == '-']))
        token = (text_span){respelt, format_number(respelt, shifted)};

    TRY(put_span(copy, token));
    return put_text(copy, " ");
}

scree_status copy_position(rewrite *copy)
{
    double value;

    for (int axis = 0; axis < 3; axis++)
        TRY(copy_number(copy, axis, &value));

    return SCREE_OK;
}

static scree_status copy_once(rewrite *copy, scree_status (*copy_file)(rewrite *copy))
{
    copy->text.count = 0;

    if (copy->in->text)
        TRY(start_lines(copy->in, copy->from->format == SCREE_FORMAT_OBJ, &copy->line));

    TRY(copy_file(copy));
    copy->from->checked = (byte_span){(const uint8_t *)copy->text.items, copy->text.count};
    return SCREE_OK;
}

scree_status rewrite_file(model_reader *from, scree_status (*copy_file)(rewrite *copy))
{
    rewrite copy = {.from = from,
                    .in = from->in,
                    .low = {INFINITY, INFINITY, INFINITY},
                    .high = {-INFINITY, -INFINITY, -INFINITY}};

    TRY(copy_once(&copy, copy_file));

    scree_box bounds = {{copy.low[0], copy.low[1], copy.low[2]}, {copy.high[0], copy.high[1], copy.high[2]}};

    if (!(largest_magnitude(box_center(bounds)) > FAR_AWAY * largest_magnitude(box_size(bounds))))
        return SCREE_OK;

    /* The warnings have been given. */
    scree_report *report = from->in->report;

    from->in->report = NULL;
    from->shift = box_center(bounds);

    scree_status status = copy_once(&copy, copy_file);

    from->in->report = report;
    return status;
}
