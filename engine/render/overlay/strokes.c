/* Lines are clipped to the view (Liang and Barsky 1984) and projected here, in doubles. In a shader's floats,
   a line would shake whenever its ends lay far outside the picture, as they do under a deep zoom. */

#include "render/overlay/strokes.h"

/* How much nearer a stroke is taken to be, so that it shows on a surface: a share of its distance, or
   without perspective of the range of depths. */
#define DEPTH_LEAD 2e-3
#define FLAT_DEPTH_LEAD 5e-7

enum {
    FIRST_BLOCK_STROKES = 1024,
    MOST_BLOCK_DOUBLINGS = 10, /* every device can bind 32 MB */
    CLIP_PLANE_COUNT = 5,
};

/* A point of the screen, in pixels from its middle, and multiplied by w. */
typedef struct clip_point {
    double x, y, w;
    double distance;                  /* along the camera's axis */
    double margins[CLIP_PLANE_COUNT]; /* within the near plane and each side */
} clip_point;

typedef struct stroke_lens {
    const frame_camera *camera;
    double half_width, half_height; /* pixels */
    double zoom;                    /* pixels for each unit, where w is 1 */
    double rim;                     /* pixels beyond the screen, from which a stroke still reaches it */
} stroke_lens;

static ALWAYS_INLINE clip_point clip_point_of(const stroke_lens *lens, vec3 point)
{
    const frame_camera *camera = lens->camera;
    vec3 offset = minus(point, camera->at);
    double x = lens->zoom * dot(offset, camera->right), y = -lens->zoom * dot(offset, camera->up);
    double distance = dot(offset, camera->forward), w = camera->is_flat ? 1 : distance;
    double side = (lens->half_width + lens->rim) * w, top = (lens->half_height + lens->rim) * w;

    return (clip_point){x, y, w, distance, {distance - camera->near, side + x, side - x, top + y, top - y}};
}

/* The point that lies a share of the way from one end to the other. */
static ALWAYS_INLINE vec3f project_end(const stroke_lens *lens, const clip_point *end,
                                       const clip_point *other, double share)
{
    const frame_camera *camera = lens->camera;
    double distance = greater(end->distance + share * (other->distance - end->distance), camera->near);
    double inverse_w = camera->is_flat ? 1 : 1 / distance;
    double depth = camera->is_flat ? 1 + FLAT_DEPTH_LEAD - (distance - camera->near) / camera->depth_range
                                   : (1 + DEPTH_LEAD) * camera->near * inverse_w;

    return narrow((vec3){lens->half_width + (end->x + share * (other->x - end->x)) * inverse_w,
                         lens->half_height + (end->y + share * (other->y - end->y)) * inverse_w, depth});
}

static bool project_line(const stroke_lens *lens, vec3 from, vec3 to, screen_stroke *stroke)
{
    clip_point a = clip_point_of(lens, from), b = clip_point_of(lens, to);
    double cut_from_a = 0, cut_from_b = 0;

    UNROLL_LOOP
    for (size_t i = 0; i < CLIP_PLANE_COUNT; i++) {
        if (a.margins[i] < 0 && b.margins[i] < 0)
            return false;

        if (a.margins[i] < 0)
            cut_from_a = greater(cut_from_a, a.margins[i] / (a.margins[i] - b.margins[i]));
        else if (b.margins[i] < 0)
            cut_from_b = greater(cut_from_b, b.margins[i] / (b.margins[i] - a.margins[i]));
    }

    stroke->from = project_end(lens, &a, &b, cut_from_a);
    stroke->to = project_end(lens, &b, &a, cut_from_b);

    return cut_from_a + cut_from_b <= 1 &&
           isfinite(stroke->from.x + stroke->from.y + stroke->to.x + stroke->to.y);
}

/* One with room, or NULL. */
static stroke_block *open_stroke_block(stroke_list *strokes, render_frame *frame)
{
    stroke_block *last = strokes->count > 0 ? &strokes->items[strokes->count - 1] : NULL;

    if (last && last->count < last->capacity)
        return last;

    uint32_t doublings =
        2 * strokes->count < MOST_BLOCK_DOUBLINGS ? 2 * strokes->count : MOST_BLOCK_DOUBLINGS;
    stroke_block block = {.capacity = (uint32_t)FIRST_BLOCK_STROKES << doublings};

    if (frame->fault.code == SCREE_OK)
        block.span = frame_stage(frame, block.capacity * sizeof(screen_stroke));

    if (!block.span.mapped || !frame_check(frame, LIST_PUSH(&frame->scratch, strokes, block)))
        return NULL;

    return &strokes->items[strokes->count - 1];
}

void strokes_add(stroke_list *strokes, render_frame *frame, vec3 from, vec3 to, const line_style *style)
{
    screen_stroke stroke = {.color = style->color ? style->color : 0xFFFFFFFF,
                            .width = style->width == 0 ? DEFAULT_LINE_WIDTH : style->width};
    stroke_lens lens = {.camera = &frame->camera,
                        .half_width = 0.5 * frame->width,
                        .half_height = 0.5 * frame->height,
                        .zoom = 0.5 * frame->height / frame->camera.half_height,
                        .rim = 0.5 * stroke.width + 1};

    if (!project_line(&lens, from, to, &stroke))
        return;

    stroke_block *block = open_stroke_block(strokes, frame);

    if (block)
        ((screen_stroke *)block->span.mapped)[block->count++] = stroke;
}
