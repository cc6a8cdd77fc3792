/* The tokens of a Quake map. Each function skips white space and comments first. */

#ifndef IO_LEVEL_TOKENS_H
#define IO_LEVEL_TOKENS_H

#include "io/input.h"
#include "io/text.h"

typedef struct token_reader {
    input *in;
    const char *at;
    int64_t line;
    bool has_no_comment_end; /* ahead, so that no more are looked for */
} token_reader;

/* The first character of the next token, or NUL at the end. */
char peek_token(token_reader *tokens);

/* Takes a bracket of any kind, if it is next. */
bool take_mark(token_reader *tokens, char mark);
scree_status expect_mark(token_reader *tokens, char mark);

/* Fails with "expected ..., but found" the next token. */
scree_status expected_token(token_reader *tokens, const char *wanted);

/* What lies between quotes. It leaves escapes as they are. */
scree_status read_string(token_reader *tokens, text_span *text);

/* A string, or else all up to the next white space. Unlike the others, it takes `#`, `;` and `/` as they are.
 */
scree_status read_name(token_reader *tokens, text_span *name);

/* A run of letters, digits and underscores, which may be empty. */
text_span take_word(token_reader *tokens);

/* Takes a number, if one is next. One that overflows is NaN, like the words that printf has for such. */
bool take_number(token_reader *tokens, double *number);
scree_status read_numbers(token_reader *tokens, double *numbers, uint32_t count);

/* Exact up to 18 digits and 18 places, and rounded beyond. Clears `fits` if there is no such decimal. */
scree_status read_decimal(token_reader *tokens, scree_decimal *number, bool *fits);

#endif
