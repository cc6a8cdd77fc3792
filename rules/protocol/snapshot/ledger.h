/* What one client believes of each thing, and how badly it needs to hear of it again. A thing's priority
   grows with every snapshot that leaves it out, so none waits for ever: a priority accumulator, as in Glenn
   Fiedler's "State Synchronization". */

#ifndef RULES_PROTOCOL_SNAPSHOT_LEDGER_H
#define RULES_PROTOCOL_SNAPSHOT_LEDGER_H

#include "core/heap.h"
#include "rules/protocol/snapshot/frame.h"

#define DUE_PRIORITY 1.0 /* below which a thing is not sent, though there be room */

typedef struct ledger_entry {
    thing_motion told; /* what was last sent; until then, only the id */
    uint32_t told_tick;
    uint32_t sent_in, arrived_in; /* the last snapshots' numbers, or 0 */
    double priority, spent_priority;
} ledger_entry;

/* An entry for each of the match's things, in their order. Zeroed is empty. */
typedef struct thing_ledger {
    ledger_entry *entries;
    uint32_t count, capacity;
} thing_ledger;

void ledger_free(thing_ledger *ledger);

/* Once for each snapshot: follows the things that came and went, and raises the priorities. */
scree_status ledger_update(thing_ledger *ledger, heap *memory, const match_state *state, int32_t viewer);

void ledger_note_sending(ledger_entry *entry, const thing_motion *told, const snapshot_frame *frame);
void ledger_note_arrival(thing_ledger *ledger, const snapshot_frame *frame);
void ledger_note_loss(thing_ledger *ledger, uint32_t number);

#endif
