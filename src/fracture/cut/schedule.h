/* Running a cut. Start one zeroed, with its solid, description, placement and memory. */

#ifndef FRACTURE_CUT_SCHEDULE_H
#define FRACTURE_CUT_SCHEDULE_H

#include "fracture/cut/cut.h"

/* Gives no jobs once the drafts are made. */
scree_status cut_plan_round(cut_state *cut, arena *scratch, job_round *round);
scree_status cut_run_job(cut_state *cut, uint32_t index, arena *scratch);

/* Frees all that the cut holds, with the drafts that nobody has taken and zeroed. */
void cut_release(cut_state *cut);
void draft_release(draft *unused);

#endif
