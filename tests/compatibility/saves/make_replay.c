/* Writes a short replay with a player into the working folder, for a new version of the rules to keep. */

#include "rules/play/local_source.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TICKS = 70,
    LARGEST_FILE = 4096
};

int main(void)
{
    const skirmish_desc desc = {7, 3, DIFFICULTY_HARD, .has_player = true, .player_faction = FACTION_REAVER};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    shipyard *yard = shipyard_create(context, NULL);
    match_source *live = open_skirmish(context, &desc, true, yard, NULL);

    assert_that(live != NULL);

    for (int tick = 0; tick < TICKS; tick++) {
        const ship_controls controls = {.yaw = (int16_t)-tick, .thrust = FULL_AXIS, .buttons = BUTTON_FIRE};

        assert_ok(live->step(live, &controls, NULL));
    }

    uint8_t bytes[LARGEST_FILE];
    size_t size = live->save(live, bytes, sizeof bytes, NULL);
    FILE *file = fopen("skirmish.replay", "wb");

    assert_that(size > 0 && file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);

    live->close(live);
    shipyard_destroy(yard);
    scree_context_destroy(context);
    return EXIT_SUCCESS;
}
