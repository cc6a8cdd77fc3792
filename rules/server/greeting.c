/* There is room for more guests than players. When it runs out, the one that has been silent longest makes
   way, so that connections which say nothing keep nobody out.

   A machine that has guessed wrong too often has its hellos answered slowly, in the order of their coming.
   Right ones wait too, or the lack of a quick answer would tell a guesser all that he needs. */

#include "rules/server/greeting.h"

#include "rules/server/places.h"

#include <string.h>

/* Peers are numbered in the order of their coming. */
static guest *longest_waiting(server *host)
{
    guest *oldest = NULL;

    FOR_EACH_GUEST(each, host)
        if (!each->is_player && (!oldest || each->peer < oldest->peer))
            oldest = each;

    return oldest;
}

void admit_guest(server *host, peer_id peer)
{
    guest *who = longest_waiting(host);

    if (who->peer)
        drop_guest(host, who, who->is_in_line ? REFUSAL_FULL : REFUSAL_NO_HELLO, NULL);

    *who = (guest){.peer = peer, .first_tick = host->stats.ticks, .ship = NO_SHIP};
    memcpy(who->address, endpoint_traffic(host->end, peer).address, ADDRESS_SIZE);
    who->from = machine_of(who->address);
}

/* Its time tells nothing of the right one. */
static bool is_password(const server *host, const char given[PASSWORD_SIZE])
{
    volatile uint8_t difference = 0;
    size_t length = strlen(given);

    for (size_t i = 0; i < PASSWORD_SIZE; i++)
        difference |= (uint8_t)(host->password[i] ^ (i < length ? given[i] : 0));

    return difference == 0;
}

static void make_player(server *host, guest *who)
{
    char wanted[NAME_SIZE];

    memcpy(wanted, who->name, NAME_SIZE);
    choose_unique_name(host, wanted, who->name);
    who->is_in_line = false;
    who->is_player = true;
    host->stats.player_count++;
    host->stats.joined++;
    log_line(host, "%s at %s has joined as %s", who->name, who->address,
             faction_traits_of(who->faction)->name);
}

static void join_line(const server *host, guest *who, const message *hello)
{
    memcpy(who->name, hello->name, NAME_SIZE);
    who->faction = hello->faction;
    who->knows_password = !host->password[0] || is_password(host, hello->password);
    who->is_in_line = true;
}

void hear_hello(server *host, guest *who, const message *hello)
{
    if (hello->kind != MESSAGE_HELLO) {
        drop_guest(host, who, REFUSAL_NONSENSE, "it spoke before its hello");
    } else if (hello->version != PROTOCOL_VERSION) {
        drop_guest(host, who, REFUSAL_VERSION, NULL);
    } else {
        join_line(host, who, hello);
        answer_hellos(host);
    }
}

/* NULL if it is nobody's turn. */
static guest *next_in_line(server *host)
{
    guest *first = NULL;

    FOR_EACH_GUEST(each, host)
        if (each->is_in_line && (!first || each->peer < first->peer) &&
            may_guess(&host->guessers, &each->from, host->stats.ticks))
            first = each;

    return first;
}

void answer_hellos(server *host)
{
    for (guest *who; (who = next_in_line(host));) {
        if (!who->knows_password) {
            note_wrong_guess(&host->guessers, &who->from, host->stats.ticks);
            drop_guest(host, who, REFUSAL_PASSWORD, NULL);
        } else if (host->stats.player_count == MOST_SHIPS) {
            drop_guest(host, who, REFUSAL_FULL, NULL);
        } else {
            make_player(host, who);
        }
    }
}

void drop_silent_guests(server *host)
{
    FOR_EACH_GUEST(each, host)
        if (each->peer && !each->is_player && !each->is_in_line &&
            endpoint_traffic(host->end, each->peer).seconds > host->desc.hello_seconds)
            drop_guest(host, each, REFUSAL_NO_HELLO, NULL);
}
