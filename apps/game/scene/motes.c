/* The motes are one cube of points that tiles space. Each is drawn where it is nearest to the eye, so there
   is nothing to keep. */

#include "game/scene/motes.h"

#include "core/random.h"

#define CUBE_SIDE 90.0
#define NEAREST 4.0
#define STREAK_SECONDS 0.045
#define SHORTEST_STREAK 0.12
#define WIDTH 0.05

enum {
    MOTE_COUNT = 420
};

static const linear_color sunlit = {1.5F, 1.6F, 1.9F};

static double nearest_offset(random_stream *luck, double eye)
{
    return remainder(random_between(luck, 0, CUBE_SIDE) - eye, CUBE_SIDE);
}

void draw_motes(renderer *painter, vec3 eye, vec3 velocity)
{
    vec3 streak = scaled(velocity, STREAK_SECONDS);
    random_stream luck = {1};

    if (length_of(streak) < SHORTEST_STREAK)
        streak = scaled(length_of(streak) > 0 ? unit(streak) : UPWARDS, SHORTEST_STREAK);

    for (int i = 0; i < MOTE_COUNT; i++) {
        vec3 offset;

        offset.x = nearest_offset(&luck, eye.x);
        offset.y = nearest_offset(&luck, eye.y);
        offset.z = nearest_offset(&luck, eye.z);

        double distance = length_of(offset), size = random_between(&luck, 0.3, 1);
        double presence = within_unit(3 - 6 * distance / CUBE_SIDE) * within_unit(distance / NEAREST - 1);
        vec3 ends[2] = {plus(eye, offset), plus(plus(eye, offset), streak)};

        if (presence > 0)
            draw_trail(painter, &(trail_desc){ends, 2, WIDTH, tint_scaled(sunlit, (float)(presence * size))});
    }
}
