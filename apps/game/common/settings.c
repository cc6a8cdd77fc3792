/* Each setting's range and words. */

#include "game/common/settings.h"

#include "rules/protocol/messages.h"
#include "rules/terms/tuning.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define PERCENT 100.0
#define EVEN_BOTS (USUAL_BOTS - 1) /* the player takes the place of one, so that the sides stay even */

game_settings usual_settings(void)
{
    return (game_settings){
        .sensitivity = 1, .volume = 0.8, .skill = DIFFICULTY_NORMAL, .bot_count = EVEN_BOTS};
}

const setting_form *setting_form_of(setting_id which)
{
    static const setting_form forms[SETTING_COUNT] = {
        [SETTING_QUALITY] = {"quality", QUALITY_DEFAULT, QUALITY_HIGH, 1, NULL},
        [SETTING_SENSITIVITY] = {"sensitivity", 20, 300, 10, "%"},
        [SETTING_INVERT] = {"invert", 0, 1, 1, NULL},
        [SETTING_VOLUME] = {"volume", 0, 100, 5, "%"},
        [SETTING_FACTION] = {"faction", 0, FACTION_COUNT - 1, 1, NULL},
        [SETTING_DIFFICULTY] = {"difficulty", 0, DIFFICULTY_COUNT - 1, 1, NULL},
        [SETTING_BOTS] = {"bots", 0, MOST_SHIPS - 1, 1, ""},
        [SETTING_HOST_FOR] = {"host_for", 0, 1, 1, NULL},
    };

    return &forms[which];
}

static int within_range(setting_id which, double value)
{
    const setting_form *form = setting_form_of(which);

    return (int)fmin(fmax(round(value), form->least), form->most);
}

int setting_get(const game_settings *chosen, setting_id which)
{
    const double values[SETTING_COUNT] = {
        [SETTING_QUALITY] = chosen->quality,      [SETTING_SENSITIVITY] = chosen->sensitivity * PERCENT,
        [SETTING_INVERT] = chosen->inverts_pitch, [SETTING_VOLUME] = chosen->volume * PERCENT,
        [SETTING_FACTION] = chosen->faction,      [SETTING_DIFFICULTY] = chosen->skill,
        [SETTING_BOTS] = chosen->bot_count,       [SETTING_HOST_FOR] = chosen->hosts_openly,
    };

    return within_range(which, values[which]);
}

void setting_set(game_settings *chosen, setting_id which, int value)
{
    value = within_range(which, value);

    switch (which) {
    case SETTING_QUALITY:
        chosen->quality = (render_quality)value;
        break;
    case SETTING_SENSITIVITY:
        chosen->sensitivity = value / PERCENT;
        break;
    case SETTING_INVERT:
        chosen->inverts_pitch = value != 0;
        break;
    case SETTING_VOLUME:
        chosen->volume = value / PERCENT;
        break;
    case SETTING_FACTION:
        chosen->faction = (faction)value;
        break;
    case SETTING_DIFFICULTY:
        chosen->skill = (difficulty)value;
        break;
    case SETTING_HOST_FOR:
        chosen->hosts_openly = value != 0;
        break;
    default:
        chosen->bot_count = (uint32_t)value;
    }
}

static const char *name_of_value(setting_id which, int value)
{
    static const char *const names[SETTING_COUNT][QUALITY_HIGH + 1] = {
        [SETTING_QUALITY] = {"Auto", "Low", "Medium", "High"},
        [SETTING_INVERT] = {"No", "Yes"},
        [SETTING_DIFFICULTY] = {"Easy", "Normal", "Hard"},
        [SETTING_HOST_FOR] = {"This machine", "Anyone"},
    };

    return which == SETTING_FACTION ? faction_traits_of((faction)value)->name : names[which][value];
}

setting_text setting_spelled(setting_id which, int value)
{
    const char *unit = setting_form_of(which)->unit;
    setting_text spelled;

    if (unit)
        (void)snprintf(spelled.text, sizeof spelled.text, "%d%s", value, unit);
    else
        (void)snprintf(spelled.text, sizeof spelled.text, "%s", name_of_value(which, value));

    return spelled;
}

const text_form *text_form_of(text_id which)
{
    static const text_form forms[TEXT_COUNT] = {
        [TEXT_NAME] = {"name", "a name", "Pilot", NAME_SIZE - 1, ' ', UCHAR_MAX},
        [TEXT_ADDRESS] = {"address", "HOST:PORT", USUAL_ADDRESS, TEXT_SIZE - 1, '!', '~'},
        [TEXT_PASSWORD] = {NULL, "a password", "", PASSWORD_SIZE - 1, ' ', UCHAR_MAX},
        [TEXT_HOST_PORT] = {"host_port", "a port's number", USUAL_PORT, sizeof "65535" - 1, '0', '9'},
        [TEXT_HOST_PASSWORD] = {NULL, "a password", "", PASSWORD_SIZE - 1, ' ', UCHAR_MAX},
    };

    return &forms[which];
}

bool text_set(game_settings *chosen, text_id which, const char *text)
{
    const text_form *form = text_form_of(which);
    size_t length = 0;

    while ((unsigned char)text[length] >= form->least && (unsigned char)text[length] <= form->most)
        length++;

    if (text[length] != '\0' || length > form->longest)
        return false;

    memmove(chosen->texts[which], text, length + 1);
    return true;
}

const char *text_or_usual(const game_settings *chosen, text_id which)
{
    return *chosen->texts[which] ? chosen->texts[which] : text_form_of(which)->usual;
}
