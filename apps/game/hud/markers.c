/* Other ships, marked in view and out of it. */

#include "game/hud/parts.h"

#define LEAST_BRACKET 11.0 /* half its side */
#define LARGEST_BRACKET 70.0
#define LOCKING_SECONDS 0.15 /* in which new brackets close in */

#define NEAR_SHIP 150.0 /* metres, beyond which a marker dwindles */
#define FAR_SHIP 600.0

static double nearness_of(double distance)
{
    return clamped_share((FAR_SHIP - distance) / (FAR_SHIP - NEAR_SHIP));
}

static void paint_brackets(const easel *board, scree_vec2 at, double half, double width)
{
    double arm = lesser(0.45 * half, 12);

    for (int corner = 0; corner < 4; corner++) {
        double right = corner & 1 ? 1 : -1, down = corner & 2 ? 1 : -1;
        scree_vec2 tip = moved(at, right * half, down * half);
        scree_vec2 ends[] = {tip, moved(tip, -right * arm, 0), tip, moved(tip, 0, -down * arm)};

        paint_edged_lines(board, ends, 4, width, INK_ENEMY);
    }
}

static void paint_target(const outlook *seen, const ship_state *ship, scree_vec2 at, double half,
                         double distance)
{
    const easel *board = &seen->board;
    double opening = 1 + freshness(seen, seen->log->locked_at, LOCKING_SECONDS);
    double top = at.y - half - 10;

    paint_brackets(board, at, half * opening, 2);
    paint_panel(board, (easel_box){at.x - 25, top - 1, 50, 6}, 1, INK_PANE);
    paint_bar(board, (easel_box){at.x - 24, top, 48, 4}, ship->shield / FULL_SHIELD,
              ship->shelter > 0 ? INK_BRIGHT : INK_ENEMY);
    paint_text(board, (scree_vec2){at.x, top - 11}, (lettering){16, INK_BRIGHT, 0.5, .is_bold = true}, "%s",
               ship->name);
    paint_text(board, moved(at, 0, half + 12), (lettering){15, INK_BRIGHT, .anchor = 0.5}, "%.0f m",
               distance);
}

static void paint_friend(const easel *board, const ship_state *ship, scree_vec2 above, double distance)
{
    easel named = faded_easel(board, 4 * nearness_of(distance) - 3);
    scree_vec2 ends[] = {above, moved(above, -5, -5), above, moved(above, 5, -5)};

    paint_edged_lines(board, ends, 4, 2, INK_FRIEND);
    paint_text(&named, moved(above, 0, -16), (lettering){14, INK_FRIEND, .anchor = 0.5}, "%s", ship->name);
}

static void paint_pointer(const easel *board, const marker *mark, bool is_friend, double distance)
{
    double size = is_friend ? 5 : 6 + 5 * nearness_of(distance);

    paint_arrow(board, mark->at, mark->outward, size + 2, INK_EDGE);
    paint_arrow(board, mark->at, mark->outward, size, is_friend ? faded(INK_FRIEND, 0.6) : INK_ENEMY);

    if (!is_friend && distance < NEAR_SHIP)
        paint_text(board, moved_along(mark->at, mark->outward, -22),
                   (lettering){14, INK_ENEMY, .anchor = 0.5}, "%.0f", distance);
}

void paint_markers(const outlook *seen)
{
    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        const ship_state *ship = &seen->now->state->ships[i];

        if (!is_marked(seen, ship))
            continue;

        vec3 place = ship_placement(seen->now, ship).position;
        marker mark = marker_of(seen, place);
        double distance = length_of(minus(place, seen->own_at.position));
        double half = lesser(greater(ship->radius * mark.scale, LEAST_BRACKET), LARGEST_BRACKET);
        bool is_friend = side_of(ship->faction) == seen->team;
        easel board = faded_easel(&seen->board, 0.7 + 0.3 * nearness_of(distance));

        if (!mark.is_in_view)
            paint_pointer(&board, &mark, is_friend, distance);
        else if (is_friend)
            paint_friend(&board, ship, moved(mark.at, 0, -half), distance);
        else if (i == seen->log->target)
            paint_target(seen, ship, mark.at, half + 8, distance);
        else
            paint_brackets(&board, mark.at, half, 1.6);
    }
}
