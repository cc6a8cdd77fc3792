/* Finishing drafts into pieces that know their neighbours. */

#ifndef FRACTURE_BONDS_H
#define FRACTURE_BONDS_H

#include "fracture/cut/cut.h"

/* Appends a contact with each draft whose tag is on this one's solid. Tags are indices of drafts. */
scree_status add_tagged_contacts(const draft *drafts, uint32_t index, arena *scratch, contact_list *contacts);

/* Makes a piece of each draft that has a volume, and zeroes the draft. The contacts are between drafts.
   `pieces` needs room for all, and counts in `piece_count` those made, even on failure. */
scree_status bond_drafts(draft *drafts, uint32_t draft_count, const contact_list *contacts, double tolerance,
                         arena *scratch, scree_piece **pieces, uint32_t *piece_count);

#endif
