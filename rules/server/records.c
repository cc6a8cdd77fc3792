/* Small tables, searched from end to end. */

#include "rules/server/records.h"

#include <stdio.h>
#include <string.h>

machine machine_of(const char *address)
{
    const char *port = strrchr(address, ':');
    machine made = {0};

    (void)snprintf(made.address, sizeof made.address, "%.*s", port ? (int)(port - address) : 0, address);
    return made;
}

static bool is_same_machine(const machine *one, const machine *other)
{
    return strcmp(one->address, other->address) == 0;
}

/* Leavers */

void note_leaver(leaver_list *leavers, const machine *from)
{
    leavers->items[leavers->next] = *from;
    leavers->next = (leavers->next + 1) % MOST_LEAVERS;
}

bool claim_leaver(leaver_list *leavers, const machine *from)
{
    for (machine *each = leavers->items; each < leavers->items + MOST_LEAVERS; each++) {
        if (each->address[0] && is_same_machine(each, from)) {
            *each = (machine){0};
            return true;
        }
    }

    return false;
}

/* Guessers */

/* Its own, or else the one that is missed least. */
static uint32_t place_of(const guesser_list *guessers, const machine *from)
{
    uint32_t least = 0;

    for (uint32_t i = 0; i < MOST_GUESSERS; i++) {
        if (is_same_machine(&guessers->items[i].from, from))
            return i;

        if (guessers->items[i].paid_until < guessers->items[least].paid_until)
            least = i;
    }

    return least;
}

void note_wrong_guess(guesser_list *guessers, const machine *from, uint64_t tick)
{
    guesser *known = &guessers->items[place_of(guessers, from)];

    if (!is_same_machine(&known->from, from) || known->paid_until < tick)
        *known = (guesser){*from, tick};

    known->paid_until += TICKS_PER_GUESS;
}

bool may_guess(const guesser_list *guessers, const machine *from, uint64_t tick)
{
    const guesser *known = &guessers->items[place_of(guessers, from)];

    return !is_same_machine(&known->from, from) ||
           known->paid_until <= tick + (uint64_t)(FREE_GUESSES - 1) * TICKS_PER_GUESS;
}
