/* A memcmp that takes eight bytes at a time. The linker puts it in the place of wasi-libc's, which takes one.
 */

#include <stdint.h>
#include <string.h>

static uint64_t word_at(const unsigned char *bytes)
{
    uint64_t word;

    memcpy(&word, bytes, sizeof word);
    return word;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library has its own names. */
int memcmp(const void *first, const void *second, size_t size)
{
    const unsigned char *a = first, *b = second;
    size_t at = 0;

    while (size - at >= sizeof(uint64_t) && word_at(a + at) == word_at(b + at))
        at += sizeof(uint64_t);

    while (at < size && a[at] == b[at])
        at++;

    return at < size ? a[at] - b[at] : 0;
}
