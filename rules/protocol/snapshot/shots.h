/* The part of a snapshot that tells of the shots. They fly straight, so one that the client has costs a bit.
 */

#ifndef RULES_PROTOCOL_SNAPSHOT_SHOTS_H
#define RULES_PROTOCOL_SNAPSHOT_SHOTS_H

#include "rules/protocol/snapshot/frame.h"

void put_shots(frame_draft *draft);
bool take_shots(frame_reading *reading);

#endif
