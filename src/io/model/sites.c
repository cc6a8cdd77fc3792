/* Reads a pattern: a save, or a file with one site a line. */

#include "io/key_table.h"
#include "io/model/check.h"

typedef struct site_reader {
    input *in;
    key_table sites; /* a vec3 each */
    index_list lines;
} site_reader;

static scree_status read_site(site_reader *reader, text_line *line, vec3 at)
{
    input *in = reader->in;
    double place[3];
    uint32_t number;

    for (size_t axis = 0; axis < 3; axis++) {
        if (axis > 0)
            scan_char(&line->cursor, ',');

        if (!scan_number(&line->cursor, &place[axis]))
            return input_expected(in, line->number, line->cursor, "three numbers for a site");
    }

    if (!at_line_end(line))
        return input_expected(in, line->number, line->cursor, "the end of the line");

    /* Adding zero turns -0 into 0, so that equal sites have equal bytes. */
    vec3 site = plus(minus((vec3){place[0], place[1], place[2]}, at), (vec3){0});

    TRY(key_table_add(&reader->sites, &site, &number));

    if (number < reader->lines.count) {
        report_warning(in->report, line->number, "a duplicate of the site on line %u is left out",
                       reader->lines.items[number]);
        return SCREE_OK;
    }

    if (number == SCREE_MAX_CELLS)
        return FAIL_AT(&in->error, SCREE_OUT_OF_RANGE, line->number,
                       "there are more than the limit of %d sites", SCREE_MAX_CELLS);

    return LIST_PUSH(&in->scratch, &reader->lines, (uint32_t)line->number);
}

static scree_status read_pattern(input *in, scree_context *context, vec3 at, scree_pattern **pattern)
{
    site_reader reader = {.in = in, .sites = {.scratch = &in->scratch, .key_size = sizeof(vec3)}};
    text_line line;

    if (begins_with((byte_span){in->bytes, in->size}, SAVE_MARK)) {
        if (in->report)
            in->report->format = SCREE_FORMAT_SAVE;

        *pattern = scree_pattern_load(context, in->bytes, in->size, &in->error);
        return in->error.code;
    }

    TRY(input_decode_text(in));
    TRY(start_lines(in, true, &line));

    while (next_line(&line))
        TRY(read_site(&reader, &line, at));

    if (reader.sites.count == 0)
        return FAIL(&in->error, SCREE_BAD_DATA, "the file has no sites");

    scree_pattern_desc desc = {
        .kind = SCREE_PATTERN_SITES, .sites = reader.sites.keys, .site_count = reader.sites.count};

    *pattern = scree_pattern_create(context, &desc, &in->error);

    bool names_a_site = !*pattern && in->error.element >= 0 && in->error.element < reader.lines.count;

    in->error.element = names_a_site ? (int64_t)reader.lines.items[in->error.element] : NO_ELEMENT;
    return in->error.code;
}

scree_pattern *scree_pattern_read(scree_context *context, const scree_source *source, const scree_vec3 *at,
                                  scree_report *report, scree_error *error)
{
    scree_pattern *pattern = NULL;
    input in;

    if (report)
        *report = (scree_report){0};

    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, source) != SCREE_OK)
        return NULL;

    scree_status status = input_open(&in, context, source, report);

    input_close(&in, status == SCREE_OK ? read_pattern(&in, context, at ? *at : (vec3){0}, &pattern) : status,
                error);
    return pattern;
}
