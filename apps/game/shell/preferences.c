/* Finds the settings' file, and keeps the command line's choices out of it. */

#include "game/shell/preferences.h"

#include "core/error.h"

#include <string.h>

scree_status preferences_read(preferences *wishes, const game_arguments *given, scree_error *error)
{
    *wishes = (preferences){.kept = usual_settings()};

    scree_status status = find_configuration_file("game.conf", &wishes->path, error);

    if (status == SCREE_OK)
        status = settings_read(wishes->path.text, &wishes->kept, error);

    wishes->chosen = wishes->kept;
    apply_arguments(given, &wishes->chosen);
    return status;
}

void preferences_change(preferences *wishes, const game_settings *changed)
{
    game_settings kept = *changed;

    if (changed->bot_count == wishes->chosen.bot_count)
        kept.bot_count = wishes->kept.bot_count;

    if (changed->skill == wishes->chosen.skill)
        kept.skill = wishes->kept.skill;

    if (changed->quality == wishes->chosen.quality)
        kept.quality = wishes->kept.quality;

    if (changed->faction == wishes->chosen.faction)
        kept.faction = wishes->kept.faction;

    for (text_id which = 0; which < TEXT_COUNT; which++)
        if (strcmp(changed->texts[which], wishes->chosen.texts[which]) == 0)
            (void)text_set(&kept, which, wishes->kept.texts[which]);

    wishes->chosen = *changed;
    wishes->kept = kept;
    wishes->is_unsaved = true;
}

scree_status preferences_save(preferences *wishes, scree_error *error)
{
    if (!wishes->is_unsaved || !*wishes->path.text)
        return SCREE_OK;

    wishes->is_unsaved = false;
    make_folders_for(&wishes->path);
    return settings_write(wishes->path.text, &wishes->kept, error);
}
