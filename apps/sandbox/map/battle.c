/* The scene's script: shells leave craters, a tunnel is dug, and a bridge is drawn. Places are those of the
   built-in level; on another map, each is moved to the same spot in the picture. */

#include "sandbox/common/cameras.h"
#include "sandbox/map/editor.h"
#include "sandbox/map/land/island.h"

/* The pointer follows a curve from one place to another, bent towards a third. */
typedef struct gesture {
    input_key key;
    uint32_t frames; /* for which it is held; a frame of rest follows */
    scree_vec2 from, bend, to;
} gesture;

/* clang-format off */
#define TAP(key) {key, 1, {0, 0}, {0, 0}, {0, 0}}
#define SHELL(x, y) {MOUSE_LEFT, 1, {x, y}, {x, y}, {x, y}}
/* clang-format on */

static const gesture BATTLE[] = {
    SHELL(185, 600),
    SHELL(2185, 635),
    SHELL(765, 935),
    TAP(KEY_RIGHT_BRACKET),
    TAP(KEY_RIGHT_BRACKET),
    SHELL(1345, 525),
    SHELL(735, 505),
    TAP(KEY_LEFT_BRACKET),
    TAP(KEY_LEFT_BRACKET),
    TAP(KEY_LEFT_BRACKET),
    TAP(KEY_LEFT_BRACKET),
    SHELL(1440, 560),
    SHELL(1255, 545),
    TAP(KEY_LEFT_BRACKET),
    {MOUSE_LEFT, 24, {745, 470}, {900, 340}, {800, 230}},
    {MOUSE_LEFT, 36, {1330, 470}, {1100, 380}, {1350, 200}},
    TAP(KEY_LEFT_BRACKET),
    TAP(KEY_LEFT_BRACKET),
    {MOUSE_RIGHT, 30, {590, 590}, {760, 760}, {935, 555}},
    TAP(KEY_RIGHT_BRACKET),
    TAP(KEY_RIGHT_BRACKET),
    TAP(KEY_RIGHT_BRACKET),
    TAP(KEY_RIGHT_BRACKET),
    TAP(KEY_RIGHT_BRACKET),
    SHELL(1868, 905),
};

static double on_curve(double from, double bend, double to, double t)
{
    return (1 - t) * (1 - t) * from + 2 * t * (1 - t) * bend + t * t * to;
}

static void move_pointer(const map_editor *editor, const gesture *move, double t, input *controls)
{
    vec3 island = box_size(ISLAND_VIEW), size = box_size(editor->home);
    double x = on_curve(move->from.x, move->bend.x, move->to.x, t) - ISLAND_VIEW.min.x;
    double y = on_curve(move->from.y, move->bend.y, move->to.y, t) - ISLAND_VIEW.min.y;
    vec3 at = plus(editor->home.min, (vec3){x * size.x / island.x, y * size.y / island.y, 0});
    flat_camera camera = editor->camera;

    flat_camera_frame(&camera, editor->home, (double)controls->width / controls->height);

    view_camera lens = flat_camera_view(&camera);

    point_at(controls, &lens, at);
}

void map_editor_play(const map_editor *editor, uint32_t frame_number, input *controls)
{
    uint32_t age = frame_number;

    for (size_t i = 0; i < COUNT_OF(BATTLE); age -= BATTLE[i++].frames + 1) {
        const gesture *move = &BATTLE[i];

        if (age > move->frames)
            continue;

        controls->held[move->key] = age < move->frames;

        if (move->key >= MOUSE_LEFT)
            move_pointer(editor, move, (double)age / move->frames, controls);

        return;
    }
}
