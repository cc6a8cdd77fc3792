/* Parses a Quake map. An entity is keys with values, and brushes, in any order. A face is one of:

       ( x y z ) ( x y z ) ( x y z ) texture shift shift angle scale scale                      Standard
       ( x y z ) ( x y z ) ( x y z ) texture [ x y z shift ] [ x y z shift ] angle scale scale  Valve 220
       ( x y z ) ( x y z ) ( x y z ) ( ( a b c ) ( d e f ) ) texture                            brushDef
       ( x y z offset ) ( ( a b c ) ( d e f ) ) texture                                         brushDef3

   Quake 2 and 3 add flags after any of these. */

#include "core/random.h"
#include "io/key_table.h"
#include "io/level/projection.h"
#include "io/level/quake_map.h"
#include "io/level/tokens.h"

enum {
    DECIMALS_PER_FACE = 9,
    STANDARD_NUMBERS = 5,
    VALVE_NUMBERS = 11,
    QUAKE_2_FLAGS = 3, /* contents, surface and value */
};

typedef struct map_parser {
    quake_map *map;
    arena *scratch;
    token_reader tokens;
    key_table texture_hashes;

    /* The brush that is being read. */
    map_brush brush;
    LIST_OF(scree_decimal) decimals;
    LIST_OF(scree_plane) planes;
    LIST_OF(scree_face_style) styles;
} map_parser;

/* What follows a face's plane. */
typedef struct face_surface {
    text_span texture;
    projection mapping;
} face_surface;

static scree_status number_texture(map_parser *parser, text_span name, uint32_t *number)
{
    quake_map *map = parser->map;
    uint64_t hash = name.length;

    for (size_t i = 0; i < name.length; i++)
        hash = scramble(hash ^ (uint8_t)lower_case(name.start[i]));

    TRY(key_table_add(&parser->texture_hashes, &hash, number));

    if (*number < map->textures.count)
        return SCREE_OK;

    return LIST_PUSH(parser->scratch, &map->textures,
                     (map_texture){name, hash, contents_of_texture(name), parser->tokens.line});
}

static scree_status read_enclosed(token_reader *tokens, const char marks[2], double *numbers, uint32_t count)
{
    TRY(expect_mark(tokens, marks[0]));
    TRY(read_numbers(tokens, numbers, count));
    return expect_mark(tokens, marks[1]);
}

static double value_of(scree_decimal number)
{
    double power = 1;

    for (uint32_t i = 0; i < number.places; i++)
        power *= 10;

    return (double)number.digits / power;
}

/* Stores a point with Y up, and gives it as the file has it. */
static scree_status read_point(map_parser *parser, scree_decimal stored[3], vec3 *point)
{
    scree_decimal given[3];
    bool fits = true;

    TRY(expect_mark(&parser->tokens, '('));

    for (int axis = 0; axis < 3; axis++)
        TRY(read_decimal(&parser->tokens, &given[axis], &fits));

    stored[0] = given[0];
    stored[1] = given[2];
    stored[2] = (scree_decimal){-given[1].digits, given[1].places};
    *point = (vec3){value_of(given[0]), value_of(given[1]), value_of(given[2])};
    parser->brush.has_bad_point |= !fits;
    return expect_mark(&parser->tokens, ')');
}

/* The file's points run clockwise from outside, so the last two change places. */
static scree_status read_points(map_parser *parser, vec3 *normal)
{
    vec3 points[3];

    TRY(LIST_RESERVE(parser->scratch, &parser->decimals, DECIMALS_PER_FACE));

    scree_decimal *stored = &parser->decimals.items[parser->decimals.count];

    TRY(read_point(parser, &stored[0], &points[0]));
    TRY(read_point(parser, &stored[6], &points[2]));
    TRY(read_point(parser, &stored[3], &points[1]));
    parser->decimals.count += DECIMALS_PER_FACE;
    *normal = area_vector(points[0], points[1], points[2]);
    return SCREE_OK;
}

static scree_status read_plane(map_parser *parser, vec3 *normal)
{
    double numbers[4];

    TRY(read_enclosed(&parser->tokens, "()", numbers, 4));
    *normal = (vec3){numbers[0], numbers[1], numbers[2]};
    return LIST_PUSH(parser->scratch, &parser->planes, (scree_plane){turn_y_up(*normal), -numbers[3]});
}

