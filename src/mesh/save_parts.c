/* Saving and checking numbers and hulls. */

#include "mesh/save_parts.h"

#include "core/space.h"
#include "mesh/collider.h"

enum {
    MOST_POLYGON_POINTS = 8,
    LEAST_WORDS_PER_HULL = 3 + 3 * 3,
};

/* Of the volume of a hull's box: more than rounding in doubles can lift a corner above a face. */
#define CONVEXITY_SLACK 0x1p-40

/* Well beyond any point of the largest model, however thick it was made. */
#define LARGEST_COORDINATE 1e33

void save_floats(save_writer *writer, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        save_float(writer, values[i]);
}

void save_vec3f(save_writer *writer, vec3f value)
{
    save_floats(writer, (const float[]){value.x, value.y, value.z}, 3);
}

void save_bytes(save_writer *writer, const uint8_t bytes[4])
{
    save_word(writer,
              bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24);
}

scree_status load_floats(save_reader *reader, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        values[i] = load_float(reader);
        TRY_SOUND(isfinite(values[i]));
    }

    return SCREE_OK;
}

scree_status load_vec3f(save_reader *reader, vec3f *value)
{
    float values[3];

    TRY(load_floats(reader, values, 3));
    *value = (vec3f){values[0], values[1], values[2]};
    return SCREE_OK;
}

scree_status load_position(save_reader *reader, vec3f *position)
{
    TRY(load_vec3f(reader, position));
    return largest_magnitude(widen(*position)) <= LARGEST_COORDINATE ? SCREE_OK : SCREE_BAD_DATA;
}

scree_status load_finite_double(save_reader *reader, double *value)
{
    *value = load_double(reader);
    return isfinite(*value) ? SCREE_OK : SCREE_BAD_DATA;
}

scree_status load_finite_vec3(save_reader *reader, vec3 *value)
{
    *value = load_vec3(reader);
    return vec3_is_finite(*value) ? SCREE_OK : SCREE_BAD_DATA;
}

scree_status load_index(save_reader *reader, uint32_t limit, uint32_t *index)
{
    *index = load_word(reader);
    return *index < limit ? SCREE_OK : SCREE_BAD_DATA;
}

void load_bytes(save_reader *reader, uint8_t bytes[4])
{
    uint32_t word = load_word(reader);

    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

scree_status load_count(save_reader *reader, uint32_t words_each, uint32_t *count)
{
    TRY(load_index(reader, SCREE_MAX_TRIANGLES + 1, count));
    return *count <= reader->words_left / words_each ? SCREE_OK : SCREE_BAD_DATA;
}

void save_hulls(save_writer *writer, const scree_collider *collider)
{
    uint32_t count = collider ? collider->data.hull_count : 0;

    save_word(writer, collider != NULL);
    save_word(writer, count);

    for (uint32_t i = 0; i < count; i++) {
        convex_hull hull = collider_hull(collider, i);

        save_word(writer, collider->data.hulls[i].material);
        save_word(writer, hull.point_count);
        save_word(writer, hull.triangle_count);

        for (uint32_t p = 0; p < hull.point_count; p++)
            save_vec3f(writer, hull.points[p]);

        for (const hull_triangle *t = hull.triangles; t < hull.triangles + hull.triangle_count; t++)
            save_bytes(writer, (const uint8_t[]){t->corners[0], t->corners[1], t->corners[2], 0});
    }
}

/* Each side of a triangle is there once, and once in reverse. */
static bool is_closed(const convex_hull *hull)
{
    uint64_t sides[MOST_HULL_POINTS][4] = {{0}};

    for (int pass = 0; pass < 2; pass++) {
        for (const hull_triangle *t = hull->triangles; t < hull->triangles + hull->triangle_count; t++) {
            for (int i = 0, before = 2; i < 3; before = i++) {
                uint8_t from = t->corners[pass ? i : before], to = t->corners[pass ? before : i];
                uint64_t *word = &sides[from][to / 64], bit = (uint64_t)1 << to % 64;

                /* The first pass sets each side's bit, and the second clears that of its reverse. */
                if (from == to || ((*word & bit) != 0) != pass)
                    return false;

                *word ^= bit;
            }
        }
    }

    return true;
}

/* Each triangle has points below it, and none above. */
static bool is_convex(const convex_hull *hull)
{
    vec3 size = box_size(bounds_of_points(hull->points, hull->point_count));
    double slack = CONVEXITY_SLACK * size.x * size.y * size.z;

    for (const hull_triangle *t = hull->triangles; t < hull->triangles + hull->triangle_count; t++) {
        vec3 a = widen(hull->points[t->corners[0]]);
        vec3 outward = area_vector(a, widen(hull->points[t->corners[1]]), widen(hull->points[t->corners[2]]));
        double deepest = 0;

        for (uint32_t i = 0; i < hull->point_count; i++) {
            double height = dot(outward, minus(widen(hull->points[i]), a));

            if (height > slack)
                return false;

            deepest = lesser(deepest, height);
        }

        if (deepest == 0)
            return false;
    }

    return true;
}

static scree_status load_hull(save_reader *reader, arena *scratch, collider_builder *builder)
{
    vec3f points[MOST_HULL_POINTS];
    hull_triangle triangles[MOST_HULL_TRIANGLES];
    convex_hull hull = {.points = points, .triangles = triangles};
    uint32_t material;

    TRY(load_index(reader, SCREE_MAX_MATERIALS, &material));
    TRY(load_index(reader, MOST_HULL_POINTS + 1, &hull.point_count));
    TRY(load_index(reader, MOST_HULL_TRIANGLES + 1, &hull.triangle_count));
    TRY_SOUND(hull.point_count >= 3);

    for (uint32_t i = 0; i < hull.point_count; i++)
        TRY(load_position(reader, &points[i]));

    for (uint32_t i = 0; i < hull.triangle_count; i++) {
        uint8_t c[4];

        load_bytes(reader, c);
        TRY_SOUND(c[0] < hull.point_count && c[1] < hull.point_count && c[2] < hull.point_count && c[3] == 0);
        triangles[i] = (hull_triangle){{c[0], c[1], c[2]}};
    }

    if (hull.triangle_count == 0)
        TRY_SOUND(hull.point_count <= MOST_POLYGON_POINTS);
    else
        TRY_SOUND(hull.triangle_count == 2 * hull.point_count - 4 && is_closed(&hull) && is_convex(&hull));

    TRY(collider_add_hull(builder, &hull, scratch));
    builder->hulls.items[builder->hulls.count - 1].material = material;

    for (uint32_t i = builder->points.count - hull.point_count; i < builder->points.count; i++)
        builder->points.items[i].edge_material = (uint16_t)material;

    return SCREE_OK;
}

scree_status load_hulls(save_reader *reader, vec3 origin, arena *scratch, scree_collider **collider)
{
    collider_builder builder = {.origin = origin};
    uint32_t has_collider, count;

    TRY(load_index(reader, 2, &has_collider));
    TRY(load_count(reader, LEAST_WORDS_PER_HULL, &count));
    TRY_SOUND(has_collider || count == 0);

    for (uint32_t i = 0; i < count; i++)
        TRY(load_hull(reader, scratch, &builder));

    if (has_collider)
        TRY_MEMORY(*collider = collider_pack(scratch->memory, &builder));

    return SCREE_OK;
}

scree_status load_explain(scree_error *error, scree_status status, const char *what)
{
    if (status == SCREE_BAD_DATA)
        error_record(error, status, NO_ELEMENT, "the save's checksum matches, but it does not hold %s", what);

    return error_explain(error, status);
}
