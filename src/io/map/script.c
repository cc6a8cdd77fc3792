/* Reads edits files. A line is an operation, a shape, the shape's numbers and perhaps a material:

       subtract circle 10 20 5 material 2    # a comment */

#include "core/context.h"
#include "io/input.h"
#include "io/text.h"

#include <math.h>

typedef struct script_edit {
    scree_edit edit;
    uint32_t line;
} script_edit;

struct scree_script {
    arena storage;
    LIST_OF(script_edit) edits;
};

typedef struct shape_syntax {
    const char *name;
    int32_t shape;
    uint32_t dimensions;
    uint32_t fewest_numbers, most_numbers;
    const char *numbers;
} shape_syntax;

typedef struct script_reader {
    input *in;
    scree_script *script;
    uint32_t dimensions;
    uint32_t line;
    const char *at; /* in a copy of the line without its comment */
    LIST_OF(double) numbers;
} script_reader;

static const shape_syntax shapes[] = {
    {"circle", SCREE_CIRCLE, 2, 3, 4, "X Y R [SEGMENTS]"},
    {"rect", SCREE_RECT, 2, 4, 4, "X0 Y0 X1 Y1"},
    {"capsule", SCREE_CAPSULE, 2, 5, 6, "X0 Y0 X1 Y1 R [SEGMENTS]"},
    {"polygon", SCREE_POLYGON, 2, 6, UINT32_MAX, "X Y for each of three or more points"},
    {"sphere", SCREE_SPHERE, 3, 4, 4, "X Y Z R"},
    {"box", SCREE_BOX, 3, 6, 6, "X0 Y0 Z0 X1 Y1 Z1"},
    {"capsule", SCREE_CAPSULE, 3, 7, 7, "X0 Y0 Z0 X1 Y1 Z1 R"},
};

static scree_status expected(script_reader *reader, const char *wanted)
{
    return input_expected(reader->in, reader->line, reader->at, wanted);
}

static bool scan_keyword(script_reader *reader, const char *keyword)
{
    text_span token = token_at(skip_space(reader->at));

    if (!span_is(token, keyword))
        return false;

    reader->at = token.start + token.length;
    return true;
}

/* The number must be the whole token, so that "1,5" and "10px" are errors. */
static bool scan_value(script_reader *reader, double *value)
{
    const char *after = reader->at;

    if (!scan_number(&after, value) || token_at(after).length > 0)
        return false;

    reader->at = after;
    return true;
}

static scree_status read_operation(script_reader *reader, scree_edit *edit)
{
    static const char *const names[] = {
        [SCREE_ADD] = "add", [SCREE_SUBTRACT] = "subtract", [SCREE_INTERSECT] = "intersect",
        [SCREE_XOR] = "xor", [SCREE_PAINT] = "paint",       [SCREE_SMOOTH] = "smooth",
    };

    for (edit->op = 0; edit->op < (int32_t)COUNT_OF(names); edit->op++)
        if (scan_keyword(reader, names[edit->op]))
            return SCREE_OK;

    return expected(reader, "add, subtract, intersect, xor, paint or smooth");
}

static const shape_syntax *scan_shape(script_reader *reader)
{
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (shapes[i].dimensions == reader->dimensions && scan_keyword(reader, shapes[i].name))
            return &shapes[i];

    return NULL;
}

static scree_status to_whole(script_reader *reader, const char *name, double value, uint32_t lowest,
                             uint32_t highest, uint32_t *whole)
{
    if (value < lowest || value > highest || value != floor(value))
        return FAIL_AT(&reader->in->error, SCREE_OUT_OF_RANGE, reader->line,
                       "%s must be a whole number from %u to %u", name, lowest, highest);

    *whole = (uint32_t)value;
    return SCREE_OK;
}

/* Reads to the end of the line. */
static scree_status read_numbers_and_material(script_reader *reader, scree_edit *edit)
{
    double value;

    reader->numbers.count = 0;
    TRY(LIST_RESERVE(&reader->in->scratch, &reader->numbers, 1));

    while (scan_value(reader, &value))
        TRY(LIST_PUSH(&reader->in->scratch, &reader->numbers, value));

    if (!scan_keyword(reader, "material"))
        return *skip_space(reader->at) ? expected(reader, "a finite number or `material`") : SCREE_OK;

    if (!scan_value(reader, &value))
        return expected(reader, "the material's number");

    TRY(to_whole(reader, "the material", value, 0, SCREE_MAX_MATERIALS - 1, &edit->material));
    return *skip_space(reader->at) ? expected(reader, "the end of the line") : SCREE_OK;
}

