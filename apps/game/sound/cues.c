/* A recipe for each sound. */

#include "game/sound/cues.h"

/* A struck note, some seconds in. */
#define CHIME(hertz, at, ring)                                         \
    {                                                                  \
        WAVE_SAW, 1, {hertz, hertz}, {4 * (hertz), hertz}, at, 0, ring \
    }

static const sound_recipe recipes[CUE_COUNT] = {
    /* An open fifth whose roots beat slowly, over a far wind. */
    [CUE_AMBIENCE] = {8, 0.10F,
                      .layers = {{WAVE_SAW, 1, {55, 55}, .cutoff = {180, 180}},
                                 {WAVE_SAW, 0.8F, {55.25F, 55.25F}, .cutoff = {240, 240}},
                                 {WAVE_SINE, 0.5F, .pitch = {165, 165}},
                                 {WAVE_NOISE, 1, .cutoff = {320, 320}}},
                      .loops = true},
    [CUE_ENGINE] = {2, 0.35F,
                    .layers = {{WAVE_NOISE, 5, .cutoff = {170, 170}},
                               {WAVE_NOISE, 0.5F, .cutoff = {1100, 1100}},
                               {WAVE_SAW, 0.25F, {62, 62}, .cutoff = {260, 260}}},
                    .loops = true},
    [CUE_BEAM] = {1, 0.3F,
                  .layers = {{WAVE_SAW, 1, {110, 110}, .cutoff = {1500, 1500}},
                             {WAVE_SAW, 0.7F, {223, 223}, .cutoff = {2200, 2200}},
                             {WAVE_CRACKLE, 0.8F, {300, 300}, .cutoff = {3500, 3500}}},
                  .loops = true},
    [CUE_ALARM] = {1, 0.12F,
                   .layers = {{WAVE_SINE, 1, {740, 740}, .decay = 0.06F},
                              {WAVE_SINE, 1, {587, 587}, .delay = 0.22F, .decay = 0.06F}},
                   .loops = true},

    [CUE_BOLT] = {0.28F, 0.3F,
                  .layers = {{WAVE_SAW, 1, {1500, 110}, {6000, 500}, .decay = 0.07F},
                             {WAVE_SINE, 0.9F, {420, 60}, .decay = 0.06F},
                             {WAVE_NOISE, 0.5F, .cutoff = {6000, 2000}, .decay = 0.012F}}},
    [CUE_TORPEDO] = {1.2F, 0.55F,
                     .layers = {{WAVE_SINE, 1, {130, 25}, .decay = 0.12F},
                                {WAVE_NOISE, 1.5F, .cutoff = {500, 2600}, .attack = 0.08F, .decay = 0.3F}}},
    [CUE_HOOK_THROW] = {0.45F, 0.3F,
                        .layers = {{WAVE_CRACKLE, 1, {260, 90}, {4200, 2200}, .decay = 0.2F},
                                   {WAVE_SINE, 0.8F, {210, 70}, .decay = 0.04F}}},
    [CUE_HOOK_CATCH] = {0.6F, 0.45F,
                        .layers = {{WAVE_SINE, 1, {196, 190}, .decay = 0.12F},
                                   {WAVE_SINE, 0.6F, {541, 536}, .decay = 0.09F},
                                   {WAVE_SINE, 0.4F, {1059, 1050}, .decay = 0.05F},
                                   {WAVE_NOISE, 1, .cutoff = {4000, 900}, .decay = 0.02F}}},
    [CUE_CLOAK] = {0.9F, 0.3F,
                   .layers = {{WAVE_SINE, 1, {880, 110}, .attack = 0.08F, .decay = 0.35F},
                              {WAVE_SINE, 1, {893, 116}, .attack = 0.08F, .decay = 0.35F},
                              {WAVE_NOISE, 0.8F, .cutoff = {5000, 200}, .attack = 0.1F, .decay = 0.3F}}},
    [CUE_UNCLOAK] = {0.5F, 0.3F,
                     .layers = {{WAVE_SINE, 1, {110, 880}, .attack = 0.3F, .decay = 0.08F},
                                {WAVE_SINE, 1, {116, 893}, .attack = 0.3F, .decay = 0.08F},
                                {WAVE_NOISE, 0.8F, .cutoff = {200, 5000}, .attack = 0.3F, .decay = 0.08F}}},
    [CUE_BURST] = {1.3F, 0.75F,
                   .layers = {{WAVE_SINE, 1, {190, 22}, .decay = 0.35F},
                              {WAVE_SAW, 0.5F, {95, 40}, {3000, 80}, .decay = 0.3F},
                              {WAVE_NOISE, 0.6F, .cutoff = {6000, 150}, .decay = 0.2F}}},
    [CUE_EXPLOSION] = {2.6F, 0.95F,
                       .layers = {{WAVE_NOISE, 4, .cutoff = {900, 40}, .decay = 0.7F},
                                  {WAVE_SINE, 1, {75, 14}, .decay = 0.4F},
                                  {WAVE_NOISE, 1, .cutoff = {6000, 500}, .decay = 0.09F},
                                  {WAVE_CRACKLE, 0.7F, {220, 8}, {3000, 600}, 0.1F, 0.1F, 0.8F}}},
    [CUE_SHIELD_HIT] = {0.4F, 0.5F,
                        .layers = {{WAVE_SAW, 1, {160, 75}, {2800, 300}, .decay = 0.1F},
                                   {WAVE_SINE, 0.5F, {1320, 900}, .decay = 0.06F},
                                   {WAVE_CRACKLE, 0.6F, {1500, 200}, {6000, 3000}, .decay = 0.08F}}},
    [CUE_CRASH] = {0.9F, 0.8F,
                   .layers = {{WAVE_SINE, 1, {88, 38}, .decay = 0.14F},
                              {WAVE_NOISE, 2, .cutoff = {1500, 120}, .decay = 0.16F},
                              {WAVE_SINE, 0.25F, {317, 309}, .decay = 0.2F}}},
    [CUE_CHIP] = {0.45F, 0.3F,
                  .layers = {{WAVE_NOISE, 2, .cutoff = {1600, 160}, .decay = 0.06F},
                             {WAVE_CRACKLE, 0.8F, {350, 30}, {2600, 1000}, .decay = 0.14F}}},
    [CUE_SHATTER] = {2.2F, 0.85F,
                     .layers = {{WAVE_CRACKLE, 2, {900, 15}, {2200, 350}, .decay = 0.7F},
                                {WAVE_NOISE, 4, .cutoff = {320, 45}, .decay = 0.6F},
                                {WAVE_SINE, 0.6F, {58, 22}, .decay = 0.3F}}},
    [CUE_SPAWN] = {0.8F, 0.3F,
                   .layers = {{WAVE_SAW, 1, {82, 330}, {200, 3000}, .attack = 0.4F, .decay = 0.12F},
                              {WAVE_SINE, 0.6F, {660, 660}, .delay = 0.4F, .decay = 0.15F}}},

    [CUE_HIT_SCORED] = {0.1F, 0.22F, .layers = {{WAVE_SINE, 1, {1760, 1700}, .decay = 0.025F}}},
    [CUE_KILL_SCORED] = {0.8F, 0.35F,
                         .layers = {CHIME(659, 0, 0.1F), CHIME(988, 0.09F, 0.1F), CHIME(1319, 0.18F, 0.2F)}},
    [CUE_UPGRADE] = {0.9F, 0.35F, .layers = {CHIME(294, 0, 0.12F), CHIME(440, 0.12F, 0.25F)}},
    [CUE_VICTORY] = {3, 0.5F,
                     .layers = {CHIME(220, 0, 0.9F), CHIME(330, 0.2F, 0.9F), CHIME(440, 0.4F, 0.9F),
                                CHIME(554, 0.6F, 0.9F)}},
    [CUE_DEFEAT] = {3, 0.5F,
                    .layers = {CHIME(330, 0, 0.7F), CHIME(262, 0.35F, 0.7F), CHIME(220, 0.7F, 0.8F),
                               CHIME(110, 1.05F, 0.9F)}},
    [CUE_MENU_MOVE] = {0.08F, 0.12F, .layers = {{WAVE_SINE, 1, {880, 880}, .decay = 0.02F}}},
    [CUE_MENU_CHOOSE] = {0.3F, 0.2F, .layers = {CHIME(587, 0, 0.05F), CHIME(880, 0.06F, 0.08F)}},
};

const sound_recipe *recipe_of_cue(sound_cue cue)
{
    return &recipes[cue];
}