static scree_status read_matrix_surface(token_reader *tokens, vec3 normal, face_surface *surface)
{
    double numbers[6];

    TRY(expect_mark(tokens, '('));
    TRY(read_enclosed(tokens, "()", &numbers[0], 3));
    TRY(read_enclosed(tokens, "()", &numbers[3], 3));
    TRY(expect_mark(tokens, ')'));
    surface->mapping = project_brush_def(normal, numbers);
    return read_name(tokens, &surface->texture);
}

/* A name may be a number, so it is missing only if there are no numbers to spare on its line. */
static bool lacks_name(token_reader ahead)
{
    text_span first = token_at(skip_space(ahead.at));
    int64_t line = ahead.line;
    uint32_t count = 0;

    if (!is_digit(first.start[first.start[0] == '-']))
        return span_is(first, "[");

    for (double number;
         count <= STANDARD_NUMBERS + QUAKE_2_FLAGS && take_number(&ahead, &number) && ahead.line == line;)
        count++;

    return count == STANDARD_NUMBERS || count == STANDARD_NUMBERS + QUAKE_2_FLAGS;
}

static scree_status read_named_surface(token_reader *tokens, vec3 normal, face_surface *surface)
{
    double numbers[VALVE_NUMBERS];

    surface->texture = span_of("");

    if (!lacks_name(*tokens))
        TRY(read_name(tokens, &surface->texture));

    if (peek_token(tokens) != '[') {
        TRY(read_numbers(tokens, numbers, STANDARD_NUMBERS));
        surface->mapping = project_standard(normal, numbers);
        return SCREE_OK;
    }

    TRY(read_enclosed(tokens, "[]", &numbers[0], 4));
    TRY(read_enclosed(tokens, "[]", &numbers[4], 4));
    TRY(read_numbers(tokens, &numbers[8], 3));
    surface->mapping = project_valve(numbers);
    return SCREE_OK;
}

/* Flags are written with or without a sign. */
static uint32_t bits_of(double number)
{
    return fabs(number) <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
}

/* Hexen II has one number here, which means something else. Other games have more than three, or words. */
static contents read_flags(token_reader *tokens, contents named)
{
    double flags[QUAKE_2_FLAGS];
    int64_t line = tokens->line;
    uint32_t count = 0;

    while (count < QUAKE_2_FLAGS && take_number(tokens, &flags[count]))
        count++;

    while (!strchr("(){}", peek_token(tokens)) && tokens->line == line)
        tokens->at += strcspn(tokens->at, " \t\n(){}");

    return count == QUAKE_2_FLAGS ? contents_of_flags(bits_of(flags[0]), bits_of(flags[1]), named) : named;
}

static scree_status read_face(map_parser *parser)
{
    map_brush *brush = &parser->brush;
    scree_face_style style = {0};
    face_surface surface;
    vec3 normal;

    TRY((brush->desc.shape == SCREE_BRUSH_PLANES ? read_plane : read_points)(parser, &normal));
    TRY((brush->is_brush_def ? read_matrix_surface : read_named_surface)(&parser->tokens, normal, &surface));
    TRY(number_texture(parser, surface.texture, &style.material));

    contents held = read_flags(&parser->tokens, parser->map->textures.items[style.material].held);

    brush->held = contents_with_face(brush->held, held, surface.texture);
    brush->has_bad_mapping |= !set_mapping(&style, surface.mapping);
    return LIST_PUSH(parser->scratch, &parser->styles, style);
}

/* Up to and with the closing brace. A brush may have keys of the editor's own. */
static scree_status read_faces(map_parser *parser)
{
    token_reader *tokens = &parser->tokens;

    while (!take_mark(tokens, '}')) {
        text_span ignored;

        if (peek_token(tokens) == '(')
            TRY(read_face(parser));
        else if (peek_token(tokens) == '"' && parser->brush.is_brush_def)
            TRY(read_string(tokens, &ignored));
        else
            return expected_token(tokens, "a face, or the `}` that ends the brush");
    }

    return SCREE_OK;
}

static scree_status keep_brush(map_parser *parser, map_entity *entity)
{
    arena *memory = parser->map->brush_memory;
    map_brush *brush = copy_bytes(memory, &parser->brush, sizeof *brush);
    TRY_MEMORY(brush);

    scree_brush_desc *desc = &brush->desc;
    size_t faces = parser->styles.count;

    desc->style_count = parser->styles.count;
    desc->count = desc->shape == SCREE_BRUSH_PLANES ? desc->style_count : 3 * desc->style_count;

    if (faces > 0) {
        TRY_MEMORY(desc->styles = brush->styles =
                       copy_bytes(memory, parser->styles.items, faces * sizeof *desc->styles));

        if (desc->shape == SCREE_BRUSH_PLANES)
            TRY_MEMORY(desc->planes = copy_bytes(memory, parser->planes.items, faces * sizeof *desc->planes));
        else
            TRY_MEMORY(desc->decimals = copy_bytes(memory, parser->decimals.items,
                                                   faces * DECIMALS_PER_FACE * sizeof *desc->decimals));
    }

    return LIST_PUSH(parser->scratch, &entity->brushes, brush);
}

