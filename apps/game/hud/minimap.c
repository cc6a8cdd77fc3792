/* Rocks show their height by their look: filled above the pilot, hollow below, and fainter the farther they
   are from the pilot's level. A ship is an arrow that points up or down, on a stalk from its place on that
   level. */

#include "game/hud/minimap.h"

#include "game/hud/parts.h"

#define MAP_RADIUS 78.0
#define STALK_LENGTH 26.0 /* at a height of 1 */
#define ROCK_LAYER 0.5    /* the height at which a rock has faded away */
#define LEVEL_LAYER 0.05  /* within which a ship counts as level */
#define LEAST_ROCK 3.0    /* metres in radius */

#define INK_ROCK 0xC9BBA6FFU

blip blip_of(const outlook *seen, vec3 point)
{
    vec3 offset = scaled(minus(point, seen->own_at.position), 1 / MINIMAP_RANGE);
    double right = dot(offset, seen->lens.right), down = -dot(offset, seen->lens.forward);
    double reach = greater(hypot(right, down), 1);

    return (blip){
        {right / reach, down / reach}, greater(lesser(dot(offset, seen->lens.up), 1), -1), reach > 1};
}

static scree_vec2 center_of_map(const easel *board)
{
    return (scree_vec2){board->width - HUD_MARGIN - MAP_RADIUS, board->height - HUD_MARGIN - MAP_RADIUS};
}

static scree_vec2 place_on_map(const easel *board, const blip *mark)
{
    return moved_along(center_of_map(board), mark->at, MAP_RADIUS);
}

/* With the wedge that the camera sees. */
static void paint_dial(const outlook *seen)
{
    const easel *board = &seen->board;
    scree_vec2 center = center_of_map(board);
    double half_view = turns_of(1, seen->lens.half_width);

    paint_disc(board, center, MAP_RADIUS, faded(INK_SHADE, 0.95));
    paint_arc(board, center, MAP_RADIUS / 2, MAP_RADIUS, -half_view, 2 * half_view, faded(INK_ACCENT, 0.025));
    paint_arc(board, center, MAP_RADIUS / 2, 1, 0, 1, faded(INK_ACCENT, 0.06));
    paint_arc(board, center, MAP_RADIUS, 1.5, 0, 1, faded(INK_ACCENT, 0.35));
}

static void paint_rock(const outlook *seen, const thing_state *thing)
{
    blip mark = blip_of(seen, thing->center);
    scree_vec2 at = place_on_map(&seen->board, &mark);
    double size = thing->radius / MINIMAP_RANGE;
    double gap = greater(fabs(mark.height) - size, 0), strength = 1 - gap / ROCK_LAYER;
    uint32_t color = thing->kind == THING_STATION ? side_color(SIDE_CONCORD) : INK_ROCK;

    /* It shrinks as it nears the rim, so that it never reaches beyond. */
    double radius = lesser(size, 1 - hypot(mark.at.x, mark.at.y)) * MAP_RADIUS;

    if (mark.is_beyond || strength <= 0 || thing->radius < LEAST_ROCK || radius < 0.5)
        return;

    if (mark.height > -size)
        paint_disc(&seen->board, at, radius, faded(color, 0.2 * strength * strength));
    else
        paint_arc(&seen->board, at, radius, 1, 0, 1, faded(color, 0.3 * strength * strength));
}

static void paint_shot(const outlook *seen, const shot_state *shot)
{
    blip mark = blip_of(seen, mix(shot->before, shot->at, seen->now->share));
    uint32_t color = faded(faction_traits_of(shot->faction)->color, 1 - fabs(mark.height));

    if (!mark.is_beyond)
        paint_disc(&seen->board, place_on_map(&seen->board, &mark), shot->kind == SHOT_TORPEDO ? 2.6 : 1.3,
                   color);
}

static void paint_ship(const outlook *seen, const ship_state *ship, bool is_target)
{
    blip mark = blip_of(seen, ship_placement(seen->now, ship).position);
    easel board = faded_easel(&seen->board, mark.is_beyond ? 0.55 : 1);
    uint32_t color = side_of(ship->faction) == seen->team ? INK_FRIEND : INK_ENEMY;
    scree_vec2 foot = place_on_map(&board, &mark);
    scree_vec2 head = moved(foot, 0, mark.is_beyond ? 0 : -mark.height * STALK_LENGTH);

    paint_line(&board, foot, head, 1, faded(color, 0.6));

    if (fabs(mark.height) < LEVEL_LAYER)
        paint_disc(&board, head, 3.2, color);
    else
        paint_arrow(&board, head, (scree_vec2){0, mark.height > 0 ? -1 : 1}, 5, color);

    if (is_target)
        paint_arc(&board, head, 7.5, 1.2, 0, 1, INK_GOLD);
}

void paint_minimap(const outlook *seen)
{
    const match_state *state = seen->now->state;

    paint_dial(seen);

    for (uint32_t i = 0; i < state->thing_count; i++)
        paint_rock(seen, &state->things[i]);

    for (uint32_t i = 0; i < state->shot_count; i++)
        paint_shot(seen, &state->shots[i]);

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        if (is_marked(seen, &state->ships[i]))
            paint_ship(seen, &state->ships[i], i == seen->log->target);

    paint_arrow(&seen->board, center_of_map(&seen->board), (scree_vec2){0, -1}, 6, INK_BRIGHT);
}
