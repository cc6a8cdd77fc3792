/* A line for each pass. Their order matters only among those that write to the same resource. */

#include "render/pass_list.h"

#define EACH_PASS(PASS)         \
    PASS(skinning_pass)         \
    PASS(shadows_pass)          \
    PASS(fading_shadows_pass)   \
    PASS(cloak_cube_1_pass)     \
    PASS(cloak_cube_2_pass)     \
    PASS(cloak_cube_3_pass)     \
    PASS(clear_pass)            \
    PASS(depth_prepass)         \
    PASS(light_tiles_pass)      \
    PASS(opaque_pass)           \
    PASS(sky_pass)              \
    PASS(sky_map_pass)          \
    PASS(cloak_solids_pass)     \
    PASS(cloak_shells_pass)     \
    PASS(cloak_overlay_pass)    \
    PASS(nebula_march_pass)     \
    PASS(nebula_smoothing_pass) \
    PASS(nebula_veil_pass)      \
    PASS(translucent_pass)      \
    PASS(effects_pass)          \
    PASS(wireframe_pass)        \
    PASS(occlusion_pass)        \
    PASS(occlusion_blur_pass)   \
    PASS(regions_pass)          \
    PASS(bloom_pass)            \
    PASS(tone_mapping_pass)     \
    PASS(light_counts_pass)     \
    PASS(outline_pass)          \
    PASS(lines_pass)            \
    PASS(top_lines_pass)        \
    PASS(text_pass)             \
    /* the end */

#define DECLARE(name) extern const render_pass name;
#define LIST(name) &(name),

EACH_PASS(DECLARE)

const render_pass *const all_passes[] = {EACH_PASS(LIST) NULL};
