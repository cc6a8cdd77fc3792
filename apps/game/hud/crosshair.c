/* What a pilot must see without looking away from the fight. */

#include "game/hud/parts.h"

#define CROSSHAIR_RADIUS 13.0
#define GAUGE_RADIUS 58.0
#define GAUGE_SWEEP 0.16 /* turns */
#define STEERING_REACH 48.0
#define BLOW_RADIUS 104.0

#define LEAST_SHOWN_SPEED 2.0 /* metres a second */

#define HIT_SECONDS 0.25
#define KILL_SECONDS 0.7
#define BLOW_SECONDS 1.3

/* Four of them, from a first direction in turns. */
static void paint_spokes(const easel *board, scree_vec2 at, double first, double inner, double outer,
                         uint32_t color)
{
    for (int spoke = 0; spoke < 4; spoke++) {
        scree_vec2 outward = unit_vector(first + spoke / 4.0);
        scree_vec2 ends[] = {moved_along(at, outward, inner), moved_along(at, outward, outer)};

        paint_edged_lines(board, ends, 2, 1.8, color);
    }
}

static void paint_diamond(const easel *board, scree_vec2 at)
{
    scree_vec2 ends[8];

    for (int edge = 0; edge < 4; edge++) {
        ends[2 * edge] = moved_along(at, unit_vector(edge / 4.0), 7);
        ends[2 * edge + 1] = moved_along(at, unit_vector((edge + 1) / 4.0), 7);
    }

    paint_edged_lines(board, ends, 8, 2, INK_GOLD);
}

/* Returns whether a bolt fired now would meet the target, if that held its course. */
static bool paint_lead(const outlook *seen)
{
    vec3 lead;

    if (!find_lead(seen, &lead))
        return false;

    const ship_state *target = &seen->now->state->ships[seen->log->target];
    marker mark = marker_along(seen, lead);
    marker ship = marker_of(seen, ship_placement(seen->now, target).position);
    vec3 ahead = guns_line(&seen->own_at);
    bool is_on_aim = dot(ahead, lead) > 0 && length_of(cross(ahead, lead)) < target->radius + BOLT_MARGIN;

    if (mark.is_in_view && ship.is_in_view)
        paint_line(&seen->board, ship.at, mark.at, 1, faded(INK_GOLD, 0.4));

    if (mark.is_in_view)
        paint_diamond(&seen->board, mark.at);

    return is_on_aim;
}

/* A winged ring where the ship is going, or else a crossed one where it comes from. */
static void paint_drift(const outlook *seen)
{
    double speed = length_of(seen->own->velocity);
    marker onward = marker_along(seen, seen->own->velocity);
    marker backward = marker_along(seen, scaled(seen->own->velocity, -1));
    bool is_astern = !onward.is_in_view && backward.is_in_view;
    scree_vec2 at = is_astern ? backward.at : onward.at;
    easel board =
        faded_easel(&seen->board, lesser(speed / LEAST_SHOWN_SPEED - 1, onward.is_in_view ? 0.8 : 0.45));
    scree_vec2 cross_ends[] = {moved(at, -7, -7), moved(at, 7, 7), moved(at, -7, 7), moved(at, 7, -7)};
    scree_vec2 wing_ends[] = {moved(at, -7, 0), moved(at, -13, 0), moved(at, 7, 0),
                              moved(at, 13, 0), moved(at, 0, -7),  moved(at, 0, -11)};

    paint_arc(&board, at, 6, 4, 0, 1, INK_EDGE);
    paint_edged_lines(&board, is_astern ? cross_ends : wing_ends, is_astern ? 4 : 6, 1.4, INK_ACCENT);
    paint_arc(&board, at, 6, 1.4, 0, 1, INK_ACCENT);
}

/* It fills upwards, at the left for -1 and at the right for 1, and is faint while it is full. */
static void paint_side_gauge(const easel *board, scree_vec2 at, double hand, double share, uint32_t color)
{
    double foot = hand * (0.25 + GAUGE_SWEEP / 2), sweep = -hand * GAUGE_SWEEP;

    paint_arc(board, at, GAUGE_RADIUS, 5, foot, sweep, faded(INK_EDGE, 1 - 0.6 * share));
    paint_arc(board, at, GAUGE_RADIUS, 3, foot, sweep * clamped_share(share),
              faded(color, 0.85 - 0.6 * share));
}

static void paint_blows(const outlook *seen, scree_vec2 at)
{
    for (int i = 0; i < LOGGED_BLOWS; i++) {
        const logged_blow *blow = &seen->log->blows[i];
        double fresh = freshness(seen, blow->time, BLOW_SECONDS);

        if (fresh == 0)
            continue;

        easel board = faded_easel(&seen->board, fresh * fresh);
        scree_vec2 outward = bearing_of(seen, blow->toward);
        double turns = turns_of(-outward.y, outward.x);
        double sweep = 0.07 + 0.08 * clamped_share(blow->damage / LOW_SHIELD);

        paint_arc(&board, at, BLOW_RADIUS, 7, turns - sweep / 2, sweep, INK_EDGE);
        paint_arc(&board, at, BLOW_RADIUS, 4, turns - sweep / 2, sweep, INK_ALARM);
        paint_arrow(&board, moved_along(at, outward, BLOW_RADIUS + 6), outward, 8, INK_ALARM);
    }
}

static void paint_hits_given(const outlook *seen, scree_vec2 at)
{
    double hit = freshness(seen, seen->log->last_hit_given, HIT_SECONDS);
    double kill = freshness(seen, seen->log->own_kill.time, KILL_SECONDS);
    easel board = faded_easel(&seen->board, 2 * greater(hit, kill));

    if (kill > 0) {
        paint_spokes(&board, at, 0.125, 14, 30, INK_ALARM);
        paint_arc(&board, at, 44 - 26 * kill * kill, 2, 0, 1, faded(INK_ALARM, kill));
    } else if (hit > 0) {
        paint_spokes(&board, at, 0.125, 16 - 4 * hit, 25 - 4 * hit, INK_BRIGHT);
    }
}

void paint_crosshair(const outlook *seen, scree_vec2 steering)
{
    const ship_state *own = seen->own;
    const easel *board = &seen->board;
    scree_vec2 at = marker_along(seen, guns_line(&seen->own_at)).at;

    paint_drift(seen);

    uint32_t color = paint_lead(seen) ? INK_GOLD : INK_BRIGHT;

    paint_side_gauge(board, at, -1, own->shield / FULL_SHIELD,
                     own->shield < LOW_SHIELD ? INK_ALARM : INK_SHIELD);
    paint_side_gauge(board, at, 1, own->energy / FULL_ENERGY, INK_GOLD);
    paint_disc(board, moved_along(at, steering, STEERING_REACH), 2.5,
               faded(INK_BRIGHT, lesser(3 * hypot(steering.x, steering.y), 0.6)));

    paint_spokes(board, at, 0, CROSSHAIR_RADIUS - 4, CROSSHAIR_RADIUS + 3, color);
    paint_edged_lines(board, (scree_vec2[]){at, at}, 2, 2.6, color);
    paint_hits_given(seen, at);
    paint_blows(seen, at);
}
