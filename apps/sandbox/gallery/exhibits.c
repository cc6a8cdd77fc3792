/* Where each exhibit is best seen from. */

#include "sandbox/gallery/exhibits.h"

const gallery_exhibit gallery_exhibits[GALLERY_EXHIBIT_COUNT] = {
    {"all", "The whole gallery", {{0.3, 2.9, 0}, 0, -0.018, 18.6}},
    {"lights", "1,024 small lights, culled by tiles", {{0, 0.3, 3.4}, 0.02, -0.09, 7.4}},
    {"lamps", "A spot, a point, a sphere and a tube", {{8.2, 0.85, 1.2}, -0.04, -0.035, 4.6}},
    {"materials", "Metal and paint, from smooth to rough", {{-6.3, 0.8, 5.6}, -0.03, -0.04, 3.9}},
    {"maps", "Colour, finish, normal, occlusion and glow maps", {{5.6, 0.9, 7}, 0.06, -0.045, 4}},
    {"sky", "A generated sky, whose brightest area casts the shadows", {{-12, 4.6, -5.5}, -0.215, 0.038, 8}},
    {"shadows",
     "A penumbra widens with its distance from the caster",
     {{-6.5, 0.5, -6.5}, -0.15, -0.075, 6.5}},
    {"particles", "Sparks, dust and chips of rock", {{5, 1.6, -4.6}, 0.06, -0.025, 6.4}},
    {"bolts", "Laser bolts light what they pass", {{-2.4, 1, -2.8}, 0.46, -0.055, 6.4}},
    {"nebula", "A nebula, marched through and cut by what is in it", {{26, 17, -74}, 0.04, 0.012, 66}},
    {"inside", "Inside the nebula", {{14, 12, -66}, 0.14, 0.01, 12}},
    {"cloak", "Two ships that cloak, and their shadows", {{-2.2, 2.9, 1.6}, 0.035, -0.075, 8.6}},
    {"figure", "A skinned figure, or the model that was opened", {{0, 2.2, 3}, -0.03, -0.015, 6}},
    {"turret", "A hierarchy of transforms", {{-6.4, 1.2, -2}, -0.07, -0.045, 3.9}},
    {"belt", "A belt of rocks, as instances of three meshes", {{-22, 6, -44}, 0.1, -0.02, 26}},
};
