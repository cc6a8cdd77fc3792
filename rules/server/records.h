/* What a server remembers of machines beyond their connections: who has left this round, and who has given
   wrong passwords. A port or a name is too easily changed, so a machine is known by its IP address. */

#ifndef RULES_SERVER_RECORDS_H
#define RULES_SERVER_RECORDS_H

#include "rules/terms/tuning.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    MOST_LEAVERS = 4 * MOST_SHIPS, /* beyond which the earliest are forgotten */
    MOST_GUESSERS = 256,           /* beyond which the one that owes least is */
    FREE_GUESSES = 5,
    TICKS_PER_GUESS = TICKS_PER_SECOND, /* after those */
};

typedef struct machine {
    char address[48];
} machine;

/* From ADDRESS:PORT. */
machine machine_of(const char *address);

/* Zeroed is empty, as is the next. */
typedef struct leaver_list {
    machine items[MOST_LEAVERS]; /* a ring */
    uint32_t next;
} leaver_list;

void note_leaver(leaver_list *leavers, const machine *from);

/* Whether one had left from there, who then counts as back. */
bool claim_leaver(leaver_list *leavers, const machine *from);

typedef struct guesser {
    machine from;
    uint64_t paid_until; /* the tick by which its wrong guesses are forgiven */
} guesser;

typedef struct guesser_list {
    guesser items[MOST_GUESSERS];
} guesser_list;

void note_wrong_guess(guesser_list *guessers, const machine *from, uint64_t tick);
bool may_guess(const guesser_list *guessers, const machine *from, uint64_t tick);

#endif
