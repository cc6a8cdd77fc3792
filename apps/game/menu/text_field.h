/* A line of the settings to type into. Its caret is always at the end. */

#ifndef GAME_MENU_TEXT_FIELD_H
#define GAME_MENU_TEXT_FIELD_H

#include "game/common/easel.h"
#include "game/common/settings.h"

/* Takes an input's `typed`, less the characters that the text has no room or no use for. Returns whether the
   text has changed. */
bool type_into(game_settings *chosen, text_id which, const char *typed);

/* What may be seen of it: of a secret, a star for each character. */
void text_as_shown(const game_settings *chosen, text_id which, char shown[TEXT_SIZE]);

void paint_text_field(const easel *board, easel_box box, const game_settings *chosen, text_id which,
                      bool has_caret);

#endif
