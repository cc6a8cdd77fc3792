/* The words for each end of a connection. */

#include "rules/protocol/partings.h"

#include "core/compiler.h"

typedef struct parting_words {
    const char *for_player, *for_log;
} parting_words;

static parting_words words_for(uint32_t reason)
{
    static const parting_words all[] = {
        [PARTING_SILENCE] = {"the server does not answer", "has vanished"},
        [PARTING_GOODBYE] = {"the server has closed", "has left"},
        [PARTING_OVERSIZED] = {"the connection ended over a message that was too large",
                               "was dropped for a message that was too large"},
        [PARTING_FLOOD] = {"the connection ended over too many messages",
                           "was dropped for a flood of messages"},
        [PARTING_BACKLOG] = {"the connection is too slow for the game", "was dropped for falling behind"},
        [PARTING_GARBLED] = {"the other end speaks another protocol",
                             "was dropped: it speaks another protocol"},
        [PARTING_NO_ROOM] = {"the server is full", "was refused: the server is full"},
        [REFUSAL_VERSION] = {"the server runs another version of the game",
                             "was refused: it runs another version"},
        [REFUSAL_PASSWORD] = {"the server wants a password, and this is not the right one",
                              "was refused: the password is wrong"},
        [REFUSAL_FULL] = {"the server is full", "was refused: the server is full"},
        [REFUSAL_NONSENSE] = {"the connection ended over a message that made no sense",
                              "was dropped for a message that made no sense"},
        [REFUSAL_NO_HELLO] = {"the server waited too long for a greeting",
                              "was dropped: it never said hello"},
    };

    return reason < COUNT_OF(all) && all[reason].for_player
               ? all[reason]
               : (parting_words){"the server ended the connection", "has ended the connection"};
}

const char *parting_for_player(uint32_t reason)
{
    return words_for(reason).for_player;
}

const char *parting_for_log(uint32_t reason)
{
    return words_for(reason).for_log;
}
