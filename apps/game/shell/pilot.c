/* The mouse asks for an angle, not a rate: a pixel is always the same turn, which the ship makes as fast as
   it can. A frame's motion is spread evenly over its time, and each tick takes the part that falls before
   it, so the controls depend on how the hand moved and not on where the frames fell. */

#include "game/shell/pilot.h"

#include "rules/terms/tuning.h"

#include <stdlib.h>

/* Seconds of turning. A wider sweep is cut short, so that the ship stops with the hand. */
#define LONGEST_DEBT 0.3
#define TRIGGER_POINT 0.3
#define STICK_LINEARITY 0.35 /* the rest of a stick's answer is cubic, for fine aim near the middle */
#define ROUNDING_SECONDS 1e-9

static scree_vec2 moved(scree_vec2 from, scree_vec2 by, double factor)
{
    return (scree_vec2){from.x + by.x * factor, from.y + by.y * factor};
}

static scree_vec2 stretched(scree_vec2 v, double factor)
{
    return (scree_vec2){v.x * factor, v.y * factor};
}

static scree_vec2 no_longer_than(scree_vec2 v, double limit)
{
    double length = sqrt(v.x * v.x + v.y * v.y);

    return length > limit ? stretched(v, limit / length) : v;
}

static uint8_t buttons_of(const input *user)
{
    const bool *held = user->held;
    bool fires = held[MOUSE_LEFT] || user->right_trigger > TRIGGER_POINT;
    bool hooks = held[MOUSE_RIGHT] || user->left_trigger > TRIGGER_POINT;
    bool uses_ability = held['T'] || held['F'] || held[PAD_A];
    bool brakes = held[KEY_SHIFT] || held[PAD_B];
    int buys = (held['1'] || held[PAD_X]) * BUTTON_BUY_GUNS | (held['2'] || held[PAD_Y]) * BUTTON_BUY_ARMOR |
               (held['3'] || held[PAD_RIGHT]) * BUTTON_BUY_DRILLS;

    return (uint8_t)(fires * BUTTON_FIRE | hooks * BUTTON_HOOK | uses_ability * BUTTON_ABILITY |
                     brakes * BUTTON_BRAKE | buys);
}

/* All but pitch and yaw. */
static ship_controls controls_of(const input *user)
{
    return (ship_controls){
        .roll =
            axis_of_share(key_axis(user, 'E', 'Q') + key_axis(user, PAD_RIGHT_SHOULDER, PAD_LEFT_SHOULDER)),
        .thrust = axis_of_share(key_axis(user, 'S', 'W') - user->left_stick.y),
        .strafe = axis_of_share(key_axis(user, 'A', 'D') + user->left_stick.x),
        .lift = axis_of_share(key_axis(user, KEY_CONTROL, KEY_SPACE) + key_axis(user, PAD_DOWN, PAD_UP)),
        .buttons = buttons_of(user)};
}

static scree_vec2 stick_of(const input *user)
{
    scree_vec2 keys = {key_axis(user, KEY_LEFT, KEY_RIGHT), key_axis(user, KEY_UP, KEY_DOWN)};
    scree_vec2 tilt = user->right_stick;

    return moved(keys, tilt, STICK_LINEARITY + (1 - STICK_LINEARITY) * (tilt.x * tilt.x + tilt.y * tilt.y));
}

void pilot_take_frame(pilot *hands, const input *user, const game_settings *chosen, double seconds)
{
    hands->unspent += seconds;

    if (!user) {
        *hands = (pilot){.unspent = hands->unspent, .stale = UINT8_MAX};
        return;
    }

    scree_vec2 sweep = stretched(user->mouse_motion, RADIANS_PER_PIXEL * chosen->sensitivity);

    hands->stick = stick_of(user);

    if (chosen->inverts_pitch) {
        sweep.y = -sweep.y;
        hands->stick.y = -hands->stick.y;
    }

    hands->swept = moved(hands->swept, sweep, 1);
    hands->sweep_rate = stretched(sweep, seconds > 0 ? 1 / seconds : 0);

    uint8_t were_held = hands->held.buttons;

    hands->held = controls_of(user);
    hands->stale &= hands->held.buttons;
    hands->held.buttons &= (uint8_t)~hands->stale;
    hands->tapped |= hands->held.buttons & (uint8_t)~were_held;
}

void pilot_hold_on(pilot *hands, double seconds)
{
    hands->unspent += seconds;
    hands->sweep_rate = (scree_vec2){0};
}

static void steer(pilot *hands, double turn_rate, ship_controls *controls)
{
    double fastest = turn_rate * TICK_SECONDS;
    scree_vec2 later = stretched(hands->sweep_rate, hands->unspent);
    scree_vec2 owed = moved(hands->owed, moved(hands->swept, later, -1), 1);

    owed = no_longer_than(owed, turn_rate * LONGEST_DEBT);

    scree_vec2 by_mouse = no_longer_than(stretched(owed, 1 / fastest), 1);

    /* What rounding leaves is still owed, so the slowest motion adds up too. */
    by_mouse =
        (scree_vec2){share_of_axis(axis_of_share(by_mouse.x)), share_of_axis(axis_of_share(by_mouse.y))};

    hands->swept = later;
    hands->owed = moved(owed, by_mouse, -fastest);
    hands->steering = moved(by_mouse, no_longer_than(hands->stick, 1), 1);

    controls->yaw = axis_of_share(-hands->steering.x);
    controls->pitch = axis_of_share(-hands->steering.y);
}

/* With a push, the brake cancels only the slip, so the ship goes where its nose points. */
static bool is_flying_ahead(const ship_controls *controls)
{
    return controls->thrust > 2 * (abs(controls->strafe) + abs(controls->lift));
}

bool pilot_next_tick(pilot *hands, double turn_rate, ship_controls *controls)
{
    if (hands->unspent < TICK_SECONDS - ROUNDING_SECONDS)
        return false;

    hands->unspent -= TICK_SECONDS;

    *controls = hands->held;
    controls->buttons |= hands->tapped | (is_flying_ahead(controls) ? BUTTON_BRAKE : 0);
    hands->tapped = 0;
    steer(hands, turn_rate, controls);
    return true;
}

double pilot_share_of_tick(const pilot *hands)
{
    return greater(0, lesser(hands->unspent / TICK_SECONDS, 1));
}
