/* The part of a snapshot that tells how some of the things move. */

#ifndef RULES_PROTOCOL_SNAPSHOT_THINGS_H
#define RULES_PROTOCOL_SNAPSHOT_THINGS_H

#include "rules/protocol/snapshot/ledger.h"

/* Those that are due, for as long as they fit. The ledger must be up to date with the draft's state. */
void put_things(frame_draft *draft, thing_ledger *ledger);
bool take_things(frame_reading *reading);

#endif
