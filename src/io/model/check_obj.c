/* Checks an OBJ, and copies its vertices, faces and uses of materials. */

#include "io/model/check.h"

enum {
    POSITIONS,
    UVS,
    NORMALS,
    LIST_KINDS,
};

typedef struct obj_check {
    rewrite *copy;
    uint32_t counts[LIST_KINDS], faces;
    bool has_colors;

    /* A face may come before its vertices. */
    double highest[LIST_KINDS];
    int64_t line_of_highest[LIST_KINDS];
} obj_check;

static const char *const list_names[] = {"position", "UV", "normal"};

static uint32_t count_tokens(text_line line)
{
    uint32_t count = 0;

    while (next_token(&line).length > 0)
        count++;

    return count;
}

/* Copies `count` numbers, and ends the line. */
static scree_status copy_numbers(rewrite *copy, uint32_t count)
{
    double value;

    for (uint32_t i = 0; i < count; i++)
        TRY(copy_number(copy, NO_AXIS, &value));

    return put_text(copy, "\n");
}

/* A fourth number is a weight that only curves use, and three more are a colour. Assimp needs one on all
   vertices or on none, so the first decides. */
static scree_status copy_vertex(obj_check *check)
{
    rewrite *copy = check->copy;

    TRY(put_text(copy, "v "));
    TRY(copy_position(copy));

    bool has_color = count_tokens(copy->line) >= 3;

    if (check->counts[POSITIONS] == 1)
        check->has_colors = has_color;

    if (has_color && check->has_colors)
        return copy_numbers(copy, 3);

    if (has_color)
        report_warning(copy->in->report, copy->line.number,
                       "a colour is left out, as the first vertex has none");

    return put_text(copy, check->has_colors ? "1 1 1\n" : "\n");
}

static scree_status copy_uv(obj_check *check)
{
    rewrite *copy = check->copy;
    double u;

    TRY(put_text(copy, "vt "));
    TRY(copy_number(copy, NO_AXIS, &u));
    return at_line_end(&copy->line) ? put_text(copy, "0\n") : copy_numbers(copy, 1);
}

/* Exporters write NaN for the normals of triangles without area. Zero is made good later. */
static scree_status copy_normal(obj_check *check)
{
    rewrite *copy = check->copy;
    const char *ahead = copy->line.cursor;
    double value;
    int finite_count = 0;

    while (scan_number(&ahead, &value))
        finite_count++;

    TRY(put_text(copy, "vn "));

    if (finite_count >= 3 || count_tokens(copy->line) < 3)
        return copy_numbers(copy, 3);

    report_warning(copy->in->report, copy->line.number, "a normal is not finite, and is made anew");
    return put_text(copy, "0 0 0\n");
}

static scree_status note_index(obj_check *check, int list, double index)
{
    int64_t line = check->copy->line.number;

    if (index == 0 || -index > check->counts[list])
        return FAIL_AT(&check->copy->in->error, SCREE_BAD_DATA, line, "the index %.0f is of no %s", index,
                       list_names[list]);

    if (index > check->highest[list]) {
        check->highest[list] = index;
        check->line_of_highest[list] = line;
    }

    return SCREE_OK;
}

/* Gives a bit for each list that the corner has an index into. */
static scree_status check_corner(obj_check *check, text_span corner, uint32_t *lists)
{
    const char *at = corner.start;

    *lists = 0;

    for (int list = POSITIONS; list < LIST_KINDS; list++) {
        const char *digits = at + (*at == '-');
        double index = 0;

        if (is_digit(*digits)) {
            for (at = digits; is_digit(*at); at++)
                index = 10 * index + (*at - '0');

            TRY(note_index(check, list, digits > corner.start && digits[-1] == '-' ? -index : index));
            *lists |= 1U << list;
        }

        if (*at != '/' || list == NORMALS)
            break;

        at++;
    }

    if (at != corner.start + corner.length || !(*lists & 1U << POSITIONS))
        return input_expected(check->copy->in, check->copy->line.number, corner.start,
                              "the indices of a corner");

    return SCREE_OK;
}

