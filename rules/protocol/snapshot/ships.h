/* The part of a snapshot that tells of the ships: all of them, every time. */

#ifndef RULES_PROTOCOL_SNAPSHOT_SHIPS_H
#define RULES_PROTOCOL_SNAPSHOT_SHIPS_H

#include "rules/protocol/snapshot/frame.h"

void put_ships(frame_draft *draft);
bool take_ships(frame_reading *reading);

#endif
