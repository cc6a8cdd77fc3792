/* Shapes are tested by their formulas, with libm's trigonometry and the inverse of their transform. */

#include "support/brush/level_model.h"

#include "core/trig.h"

#include <string.h>

#define SURE_DEPTH 1e-4

scree_level_desc model_level_desc(void)
{
    return (scree_level_desc){.solid_volumes = 1 << SCREE_VOLUME_SOLID | 1 << VOLUME_ROCK,
                              .hidden_volumes = 1 << VOLUME_TRIGGER};
}

bool model_is_solid(uint32_t volume)
{
    return volume == SCREE_VOLUME_SOLID || volume == VOLUME_ROCK;
}

uint32_t model_rank(uint32_t volume)
{
    const uint32_t ranks[MODEL_VOLUME_COUNT] = {0, 3, 1, 2, 3, 0};
    return ranks[volume];
}

level_model model_of(scree_world *level, brush_family family, uint32_t usual_count, uint64_t seed)
{
    return (level_model){.level = level, .random = {seed}, .family = family, .usual_count = usual_count};
}

static vec3 before_transform(const double rows[12], vec3 point)
{
    vec3 x = {rows[0], rows[4], rows[8]}, y = {rows[1], rows[5], rows[9]}, z = {rows[2], rows[6], rows[10]};
    vec3 p = minus(point, (vec3){rows[3], rows[7], rows[11]});
    double determinant = dot(x, cross(y, z));

    if (determinant == 0)
        return point;

    return scaled((vec3){dot(p, cross(y, z)), dot(p, cross(z, x)), dot(p, cross(x, y))}, 1 / determinant);
}

/* 1 on the regular polygon that has a corner at (1, 0), and in proportion elsewhere. */
static double polygon_radius(double u, double v, uint32_t sides)
{
    double step = RADIANS_PER_TURN / sides, angle = atan2(v, u);
    return hypot(u, v) * cos(angle - step * (floor(angle / step) + 0.5)) / cos(step / 2);
}

static double depth_in_primitive(const scree_brush_desc *desc, vec3 point)
{
    vec3 size = box_size(desc->box), offset = scaled(minus(point, box_center(desc->box)), 2);
    vec3 p = {offset.x / size.x, offset.y / size.y, offset.z / size.z};
    uint32_t segments = desc->segments ? desc->segments : 16;
    double radius = polygon_radius(p.x, p.z, segments);

    switch (desc->shape) {
    case SCREE_BRUSH_WEDGE:
        return greater(largest_magnitude(p) - 1, p.y - p.x);
    case SCREE_BRUSH_CYLINDER:
        return greater(radius, fabs(p.y)) - 1;
    case SCREE_BRUSH_CONE:
        return greater(2 * radius + p.y, -p.y) - 1;
    case SCREE_BRUSH_SPHERE:
        return polygon_radius(radius, p.y, (segments + 3) / 4 * 4) - 1;
    default:
        return largest_magnitude(p) - 1;
    }
}

double depth_in_brush(const model_brush *brush, vec3 point)
{
    const scree_brush_desc *desc = &brush->desc;
    const vec3 *corners = brush->points;
    vec3 p = before_transform(desc->transform, point);
    double depth = -INFINITY;

    if (desc->shape < SCREE_BRUSH_HULL)
        return depth_in_primitive(desc, p);

    for (uint32_t i = 0; i < desc->count; i++) {
        scree_plane plane = brush->planes[i];

        if (desc->shape == SCREE_BRUSH_HULL) {
            vec3 normal = area_vector(corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4]);

            plane.normal =
                dot(normal, minus(corners[(i + 3) % 4], corners[i])) > 0 ? scaled(normal, -1) : normal;
            plane.offset = dot(plane.normal, corners[i]);
        }

        depth = greater(depth, (dot(plane.normal, p) - plane.offset) / length_of(plane.normal));
    }

    return depth;
}

static void apply_brush(const model_brush *brush, scree_level_sample *sample)
{
    const scree_brush_desc *desc = &brush->desc;
    uint32_t volume = desc->volume;

    if (desc->action == SCREE_BRUSH_TABLE)
        volume = desc->table[sample->volume];

    if (desc->action == SCREE_BRUSH_CONVERT && sample->volume != desc->from_volume)
        volume = sample->volume;

    if (desc->action == SCREE_BRUSH_FILL || volume != sample->volume)
        *sample = (scree_level_sample){volume, desc->material, brush->id};
}

