/* The gallery's floor plan, and the views of it. The deck's top is at a height of 0, and a unit is a metre.
 */

#ifndef SANDBOX_GALLERY_EXHIBITS_H
#define SANDBOX_GALLERY_EXHIBITS_H

#include "sandbox/common/cameras.h"

#define DECK_RADIUS 13.0
#define POOL_RADIUS 3.9

#define POOL_PLACE ((vec3){0, 0, 3})
#define FIGURE_PLACE ((vec3){0, 0.6, 3})
#define BALLS_PLACE ((vec3){-6.3, 0, 5.6})
#define CRATES_PLACE ((vec3){5.6, 0, 7})
#define LAMPS_PLACE ((vec3){8.2, 0, 1.2})
#define TURRET_PLACE ((vec3){-7, 0, -2})
#define BOULDER_PLACE ((vec3){6.4, 1.3, -5})
#define CLOAK_PLACE ((vec3){-4.2, 3.9, 2})
#define NEBULA_PLACE ((vec3){26, 17, -74})

enum {
    GALLERY_EXHIBIT_COUNT = 15
};

typedef struct gallery_exhibit {
    const char *name, *caption;
    orbit_camera camera;
} gallery_exhibit;

/* The first is the whole gallery. */
extern const gallery_exhibit gallery_exhibits[GALLERY_EXHIBIT_COUNT];

#endif
