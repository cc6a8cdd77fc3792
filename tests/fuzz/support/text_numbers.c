#include "fuzz/support/text_numbers.h"

#include "core/compiler.h"

#include <ctype.h>
#include <string.h>

size_t alter_spelled_number(uint8_t *text, size_t size, size_t capacity, random_stream *random)
{
    static const char *const numbers[] = {"0",          "1",
                                          "2",          "255",
                                          "32768",      "1048575",
                                          "16777216",   "2147483648",
                                          "4294967295", "9223372036854775807",
                                          "1e18",       "3e38",
                                          "1e160",      "1.7e308",
                                          "0.000001",   "0.333333333333333333",
                                          "1.0000001",  "1e-30",
                                          "1e-160",     "5e-324",
                                          "nan",        "inf"};
    size_t start = size > 0 ? random_below(random, (uint32_t)size) : 0;

    while (start < size && !isdigit(text[start]))
        start++;

    size_t end = start;

    while (start > 0 && (isdigit(text[start - 1]) || text[start - 1] == '.'))
        start--;

    while (end < size && (isdigit(text[end]) || text[end] == '.' || text[end] == 'e'))
        end++;

    const char *number = numbers[random_below(random, COUNT_OF(numbers))];
    size_t sign = random_below(random, 4) == 0, length = sign + strlen(number);
    size_t new_size = size - (end - start) + length;

    if (start == end || new_size > capacity)
        return 0;

    memmove(text + start + length, text + end, size - end);
    text[start] = '-';
    memcpy(text + start + sign, number, length - sign);
    return new_size;
}
