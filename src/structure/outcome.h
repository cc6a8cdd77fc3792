/* Sorting a worked graph into what stands, what falls and what is dropped. */

#ifndef STRUCTURE_OUTCOME_H
#define STRUCTURE_OUTCOME_H

#include "structure/structure.h"

/* Fills an outcome that has only its arena. Release it even after a failure. */
scree_status outcome_build(structure_work *work, structure_outcome *outcome);

/* Leaves what stands, as after an update that did nothing. */
void outcome_forget_changes(structure_outcome *outcome);

void outcome_release(structure_outcome *outcome);

#endif
