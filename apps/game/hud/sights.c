/* Projects through the camera's lens. */

#include "game/hud/sights.h"

#include "rules/terms/aiming.h"

/* The oval's radii, as shares of the easel's sides. It stays clear of the corners' instruments. */
#define OVAL_WIDTH 0.3
#define OVAL_HEIGHT 0.33

outlook make_outlook(const easel *board, const view_camera *camera, const moment *now, const hud_log *log)
{
    outlook seen = {.board = *board,
                    .now = now,
                    .log = log,
                    .time = (now->state->tick + now->share) * TICK_SECONDS,
                    .eye = camera->at,
                    .lens = camera_lens_of(camera, board->width, board->height)};

    if (now->ship != NO_SHIP && now->state->ships[now->ship].is_present) {
        seen.own = &now->state->ships[now->ship];
        seen.own_at = ship_placement(now, seen.own);
        seen.team = side_of(seen.own->faction);
    }

    return seen;
}

vec3 lead_of(vec3 offset, vec3 velocity)
{
    double seconds = seconds_to_meet(offset, velocity, BOLT_SPEED);

    return seconds < 0 || seconds > BOLT_SECONDS ? (vec3){0} : plus(offset, scaled(velocity, seconds));
}

scree_vec2 bearing_of(const outlook *seen, vec3 direction)
{
    double right = dot(direction, seen->lens.right), down = -dot(direction, seen->lens.up);
    double length = hypot(right, down);

    return length > 0 ? (scree_vec2){right / length, down / length} : (scree_vec2){0, 1};
}

marker marker_of(const outlook *seen, vec3 point)
{
    const camera_lens *lens = &seen->lens;
    scree_vec2 middle = middle_of_easel(&seen->board);
    vec3 offset = minus(point, seen->eye);
    double depth = dot(offset, lens->forward), right = dot(offset, lens->right), up = dot(offset, lens->up);
    marker mark = {.outward = bearing_of(seen, offset)};

    mark.is_in_view =
        depth > lens->near && fabs(right) < depth * lens->half_width && fabs(up) < depth * lens->half_height;

    if (mark.is_in_view) {
        mark.scale = middle.y / (depth * lens->half_height);
        mark.at = moved(middle, right * mark.scale, -up * mark.scale);
        return mark;
    }

    double across = mark.outward.x / (OVAL_WIDTH * seen->board.width);
    double down = mark.outward.y / (OVAL_HEIGHT * seen->board.height);

    mark.at = moved_along(middle, mark.outward, 1 / hypot(across, down));
    return mark;
}

marker marker_along(const outlook *seen, vec3 direction)
{
    const hud_log *log = seen->log;
    double range = log->range_before + (log->range - log->range_before) * seen->now->share;

    return marker_of(seen, plus(seen->own_at.position, scaled(unit(direction), range)));
}

bool find_lead(const outlook *seen, vec3 *lead)
{
    if (seen->log->target == NO_SHIP)
        return false;

    const ship_state *target = &seen->now->state->ships[seen->log->target];
    vec3 offset = minus(ship_placement(seen->now, target).position, seen->own_at.position);

    offset = plus(offset, scaled(target->velocity, seen->now->lag));
    *lead = lead_of(offset, minus(target->velocity, seen->own->velocity));
    return length_of(*lead) > 0;
}