/* Up to and with the closing brace. A brace with more after it begins a texture's name. */
static scree_status skip_patch(token_reader *tokens)
{
    for (uint32_t depth = 1; depth > 0;) {
        char first = peek_token(tokens);
        text_span ignored;

        if (first == '\0')
            return expected_token(tokens, "the `}` that ends the patch");

        if (first == '"') {
            TRY(read_string(tokens, &ignored));
        } else if (take_mark(tokens, '}')) {
            depth--;
        } else {
            size_t length = strcspn(tokens->at, " \t\n()");

            depth += first == '{' && length == 1;
            tokens->at += length > 0 ? length : 1;
        }
    }

    return SCREE_OK;
}

static bool is_patch(text_span kind)
{
    return span_starts_with(kind, "patchdef") || span_is(kind, "terraindef") || span_is(kind, "mesh") ||
           span_is(kind, "curve");
}

/* After its opening brace. */
static scree_status read_brush(map_parser *parser, map_entity *entity)
{
    token_reader *tokens = &parser->tokens;
    token_reader start = *tokens;
    text_span kind = take_word(tokens);
    bool has_planes = span_is(kind, "brushdef3");

    if (is_patch(kind)) {
        TRY(LIST_PUSH(parser->scratch, &entity->patch_lines, (uint32_t)start.line));
        return skip_patch(tokens);
    }

    parser->decimals.count = parser->planes.count = parser->styles.count = 0;
    parser->brush = (map_brush){
        .desc = {.shape = has_planes ? SCREE_BRUSH_PLANES : SCREE_BRUSH_POINTS},
        .line = start.line,
        .is_brush_def = has_planes || span_is(kind, "brushdef"),
    };

    if (parser->brush.is_brush_def) {
        TRY(expect_mark(tokens, '{'));
        TRY(read_faces(parser));
        TRY(expect_mark(tokens, '}'));
    } else {
        *tokens = start;
        TRY(read_faces(parser));
    }

    return keep_brush(parser, entity);
}

/* After its opening brace. */
static scree_status read_entity(map_parser *parser, map_entity *entity)
{
    token_reader *tokens = &parser->tokens;

    while (!take_mark(tokens, '}')) {
        map_pair pair;

        if (take_mark(tokens, '{')) {
            TRY(read_brush(parser, entity));
        } else if (peek_token(tokens) == '"') {
            TRY(read_string(tokens, &pair.key));
            TRY(read_string(tokens, &pair.value));
            TRY(LIST_PUSH(parser->scratch, &entity->pairs, pair));
        } else {
            return expected_token(tokens, "a key in quotes, a brush, or the `}` that ends the entity");
        }
    }

    return SCREE_OK;
}

/* Doom 3 begins with one. */
static void skip_version(token_reader *tokens)
{
    token_reader ahead = *tokens;
    double version;

    if (span_is(take_word(&ahead), "version") && take_number(&ahead, &version))
        *tokens = ahead;
}

scree_status parse_quake_map(quake_map *map)
{
    input *in = map->in;
    map_parser parser = {
        .map = map,
        .scratch = &in->scratch,
        .tokens = {.in = in, .at = in->text, .line = 1},
        .texture_hashes = {.scratch = &in->scratch, .key_size = sizeof(uint64_t)},
    };

    skip_version(&parser.tokens);

    do {
        map_entity entity = {0};

        if (!take_mark(&parser.tokens, '{'))
            return expected_token(&parser.tokens, "the `{` that begins an entity of a Quake map");

        if (map->entities.count == MOST_ENTITIES - 1)
            return FAIL_AT(&in->error, SCREE_OUT_OF_RANGE, parser.tokens.line,
                           "there are more than the limit of %d entities", MOST_ENTITIES - 1);

        TRY(read_entity(&parser, &entity));
        TRY(LIST_PUSH(&in->scratch, &map->entities, entity));
    } while (peek_token(&parser.tokens) != '\0');

    return SCREE_OK;
}