bool model_sample(const level_model *model, vec3 point, scree_level_sample *sample)
{
    const model_brush *around[MOST_MODEL_BRUSHES];
    uint32_t count = 0;

    for (const model_brush *brush = model->brushes; brush < model->brushes + model->brush_count; brush++) {
        double depth = depth_in_brush(brush, point);
        uint32_t place = count;

        if (fabs(depth) < SURE_DEPTH)
            return false;

        if (depth > 0)
            continue;

        for (count++; place > 0 && around[place - 1]->desc.time > brush->desc.time; place--)
            around[place] = around[place - 1];

        around[place] = brush;
    }

    *sample = (scree_level_sample){.volume = model->void_volume};

    for (uint32_t i = 0; i < count; i++)
        apply_brush(around[i], sample);

    return true;
}

static uint32_t roll(level_model *model, uint32_t limit)
{
    return random_below(&model->random, limit);
}

/* From `low` to `high`, on the family's grid. */
static vec3 random_vector(level_model *model, double low, double high)
{
    double step = model->family == DECIMAL_BOXES ? 0.3 : 1, parts[3];
    bool is_free = model->family == ALL_SHAPES && roll(model, 2);

    for (int axis = 0; axis < 3; axis++) {
        double value = random_between(&model->random, low, high);
        parts[axis] = is_free ? value : round(value) * step;
    }

    return (vec3){parts[0], parts[1], parts[2]};
}

static void choose_planes(level_model *model, model_brush *brush)
{
    scree_box box = brush->desc.box;
    vec3 slant = plus(random_vector(model, -3, 3), (vec3){0.5, 0, 0});
    const scree_plane planes[] = {
        {{-1, 0, 0}, -box.min.x}, {{2, 0, 0}, 2 * box.max.x}, {slant, dot(slant, box_center(box))},
        {{0, -1, 0}, -box.min.y}, {{0, 1, 0}, box.max.y},     {{0, 0, -1}, -box.min.z},
        {{0, 0, 1}, box.max.z}};

    memcpy(brush->planes, planes, sizeof planes);
    brush->desc.count = COUNT_OF(planes);
}

static void choose_shape(level_model *model, model_brush *brush)
{
    const uint32_t shape_counts[] = {1, 2, 2, SCREE_BRUSH_PLANES + 1};
    scree_brush_desc *desc = &brush->desc;
    vec3 min = random_vector(model, -4, 2), max = plus(min, random_vector(model, 1, 5));

    desc->shape = (int32_t)roll(model, shape_counts[model->family]);
    desc->box = (scree_box){min, max};
    desc->segments = 3 + roll(model, 6);
    desc->count = 4;
    memset(desc->transform, 0, sizeof desc->transform);

    brush->points[0] = min;
    brush->points[1] = (vec3){max.x, max.y, min.z};
    brush->points[2] = (vec3){max.x, min.y, max.z};
    brush->points[3] = (vec3){min.x, max.y, max.z};

    if (desc->shape == SCREE_BRUSH_PLANES)
        choose_planes(model, brush);
}

static void choose_operation(level_model *model, scree_brush_desc *desc)
{
    const int32_t operations[] = {SCREE_BRUSH_FILL, SCREE_BRUSH_FILL, SCREE_BRUSH_FILL, SCREE_BRUSH_CONVERT,
                                  SCREE_BRUSH_TABLE};

    desc->action = operations[roll(model, COUNT_OF(operations))];
    desc->volume = roll(model, roll(model, 2) ? 2 : MODEL_VOLUME_COUNT);
    desc->from_volume = roll(model, 3);
    desc->material = roll(model, 5);
    desc->lock_uvs = roll(model, 2);
    desc->user_data = roll(model, 2) ? random_bits(&model->random) : 0;

    for (uint32_t volume = 0; volume < MODEL_VOLUME_COUNT; volume++)
        desc->table[volume] = (uint8_t)roll(model, MODEL_VOLUME_COUNT);
}

