/* Curves are cut into straight edges. Each edge lowers the distance of the texels within its reach, and adds
   to the winding number of those to its right. So the cost goes with the outline's length, where that of
   FreeType's own SDF renderer goes with the area times the number of edges. */

#include "render/overlay/distance_field.h"

#include "core/error.h"
#include "core/vector.h"

#include <ft2build.h>
#include FT_OUTLINE_H

#define FLATNESS 0.04 /* texels by which an edge may stray from its curve */

/* Places are in texels, with y down and the first texel's centre at the origin. */
typedef struct field_tracer {
    const distance_field *field;
    float *squared_distances;
    int8_t *winding_steps; /* from the texel on the left; a row has one more, for all beyond its end */
    scree_vec2 pen;
} field_tracer;

static scree_vec2 place_of(const field_tracer *tracer, const FT_Vector *point)
{
    const distance_field *field = tracer->field;

    return (scree_vec2){(double)point->x * field->scale - field->left - 0.5,
                        field->top - (double)point->y * field->scale - 0.5};
}

/* The first of `count` texels that is not before a place, or `count`. */
static int32_t texel_from(double place, uint32_t count)
{
    return (int32_t)lesser(greater(ceil(place), 0), count);
}

static void lower_distances(field_tracer *tracer, scree_vec2 a, scree_vec2 b)
{
    const distance_field *field = tracer->field;
    int32_t left = texel_from(lesser(a.x, b.x) - field->spread, field->width);
    int32_t right = texel_from(greater(a.x, b.x) + field->spread, field->width);
    int32_t top = texel_from(lesser(a.y, b.y) - field->spread, field->height);
    int32_t bottom = texel_from(greater(a.y, b.y) + field->spread, field->height);

    float start_x = (float)a.x, way_x = (float)(b.x - a.x), way_y = (float)(b.y - a.y);
    float inverse_square = 1 / (way_x * way_x + way_y * way_y + 1e-12F);

    for (int32_t row = top; row < bottom; row++) {
        float *squares = tracer->squared_distances + (size_t)row * field->width;
        float y = (float)(row - a.y);

        for (int32_t column = left; column < right; column++) {
            float x = (float)column - start_x;
            float along = (x * way_x + y * way_y) * inverse_square;
            float share = 0.5F * (fabsf(along) - fabsf(along - 1) + 1); /* clamped, with no branch */
            float off_x = x - share * way_x, off_y = y - share * way_y;
            float square = off_x * off_x + off_y * off_y;

            squares[column] = square < squares[column] ? square : squares[column];
        }
    }
}

static void step_windings(field_tracer *tracer, scree_vec2 a, scree_vec2 b)
{
    const distance_field *field = tracer->field;
    int32_t bottom = texel_from(greater(a.y, b.y), field->height);

    for (int32_t row = texel_from(lesser(a.y, b.y), field->height); row < bottom; row++) {
        double x = a.x + (b.x - a.x) * (row - a.y) / (b.y - a.y);
        int8_t *step = tracer->winding_steps + (size_t)row * (field->width + 1) + texel_from(x, field->width);

        *step = (int8_t)(*step + (a.y < b.y ? 1 : -1));
    }
}

static void trace_edge(field_tracer *tracer, scree_vec2 to)
{
    lower_distances(tracer, tracer->pen, to);
    step_windings(tracer, tracer->pen, to);
    tracer->pen = to;
}

static scree_vec2 part_way(scree_vec2 a, scree_vec2 b, double share)
{
    return (scree_vec2){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static double bend_at(scree_vec2 a, scree_vec2 b, scree_vec2 c)
{
    return fabs(a.x - 2 * b.x + c.x) + fabs(a.y - 2 * b.y + c.y);
}

/* A cubic Bezier curve from the pen, in as many equal steps as Wang's bound asks for. */
static void trace_curve(field_tracer *tracer, scree_vec2 b, scree_vec2 c, scree_vec2 d)
{
    scree_vec2 a = tracer->pen;
    double bend = greater(bend_at(a, b, c), bend_at(b, c, d));
    uint32_t step_count = (uint32_t)ceil(sqrt(0.75 * bend / FLATNESS));

    for (uint32_t step = 1; step < step_count; step++) {
        double t = (double)step / step_count;
        scree_vec2 middle = part_way(b, c, t);

        trace_edge(tracer, part_way(part_way(part_way(a, b, t), middle, t),
                                    part_way(middle, part_way(c, d, t), t), t));
    }

    trace_edge(tracer, d);
}

static int on_move(const FT_Vector *to, void *user)
{
    field_tracer *tracer = user;

    tracer->pen = place_of(tracer, to);
    return 0;
}

static int on_line(const FT_Vector *to, void *user)
{
    trace_edge(user, place_of(user, to));
    return 0;
}

static int on_conic(const FT_Vector *control, const FT_Vector *to, void *user)
{
    field_tracer *tracer = user;
    scree_vec2 apex = place_of(tracer, control), end = place_of(tracer, to);

    trace_curve(tracer, part_way(tracer->pen, apex, 2.0 / 3), part_way(end, apex, 2.0 / 3), end);
    return 0;
}

static int on_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *user)
{
    trace_curve(user, place_of(user, first), place_of(user, second), place_of(user, to));
    return 0;
}

static void write_texels(const field_tracer *tracer)
{
    const distance_field *field = tracer->field;
    float levels_per_texel = 127.5F / field->spread;

    for (size_t row = 0; row < field->height; row++) {
        int32_t winding = 0;

        for (size_t column = 0; column < field->width; column++) {
            float levels = sqrtf(tracer->squared_distances[row * field->width + column]) * levels_per_texel;

            winding += tracer->winding_steps[row * (field->width + 1) + column];
            field->texels[row * field->row_size + column] = (uint8_t)(winding ? 128 + levels : 128 - levels);
        }
    }
}

scree_status distance_field_fill(const distance_field *field, FT_Outline *outline, arena *scratch)
{
    static const FT_Outline_Funcs steps = {
        .move_to = on_move, .line_to = on_line, .conic_to = on_conic, .cubic_to = on_cubic};

    size_t texel_count = (size_t)field->width * field->height;
    field_tracer tracer = {.field = field};

    TRY_MEMORY(tracer.squared_distances = ARENA_ARRAY(scratch, float, texel_count));
    TRY_MEMORY(tracer.winding_steps = ARENA_ZEROED(scratch, int8_t, texel_count + field->height));

    for (size_t i = 0; i < texel_count; i++)
        tracer.squared_distances[i] = field->spread * field->spread;

    FT_Outline_Decompose(outline, &steps, &tracer);
    write_texels(&tracer);
    return SCREE_OK;
}
