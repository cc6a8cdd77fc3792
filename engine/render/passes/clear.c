/* The scene's two images. The pass that follows clears them as it begins, so this one costs nothing.
   The colour is in high dynamic range, and its alpha is how much of a pixel is covered. */

#include "render/graph/pass.h"

const render_pass clear_pass = {
    .name = "clear",
    .images = {{"color", VK_FORMAT_R16G16B16A16_SFLOAT, .is_multisampled = true},
               {"depth", VK_FORMAT_D32_SFLOAT, .is_multisampled = true}},
    .uses = {{"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH}},
};
