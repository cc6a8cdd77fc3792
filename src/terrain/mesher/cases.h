/* The cases of marching cubes (Lorensen and Cline 1987). A case has a bit for each solid corner, and corners
   are numbered x + 2 y + 4 z. */

#ifndef TERRAIN_MESHER_CASES_H
#define TERRAIN_MESHER_CASES_H

#include <stdint.h>

enum {
    CASE_COUNT = 256,
    MOST_CASE_TRIANGLES = 5,
    EDGE_SLOTS = 4, /* an edge is this times its lower corner, plus its axis */
};

typedef struct cube_case {
    uint8_t edges[3 * MOST_CASE_TRIANGLES]; /* three for each triangle, and then zeros */
    uint8_t triangle_count;
} cube_case;

extern const cube_case cube_cases[CASE_COUNT];

#endif
