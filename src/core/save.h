/* The container that all saves share: a header, then 32-bit little-endian words.

       magic (8 bytes)   version   kind   word count (64 bits)   checksum (64 bits)   words...

   The checksum covers the version, the kind and the words, and doubles as the state's hash. */

#ifndef CORE_SAVE_H
#define CORE_SAVE_H

#include <scree/base.h>

enum {
    SAVE_VERSION = 1,
    SAVE_HEADER_SIZE = 32
};

typedef struct save_writer {
    uint8_t *bytes; /* NULL to only measure and hash */
    uint64_t size;
    uint64_t hash;
    uint32_t kind;
} save_writer;

/* Reading past the end gives zeros and sets `overrun`, so one check after a run of reads will do. */
typedef struct save_reader {
    const uint8_t *next;
    uint64_t words_left;
    uint32_t kind;
    bool overrun;
} save_reader;

typedef void save_function(const void *source, save_writer *writer);

/* The checksum of what `write` writes, which is never 0. */
uint64_t save_hash(int32_t kind, save_function *write, const void *source);

/* The body of a public function that saves: see scree_world_save. */
size_t save_to_buffer(int32_t kind, save_function *write, const void *source, void *buffer, size_t capacity,
                      scree_error *error);

void save_word(save_writer *writer, uint32_t word);
void save_long(save_writer *writer, uint64_t value);
void save_double(save_writer *writer, double value);
void save_float(save_writer *writer, float value);
void save_vec3(save_writer *writer, scree_vec3 value);

/* The kind that a file's first SAVE_HEADER_SIZE bytes name, unchecked; 0 if they do not begin a save. */
uint32_t save_claimed_kind(const void *head, size_t size);

/* Checks the header and the checksum. */
scree_status load_begin(const void *bytes, size_t size, save_reader *reader, scree_error *error);

/* The same, with another noun than "save" in its messages. */
scree_status load_begin_as(const char *noun, const void *bytes, size_t size, save_reader *reader,
                           scree_error *error);

/* The same for a public function that loads: also checks for NULL, and for the kind, which `name` names. */
scree_status load_begin_kind(const void *save, size_t size, int32_t kind, const char *name,
                             save_reader *reader, scree_error *error);

uint32_t load_word(save_reader *reader);
uint64_t load_long(save_reader *reader);
double load_double(save_reader *reader);
float load_float(save_reader *reader);
scree_vec3 load_vec3(save_reader *reader);

#endif