static scree_status copy_face(obj_check *check)
{
    rewrite *copy = check->copy;
    uint32_t corners = 0, first_lists = 0, lists;

    TRY(put_text(copy, "f"));

    for (text_span corner; (corner = next_token(&copy->line)).length > 0; corners++) {
        TRY(check_corner(check, corner, &lists));
        first_lists = corners == 0 ? lists : first_lists;

        if (lists != first_lists)
            return input_expected(copy->in, copy->line.number, corner.start,
                                  "a corner like the face's first");

        while (corner.start[corner.length - 1] == '/')
            corner.length--;

        TRY(put_text(copy, " "));
        TRY(put_span(copy, corner));
    }

    if (corners < 3 || corners > LONGEST_FACE)
        return FAIL_AT(&copy->in->error, SCREE_BAD_DATA, copy->line.number,
                       "a face needs 3 to %d corners, but has %u", LONGEST_FACE, corners);

    check->faces++;
    return put_text(copy, "\n");
}

static scree_status copy_library(rewrite *copy, text_span name, bool *found)
{
    const char *file_name = copy_bytes(&copy->in->scratch, name.start, name.length);
    byte_span library;

    TRY_MEMORY(file_name);
    TRY(load_companion(copy->from, file_name, &library));

    *found |= library.bytes != NULL;
    return library.bytes ? put_named(copy, "mtllib ", name) : SCREE_OK;
}

/* The line holds one name with spaces in it, or several without. */
static scree_status copy_libraries(rewrite *copy)
{
    text_span all = span_trim(span_of(copy->line.cursor));
    bool found = false;

    TRY(copy_library(copy, all, &found));

    for (bool tries_each = !found; tries_each && !at_line_end(&copy->line);)
        TRY(copy_library(copy, next_token(&copy->line), &found));

    if (!found)
        report_warning(copy->in->report, copy->line.number, "the library of materials `%.150s` is missing",
                       all.start);

    return SCREE_OK;
}

static scree_status copy_line(obj_check *check)
{
    static const struct {
        const char *keyword;
        scree_status (*copy)(obj_check *check);
    } lists[LIST_KINDS] = {{"v", copy_vertex}, {"vt", copy_uv}, {"vn", copy_normal}};

    rewrite *copy = check->copy;
    text_span keyword = next_token(&copy->line);

    for (int list = POSITIONS; list < LIST_KINDS; list++) {
        if (span_is(keyword, lists[list].keyword)) {
            check->counts[list]++;
            return lists[list].copy(check);
        }
    }

    if (span_is(keyword, "f"))
        return copy_face(check);

    if (span_is(keyword, "usemtl"))
        return put_named(copy, "usemtl ", span_trim(span_of(copy->line.cursor)));

    if (span_is(keyword, "mtllib"))
        return copy_libraries(copy);

    if (span_is(keyword, "p") || span_is(keyword, "l"))
        report_warning(copy->in->report, copy->line.number, "points and lines are left out");
    else if (span_is(keyword, "curv") || span_is(keyword, "surf"))
        report_warning(copy->in->report, copy->line.number, "curves and curved surfaces are left out");

    return SCREE_OK;
}

static scree_status copy_obj(rewrite *copy)
{
    obj_check check = {.copy = copy};

    TRY(put_text(copy, "o model\n"));

    while (next_line(&copy->line))
        TRY(copy_line(&check));

    for (int list = POSITIONS; list < LIST_KINDS; list++)
        if (check.highest[list] > check.counts[list])
            return FAIL_AT(&copy->in->error, SCREE_BAD_DATA, check.line_of_highest[list],
                           "the index %.0f is out of range, as the file has %u %ss", check.highest[list],
                           check.counts[list], list_names[list]);

    return check.faces > 0 ? SCREE_OK : FAIL(&copy->in->error, SCREE_BAD_DATA, "the file has no triangles");
}

scree_status check_obj(model_reader *from)
{
    TRY(input_decode_text(from->in));
    return rewrite_file(from, copy_obj);
}
