/* Checks an MTL, and copies what a model keeps of it. A model is of use without its looks, so each fault here
   is only a warning. */

#include "io/model/check.h"

#include <stdio.h>

/* Assimp refuses a file of only a few bytes. */
#define FIRST_LINE "# Materials\n"

typedef enum statement_kind {
    COLOR,
    NUMBER,
    TEXTURE,
} statement_kind;

typedef struct statement {
    const char *word, *spelling;
    statement_kind kind;
} statement;

static const statement statements[] = {
    {"kd", "Kd ", COLOR},       {"ke", "Ke ", COLOR},           {"d", "d ", NUMBER},
    {"tr", "Tr ", NUMBER},      {"ns", "Ns ", NUMBER},          {"pm", "Pm ", NUMBER},
    {"pr", "Pr ", NUMBER},      {"map_kd", "map_Kd ", TEXTURE}, {"map_ke", "map_Ke ", TEXTURE},
    {"norm", "norm ", TEXTURE},
};

static void warn_of_line(rewrite *copy, const char *fault)
{
    report_warning(copy->in->report, NO_ELEMENT, "line %lld of `%.100s` %s", (long long)copy->line.number,
                   copy->in->name, fault);
}

/* One number stands for all three of a colour. */
static scree_status copy_values(rewrite *copy, const statement *known)
{
    double values[3];
    char text[NUMBER_TEXT_SIZE];
    int count = 0;

    while (count < 3 && scan_number(&copy->line.cursor, &values[count]))
        count++;

    if (!at_line_end(&copy->line) || (count != 1 && count != 3)) {
        warn_of_line(copy, "does not have the numbers that it should, and is ignored");
        return SCREE_OK;
    }

    TRY(put_text(copy, known->spelling));

    for (int i = 0; i < (known->kind == COLOR ? 3 : 1); i++) {
        TRY(put_span(copy, (text_span){text, format_number(text, values[i % count])}));
        TRY(put_text(copy, " "));
    }

    return put_text(copy, "\n");
}

/* Options come before the name. Each has one argument, and then perhaps more numbers. */
static scree_status copy_texture(rewrite *copy, const statement *known)
{
    text_line *line = &copy->line;
    bool clamps = false;
    double number;

    while (*skip_space(line->cursor) == '-') {
        text_span option = next_token(line), argument = next_token(line);

        clamps |= span_is(option, "-clamp") && span_is(argument, "on");

        if (span_is(option, "-s") || span_is(option, "-o"))
            warn_of_line(copy, "scales or moves a texture, which is ignored");

        for (const char *end = line->cursor; scan_number(&end, &number) && is_space(*end);)
            line->cursor = end;
    }

    char keyword[NUMBER_TEXT_SIZE];

    (void)snprintf(keyword, sizeof keyword, "%s%s", known->spelling, clamps ? "-clamp on " : "");
    return put_named(copy, keyword, span_trim(span_of(line->cursor)));
}

static scree_status copy_statement(rewrite *copy, text_span word)
{
    for (const statement *known = statements; known < statements + COUNT_OF(statements); known++)
        if (span_is(word, known->word))
            return known->kind == TEXTURE ? copy_texture(copy, known) : copy_values(copy, known);

    if (span_starts_with(word, "map_") || span_is(word, "bump"))
        report_warning(copy->in->report, NO_ELEMENT, "the texture of a `%.*s` is left out", QUOTE(word));

    return SCREE_OK;
}

static scree_status copy_library(rewrite *copy)
{
    bool has_material = false;

    TRY(input_decode_text(copy->in));
    TRY(start_lines(copy->in, true, &copy->line));
    TRY(put_text(copy, FIRST_LINE));

    while (next_line(&copy->line)) {
        text_span word = next_token(&copy->line);
        uint32_t size = copy->text.count;

        if (span_is(word, "newmtl")) {
            TRY(put_named(copy, "newmtl ", span_trim(span_of(copy->line.cursor))));
            has_material = copy->text.count > size;
        } else if (has_material) {
            TRY(copy_statement(copy, word));
        }
    }

    return SCREE_OK;
}

scree_status check_mtl(input *model, const char *name, byte_span *contents)
{
    input in = {name, contents->bytes, contents->size, .scratch = model->scratch, .report = model->report};
    rewrite copy = {.in = &in};
    scree_status status = copy_library(&copy);

    model->scratch = in.scratch;
    *contents = (byte_span){(const uint8_t *)copy.text.items, copy.text.count};

    if (status == SCREE_OUT_OF_MEMORY)
        return status;

    if (copy.text.count <= strlen(FIRST_LINE))
        report_warning(in.report, NO_ELEMENT, "`%.150s` holds no materials", name);

    return SCREE_OK;
}
