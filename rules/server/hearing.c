/* Sorts what arrives, and holds it against what its sender can know. */

#include "rules/server/hearing.h"

#include "rules/server/greeting.h"
#include "rules/server/saves.h"

enum {
    MOST_ARRIVALS = 4096 /* in a tick, so that no flood can hold it up */
};

/* How far a client's count of its ticks may be ahead of its stay: a factor, and seconds. */
#define FASTEST_CLOCK 2.0
#define LONGEST_HEAD_START 30.0

#define MOST_MESSAGES_PER_SECOND (4.0 * TICKS_PER_SECOND)
#define LONGEST_BURST 5.0 /* seconds' worth */

static scree_status refuse(const char *fault, scree_error *error)
{
    return FAIL(error, SCREE_BAD_DATA, "%s", fault);
}

static scree_status hear_inputs(server *host, guest *who, const arrival *heard, scree_error *error)
{
    input_packet packet;

    TRY(inputs_read(heard->bytes, heard->size, &packet, error));

    if (!who->is_player)
        return refuse("it flew before its hello", error);

    if (packet.round > host->stats.round)
        return refuse("its inputs are for a round that has not begun", error);

    if (packet.last_input * TICK_SECONDS > FASTEST_CLOCK * seconds_of_stay(host, who) + LONGEST_HEAD_START)
        return refuse("its inputs race ahead of time", error);

    /* Those of an earlier round were under way when this one began. */
    if (packet.round == host->stats.round && who->snapshots &&
        !snapshot_writer_note_receipts(who->snapshots, &packet))
        return refuse("it claims a snapshot that was never sent", error);

    input_queue_add(&who->inputs, &packet);
    return SCREE_OK;
}

static scree_status hear_message(server *host, guest *who, const arrival *heard, scree_error *error)
{
    message said;

    TRY(message_read(heard->bytes, heard->size, &said, error));

    if (!who->is_player && !who->is_in_line)
        hear_hello(host, who, &said);
    else if (said.kind == MESSAGE_FACTION)
        who->faction = said.faction;
    else if (said.kind == MESSAGE_FETCH && who->is_player)
        add_wish(&who->wishes, said.thing);
    else
        return refuse("it spoke out of turn", error);

    return SCREE_OK;
}

/* Counts a message. */
static bool is_flooding(const server *host, guest *who)
{
    double now = seconds_of_stay(host, who);

    who->heard_until = greater(who->heard_until, now) + 1 / MOST_MESSAGES_PER_SECOND;
    return who->heard_until > now + LONGEST_BURST;
}

static void hear_guest(server *host, guest *who, const arrival *heard)
{
    scree_error fault = {0};

    if (heard->kind == ARRIVAL_PARTING)
        forget_guest(host, who, heard->reason);
    else if (is_flooding(host, who))
        drop_guest(host, who, PARTING_FLOOD, NULL);
    else if ((heard->way == DELIVER_LATEST ? hear_inputs : hear_message)(host, who, heard, &fault) !=
             SCREE_OK)
        drop_guest(host, who, REFUSAL_NONSENSE, fault.message);
}

void hear_guests(server *host)
{
    arrival heard;

    for (uint32_t i = 0; i < MOST_ARRIVALS && endpoint_poll(host->end, 0, &heard); i++) {
        guest *who = find_guest(host, heard.peer);

        if (heard.kind == ARRIVAL_PEER)
            admit_guest(host, heard.peer);
        else if (who)
            hear_guest(host, who, &heard);
    }

    answer_hellos(host);
    drop_silent_guests(host);
}