static vec3 random_axis(level_model *model)
{
    const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 2, -3}};
    return axes[roll(model, model->family >= BARELY_TURNED ? 4 : 3)];
}

static double tiny_amount(level_model *model)
{
    return pow(10, random_between(&model->random, -9, -4));
}

static void move_brush(level_model *model, scree_brush_desc *desc)
{
    vec3 now = {desc->transform[3], desc->transform[7], desc->transform[11]};

    if (model->family == BARELY_TURNED && roll(model, 2)) {
        vec3 axis = random_axis(model);
        *desc = moved_by(scaled(axis, tiny_amount(model)), *desc);
    } else {
        *desc = moved_by(minus(random_vector(model, -2, 2), now), *desc);
    }
}

static void turn_brush(level_model *model, scree_brush_desc *desc)
{
    double radians = RADIANS_PER_TURN / 4;

    if (model->family == BARELY_TURNED)
        radians = tiny_amount(model);

    if (model->family == ALL_SHAPES && roll(model, 4))
        radians = random_between(&model->random, -3, 3);

    *desc = turned_by(radians, random_axis(model), (vec3){0}, *desc);

    /* Mirrors the shape, and perhaps shears it. */
    if (roll(model, 4) == 0) {
        double shear = model->family == ALL_SHAPES ? 0.25 * roll(model, 3) : 0;

        for (double *row = desc->transform; row < desc->transform + 12; row += 4)
            row[0] = shear * row[1] - row[0];
    }
}

static scree_brush_desc full_desc(const model_brush *brush)
{
    scree_brush_desc desc = brush->desc;

    desc.points = brush->points;
    desc.planes = brush->planes;
    return desc;
}

static void add_random_brush(level_model *model)
{
    model_brush *brush = &model->brushes[model->brush_count];

    *brush = (model_brush){.desc.time = (int32_t)roll(model, 3) - 1};
    choose_shape(model, brush);

    if (model->brush_count > 0 && roll(model, 5) == 0)
        *brush = model->brushes[roll(model, model->brush_count)];

    choose_operation(model, &brush->desc);

    if (roll(model, 2))
        turn_brush(model, &brush->desc);

    brush->id = add_brush(model->level, full_desc(brush));
    model->brush_count++;
}

static void remove_random_brush(level_model *model)
{
    uint32_t index = roll(model, model->brush_count--);

    remove_brush(model->level, model->brushes[index].id);
    memmove(&model->brushes[index], &model->brushes[index + 1],
            (model->brush_count - index) * sizeof(model_brush));
}

static void change_random_brush(level_model *model)
{
    model_brush *brush = &model->brushes[roll(model, model->brush_count)];
    uint32_t choice = roll(model, 7);

    if (choice == 0)
        choose_shape(model, brush);
    else if (choice == 1)
        choose_operation(model, &brush->desc);
    else if (choice == 2)
        brush->desc.time = (int32_t)roll(model, 5) - 2;
    else if (choice < 5)
        move_brush(model, &brush->desc);
    else
        turn_brush(model, &brush->desc);

    scree_brush_desc desc = full_desc(brush);

    if (choice != 0 && roll(model, 2))
        desc.shape = SCREE_BRUSH_SAME;

    change_brush(model->level, brush->id, desc);
}

void queue_random_changes(level_model *model, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t choice = roll(model, 20), add_share = model->brush_count < model->usual_count ? 10 : 1;

        if (model->brush_count == 0 || (choice < add_share && model->brush_count < MOST_MODEL_BRUSHES)) {
            add_random_brush(model);
        } else if (choice < 17) {
            change_random_brush(model);
        } else if (choice < 19) {
            remove_random_brush(model);
        } else {
            model->void_volume = roll(model, roll(model, 3) ? 2 : MODEL_VOLUME_COUNT);
            assert_ok(scree_level_set_void(model->level, model->void_volume, NULL));
        }
    }
}

scree_world *build_afresh(const level_model *model)
{
    scree_level_desc desc = model_level_desc();

    desc.void_volume = model->void_volume;
    scree_world *level = new_level(&desc);

    for (uint32_t i = 0; i < model->brush_count; i++)
        add_brush(level, full_desc(&model->brushes[i]));

    update_world(level);
    return level;
}
