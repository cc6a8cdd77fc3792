/* Strokes are given in the picture, so they also do something to a terrain from a file. */

#include "sandbox/terrain/terrain_script.h"

#include "core/compiler.h"

/* The key goes down in its first frame, and the button in the rest. */
typedef struct scripted_stroke {
    uint32_t start, length;
    int key;
    double wheel;

    /* A quadratic curve, from the picture's centre in units of its height, with Y up. */
    scree_vec2 path[3];
    double waist; /* how much the brush shrinks toward the middle */
} scripted_stroke;

static const scripted_stroke in_the_hills[] = {
    /* A tunnel. */
    {0, 27, '1', 0, {{0.15, -0.2}, {0.15, -0.2}, {0.15, -0.2}}, 0},

    /* An arch, and a pedestal with a boulder on it. */
    {28, 40, '2', -2, {{-0.66, -0.26}, {-0.38, 0.5}, {-0.1, -0.26}}, 0.7},
    {70, 10, '2', -2, {{0.52, -0.26}, {0.51, -0.1}, {0.45, 0.03}}, 0},
    {82, 4, '2', 2, {{0.45, 0.03}, {0.44, 0.04}, {0.42, 0.05}}, 0},

    /* Chips off the boulder, and a cut that lets it fall. */
    {88, 2, '1', -2, {{0.33, 0.11}, {0.33, 0.11}, {0.33, 0.11}}, 0},
    {91, 2, '1', 0, {{0.5, 0.1}, {0.5, 0.1}, {0.5, 0.1}}, 0},
    {94, 5, '1', 1, {{0.5, -0.12}, {0.5, -0.12}, {0.5, -0.12}}, 0},
    {100, 1, '1', 0, {{0.38, -0.33}}, 0},
};

/* A groove across the middle, and a loop built out of it. */
static const scripted_stroke on_an_object[] = {
    {0, 60, '1', 0, {{-0.15, -0.14}, {0, -0.05}, {0.15, -0.1}}, 0},
    {64, 30, '2', -2, {{0, 0}, {0.1, 0.16}, {0.16, -0.02}}, 0},
    {96, 1, '1', 2, {{-0.04, 0.02}}, 0},
};

static double along_curve(double from, double by, double to, double share)
{
    double first = from + (by - from) * share, second = by + (to - by) * share;
    return first + (second - first) * share;
}

static void play_stroke(const scripted_stroke *stroke, uint32_t age, input *controls)
{
    const scree_vec2 *path = stroke->path;
    double share = age == 0 ? 0 : (age - 1) / greater(1, stroke->length - 2);

    controls->mouse.x =
        controls->width / 2.0 + controls->height * along_curve(path[0].x, path[1].x, path[2].x, share);
    controls->mouse.y = controls->height * (0.5 - along_curve(path[0].y, path[1].y, path[2].y, share));
    controls->held[age == 0 ? stroke->key : MOUSE_LEFT] = true;
    controls->wheel = age == 0 ? stroke->wheel : stroke->waist * (share - 0.5);
}

void play_terrain_script(bool is_endless, uint32_t frame_number, input *controls)
{
    const scripted_stroke *strokes = is_endless ? in_the_hills : on_an_object;
    size_t count = is_endless ? COUNT_OF(in_the_hills) : COUNT_OF(on_an_object);

    for (const scripted_stroke *stroke = strokes; stroke < strokes + count; stroke++)
        if (frame_number >= stroke->start && frame_number < stroke->start + stroke->length)
            play_stroke(stroke, frame_number - stroke->start, controls);
}
