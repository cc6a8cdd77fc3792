/* What a player has chosen, which is kept from one run to the next. */

#ifndef GAME_COMMON_SETTINGS_H
#define GAME_COMMON_SETTINGS_H

#include "render/description/quality.h"
#include "rules/terms/factions.h"

#include <scree/base.h>

typedef enum text_id {
    TEXT_NAME,
    TEXT_ADDRESS, /* of the server to join */
    TEXT_PASSWORD,
    TEXT_HOST_PORT,
    TEXT_HOST_PASSWORD,
    TEXT_COUNT,
} text_id;

enum {
    TEXT_SIZE = 256
};

typedef struct game_settings {
    render_quality quality;
    double sensitivity; /* a factor */
    bool inverts_pitch;
    double volume; /* 0 to 1 */

    faction faction;
    difficulty skill;
    uint32_t bot_count;

    bool hosts_openly; /* to other machines too */
    char texts[TEXT_COUNT][TEXT_SIZE];
} game_settings;

typedef enum setting_id {
    SETTING_QUALITY,
    SETTING_SENSITIVITY,
    SETTING_INVERT,
    SETTING_VOLUME,
    SETTING_FACTION,
    SETTING_DIFFICULTY,
    SETTING_BOTS,
    SETTING_HOST_FOR,
    SETTING_COUNT,
} setting_id;

/* To the menu and in the file, every setting is a whole number. */
typedef struct setting_form {
    const char *key;
    int least, most, step;
    const char *unit; /* NULL where each value has a name instead */
} setting_form;

typedef struct setting_text {
    char text[16];
} setting_text;

typedef struct text_form {
    const char *key;           /* NULL for a secret, which is never shown or written */
    const char *noun;          /* for a message */
    const char *usual;         /* holds while the text is empty */
    size_t longest;            /* bytes */
    unsigned char least, most; /* of each byte */
} text_form;

game_settings usual_settings(void);

const setting_form *setting_form_of(setting_id which);

/* Both keep a value within its form's range. */
int setting_get(const game_settings *chosen, setting_id which);
void setting_set(game_settings *chosen, setting_id which, int value);

setting_text setting_spelled(setting_id which, int value);

const text_form *text_form_of(text_id which);

/* Returns false, and changes nothing, if the text does not fit its form. */
bool text_set(game_settings *chosen, text_id which, const char *text);

const char *text_or_usual(const game_settings *chosen, text_id which);

/* A file that is not there gives the usual ones. What a damaged file fails to give stays as usual, and the
   error names its line. */
scree_status settings_read(const char *path, game_settings *chosen, scree_error *error);

/* A failure leaves the old file as it was. */
scree_status settings_write(const char *path, const game_settings *chosen, scree_error *error);

#endif