static scree_status fill_in_polygon(script_reader *reader, scree_edit *edit)
{
    edit->point_count = reader->numbers.count / 2;

    scree_vec2 *points = ARENA_ARRAY(&reader->script->storage, scree_vec2, edit->point_count);
    TRY_MEMORY(points);

    edit->points = memcpy(points, reader->numbers.items, edit->point_count * sizeof *points);
    return SCREE_OK;
}

static scree_vec3 take_point(const double **numbers, uint32_t dimensions)
{
    const double *point = *numbers;

    *numbers += dimensions;
    return (scree_vec3){point[0], point[1], dimensions == 3 ? point[2] : 0};
}

static scree_status fill_in_shape(script_reader *reader, const shape_syntax *syntax, scree_edit *edit)
{
    const double *next = reader->numbers.items;

    edit->at = take_point(&next, reader->dimensions);

    if (edit->shape != SCREE_SPHERE)
        edit->to = take_point(&next, reader->dimensions);

    if (edit->shape != SCREE_BOX)
        edit->radius = *next++;

    if (edit->radius < 0)
        return FAIL_AT(&reader->in->error, SCREE_OUT_OF_RANGE, reader->line, "the radius is negative");

    if (reader->numbers.count > syntax->fewest_numbers)
        return to_whole(reader, "SEGMENTS", *next, 3, SCREE_MAX_SEGMENTS, &edit->segments);

    return SCREE_OK;
}

static scree_status read_edit(script_reader *reader)
{
    scree_edit edit = {0};

    TRY(read_operation(reader, &edit));

    const shape_syntax *syntax = scan_shape(reader);
    if (!syntax)
        return expected(reader, reader->dimensions == 2
                                    ? "a shape of a map (circle, rect, capsule or polygon)"
                                    : "a shape in 3D (sphere, box or capsule)");

    edit.shape = syntax->shape;
    TRY(read_numbers_and_material(reader, &edit));

    uint32_t count = reader->numbers.count;
    bool is_polygon = edit.shape == SCREE_POLYGON;

    if (count < syntax->fewest_numbers || count > syntax->most_numbers || (is_polygon && count % 2 != 0))
        return FAIL_AT(&reader->in->error, SCREE_BAD_DATA, reader->line, "a %s takes %s, but has %u number%s",
                       syntax->name, syntax->numbers, count, count == 1 ? "" : "s");

    TRY(is_polygon ? fill_in_polygon(reader, &edit) : fill_in_shape(reader, syntax, &edit));
    return LIST_PUSH(&reader->script->storage, &reader->script->edits, (script_edit){edit, reader->line});
}

static scree_status read_lines(script_reader *reader)
{
    LIST_OF(char) copy = {0};

    TRY_MEMORY(reader->script);
    reader->script->storage.memory = reader->in->scratch.memory;
    TRY(input_decode_text(reader->in));

    for (const char *line = reader->in->text; *line; line += *line == '\n') {
        size_t length = strcspn(line, "#\n");

        TRY(LIST_RESERVE(&reader->in->scratch, &copy, length + 1));
        memcpy(copy.items, line, length);
        copy.items[length] = '\0';

        reader->line++;
        reader->at = skip_space(copy.items);

        if (*reader->at)
            TRY(read_edit(reader));

        line += strcspn(line, "\n");
    }

    return SCREE_OK;
}

scree_script *scree_script_read(scree_context *context, const scree_source *source, uint32_t dimensions,
                                scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, source) != SCREE_OK)
        return NULL;

    if (dimensions != 2 && dimensions != 3) {
        error_record(error, SCREE_INVALID_ARGUMENT, NO_ELEMENT, "edits have 2 or 3 dimensions, not %u",
                     dimensions);
        return NULL;
    }

    input in;
    script_reader reader = {.in = &in, .dimensions = dimensions};
    scree_status status = input_open(&in, context, source, NULL);

    if (status == SCREE_OK) {
        reader.script = HEAP_NEW(context->memory, scree_script);
        status = read_lines(&reader);
    }

    if (input_close(&in, status, error) == SCREE_OK)
        return reader.script;

    scree_script_destroy(reader.script);
    return NULL;
}

uint32_t scree_script_get_count(const scree_script *script)
{
    return script ? script->edits.count : 0;
}

uint32_t scree_script_get_edit(const scree_script *script, uint32_t index, scree_edit *edit,
                               scree_error *error)
{
    if (REQUIRE(error, script) != SCREE_OK || REQUIRE(error, edit) != SCREE_OK)
        return 0;

    if (index >= script->edits.count) {
        error_record(error, SCREE_OUT_OF_RANGE, index, "a script of %u edits has none at index %u",
                     script->edits.count, index);
        return 0;
    }

    *edit = script->edits.items[index].edit;
    return script->edits.items[index].line;
}

void scree_script_destroy(scree_script *script)
{
    if (script)
        arena_destroy(&script->storage);

    heap_free(script);
}
