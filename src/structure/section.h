/* Finding where two parts touch. */

#ifndef STRUCTURE_SECTION_H
#define STRUCTURE_SECTION_H

#include "structure/graph.h"

typedef struct touch_rule {
    double tolerance;  /* faces this close lie on each other */
    uint32_t material; /* that of cut faces; no others can touch */
} touch_rule;

/* Gives a section of no area if they do not touch, or only along a hairline. */
scree_status section_between(const graph_part *first, const graph_part *second, touch_rule rule,
                             arena *scratch, bond_section *section);

#endif
