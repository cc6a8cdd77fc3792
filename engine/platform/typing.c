/* Characters come from SDL's text input, which knows the layout and the input method. Erasing and pasting are
   keys, which go by their meaning and not by their place. */

#include "platform/typing.h"

#include <string.h>

/* Leaves out control characters, and a character that does not fit as a whole. */
static void add_text(char typed[TYPED_SIZE], const char *text)
{
    char fitting[TYPED_SIZE];
    size_t length = strlen(typed);

    SDL_utf8strlcpy(fitting, text, TYPED_SIZE - length);

    for (const char *byte = fitting; *byte; byte++)
        if ((unsigned char)*byte >= ' ' && *byte != TYPED_ERASE_ALL)
            typed[length++] = *byte;

    typed[length] = '\0';
}

static void paste(char typed[TYPED_SIZE])
{
    char *text = SDL_GetClipboardText();

    add_text(typed, text ? text : "");
    SDL_free(text);
}

void note_typing(const SDL_Event *event, char typed[TYPED_SIZE])
{
    if (event->type == SDL_TEXTINPUT)
        add_text(typed, event->text.text);

    if (event->type != SDL_KEYDOWN)
        return;

    SDL_Keysym key = event->key.keysym;
    bool is_command =
        (key.mod & (KMOD_CTRL | KMOD_GUI)) && !(key.mod & KMOD_ALT); /* AltGr is both, on Windows */

    if (key.sym == SDLK_BACKSPACE)
        SDL_strlcat(typed, (char[]){is_command ? TYPED_ERASE_ALL : TYPED_ERASE, '\0'}, TYPED_SIZE);
    else if ((key.sym == SDLK_v && is_command) || (key.sym == SDLK_INSERT && (key.mod & KMOD_SHIFT)))
        paste(typed);
}
