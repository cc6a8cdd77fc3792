/* Boundaries: which edges of a region belong together, and in what order they follow each other. */

#ifndef POLYGON_BOUNDARY_H
#define POLYGON_BOUNDARY_H

#include "polygon/region.h"

/* An edge as one of the areas beside it sees it: with that area on its left. */
typedef struct border {
    grid_point from, to;
    uint32_t owner; /* borders only follow others of the same owner */
    uint32_t next;  /* NO_INDEX where the list holds none that goes on from here */
    label face;
    bool marked; /* for the caller's use */
} border;

typedef LIST_OF(border) border_list;

/* Which way to go on where an area touches itself at a point. */
typedef enum turning {
    TURN_LEFT,  /* stay with the same corner of the area */
    TURN_RIGHT, /* stay with the same gap in it; the rings of a connected area then never touch themselves */
} turning;

/* Sorts the borders by owner and first point, and sets each one's `next`. */
scree_status link_borders(border_list *borders, turning choice, arena *scratch);

typedef enum connection {
    SAME_LABEL, /* each face is an area */
    ALL_SOLID,  /* solid faces that share an edge are one area */
} connection;

/* The solid areas of a region, numbered from 0, with NO_INDEX on the side of an edge that is not solid. */
typedef struct region_areas {
    uint32_t *left, *right; /* for each edge */
    uint32_t count;
} region_areas;

scree_status find_areas(region source, connection rule, arena *scratch, region_areas *areas);

#endif
