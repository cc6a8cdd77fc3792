/* A linked queue, with a limit that no sound server comes near. */

#include "rules/client/inbox.h"

#include "core/error.h"
#include "rules/protocol/messages.h"

#include <string.h>

enum {
    LARGEST_INBOX = 4 * LARGEST_SERVER_MESSAGE
};

scree_status inbox_add(inbox *box, heap *memory, uint32_t tick, const void *bytes, size_t size,
                       scree_error *error)
{
    if (box->size + size > LARGEST_INBOX)
        return FAIL(error, SCREE_BAD_DATA, "its blows are for ticks that never come");

    letter *added = heap_allocate(memory, 1, sizeof *added + size);

    if (!added)
        return error_explain(error, SCREE_OUT_OF_MEMORY);

    *added = (letter){.tick = tick, .size = size};
    memcpy(added->bytes, bytes, size);
    *(box->first ? &box->last->next : &box->first) = added;
    box->last = added;
    box->size += sizeof *added + size;
    return SCREE_OK;
}

letter *inbox_take(inbox *box, uint32_t tick)
{
    letter *taken = box->first;

    if (!taken || taken->tick > tick)
        return NULL;

    box->first = taken->next;
    box->size -= sizeof *taken + taken->size;
    return taken;
}

void inbox_clear(inbox *box)
{
    while (box->first)
        heap_free(inbox_take(box, UINT32_MAX));
}
