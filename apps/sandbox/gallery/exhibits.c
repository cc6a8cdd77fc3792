/* Where each exhibit is best seen from. */

#include "sandbox/gallery/exhibits.h"

const gallery_exhibit gallery_exhibits[GALLERY_EXHIBIT_COUNT] = {
    {"all", "The whole gallery", {{0, 2.7, 0}, 0, -0.016, 18.5}},
    {"lights", "1,024 small lights, culled by tiles", {{0, 0.3, 3.4}, 0.02, -0.09, 7.4}},
    {"lamps", "A spot, a point, a sphere and a tube", {{8.8, 1, 1.6}, 0.135, -0.04, 5.6}},
    {"materials", "Metal and paint, from smooth to rough", {{-6.3, 0.85, 5.6}, -0.07, -0.04, 4.2}},
    {"maps", "Colour, finish, normal, occlusion and glow maps", {{5.6, 0.9, 7}, 0.06, -0.045, 4}},
    {"sky", "A generated sky, whose brightest area casts the shadows", {{-8, 5, 0}, -0.215, 0.035, 15}},
    {"shadows", "A penumbra widens with its distance from the caster", {{-7.5, 0.4, -5}, -0.2, -0.115, 10}},
    {"particles", "Sparks, dust and chips of rock", {{5, 1.6, -4.6}, 0.06, -0.025, 6.4}},
    {"bolts", "Laser bolts light what they pass", {{-1.5, 1, -3.2}, 0.45, -0.05, 9}},
    {"nebula", "A nebula, marched through and cut by what is in it", {{26, 17, -74}, 0.04, 0.012, 66}},
    {"inside", "Inside the nebula", {{20, 13, -68}, 0.6, -0.015, 12}},
    {"cloak", "Two ships that cloak, and their shadows", {{4.4, 4.7, 1}, -0.1, -0.075, 7.5}},
    {"figure", "A skinned figure, or the model that was opened", {{0, 2.2, 3}, -0.03, -0.015, 6}},
    {"turret", "A hierarchy of transforms", {{-6.6, 1.4, -2}, -0.08, -0.035, 5}},
    {"belt", "A belt of rocks, as instances of three meshes", {{-22, 6, -44}, 0.1, -0.02, 26}},
};
