/* The part of a snapshot that tells how the match stands: its terms, its scores, and what the sides own. */

#ifndef RULES_PROTOCOL_SNAPSHOT_STANDING_H
#define RULES_PROTOCOL_SNAPSHOT_STANDING_H

#include "rules/protocol/snapshot/frame.h"

void put_standing(frame_draft *draft);
bool take_standing(frame_reading *reading);

#endif
