/* Strokes are given in the picture, so they also do something to a terrain from a file. */

#include "sandbox/terrain/terrain_script.h"

#include "core/compiler.h"

/* The keys go down in its first frame, and the button in the rest. */
typedef struct scripted_stroke {
    uint32_t start, length;
    const char *keys;
    double wheel;

    /* A quadratic curve, from the picture's centre in units of its height, with Y up. */
    scree_vec2 path[3];
} scripted_stroke;

static const scripted_stroke strokes[] = {
    {0, 20, "1", 0, {{0, 0}, {0, 0}, {0, 0}}},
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
    controls->held[MOUSE_LEFT] = age > 0;
    controls->wheel = age == 0 ? stroke->wheel : 0;

    for (const char *key = stroke->keys; age == 0 && *key; key++)
        controls->held[(int)*key] = true;
}

void play_terrain_script(uint32_t frame_number, input *controls)
{
    for (const scripted_stroke *stroke = strokes; stroke < strokes + COUNT_OF(strokes); stroke++)
        if (frame_number >= stroke->start && frame_number < stroke->start + stroke->length)
            play_stroke(stroke, frame_number - stroke->start, controls);
}
