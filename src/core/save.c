/* Writing, hashing and checking saves. */

#include "core/save.h"

#include "core/error.h"
#include "core/random.h"

#include <string.h>

/* As in PNG, the first byte and the line ending show up a transfer that took the file for text. */
static const uint8_t magic[8] = {0x89, 'S', 'C', 'R', 'E', 'E', '\r', '\n'};

/* A bijection of the hash for any word, and of the word for any hash: no change to one word goes unseen. */
static uint64_t hash_word(uint64_t hash, uint32_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

static uint64_t start_hash(uint32_t version, uint32_t kind)
{
    return scramble((uint64_t)version << 32 | kind);
}

static uint64_t finish_hash(uint64_t hash)
{
    return hash ? scramble(hash) : 1;
}

static save_writer save_begin(void *bytes, uint32_t kind)
{
    return (save_writer){bytes, SAVE_HEADER_SIZE, start_hash(SAVE_VERSION, kind), kind};
}

void save_word(save_writer *writer, uint32_t word)
{
    if (writer->bytes) {
        const uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                                 (uint8_t)(word >> 24)};
        memcpy(writer->bytes + writer->size, bytes, sizeof bytes);
    }

    writer->size += sizeof word;
    writer->hash = hash_word(writer->hash, word);
}

void save_long(save_writer *writer, uint64_t value)
{
    save_word(writer, (uint32_t)value);
    save_word(writer, (uint32_t)(value >> 32));
}

void save_double(save_writer *writer, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    save_long(writer, bits);
}

void save_float(save_writer *writer, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    save_word(writer, bits);
}

void save_vec3(save_writer *writer, scree_vec3 value)
{
    save_double(writer, value.x);
    save_double(writer, value.y);
    save_double(writer, value.z);
}

static uint64_t save_end(save_writer *writer)
{
    uint64_t checksum = finish_hash(writer->hash);

    if (writer->bytes) {
        save_writer header = {.bytes = writer->bytes, .size = sizeof magic};

        memcpy(header.bytes, magic, sizeof magic);
        save_word(&header, SAVE_VERSION);
        save_word(&header, writer->kind);
        save_long(&header, (writer->size - SAVE_HEADER_SIZE) / sizeof(uint32_t));
        save_long(&header, checksum);
    }

    return checksum;
}

uint64_t save_hash(int32_t kind, save_function *write, const void *source)
{
    save_writer writer = save_begin(NULL, (uint32_t)kind);

    write(source, &writer);
    return save_end(&writer);
}

size_t save_to_buffer(int32_t kind, save_function *write, const void *source, void *buffer, size_t capacity,
                      scree_error *error)
{
    save_writer writer = save_begin(NULL, (uint32_t)kind);
    write(source, &writer);

    if (writer.size != (size_t)writer.size) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return 0;
    }

    if (buffer && writer.size > capacity) {
        error_record(error, SCREE_OUT_OF_RANGE, NO_ELEMENT,
                     "the save needs %llu bytes, but the buffer has %llu", (unsigned long long)writer.size,
                     (unsigned long long)capacity);
        return 0;
    }

    if (buffer) {
        writer = save_begin(buffer, (uint32_t)kind);
        write(source, &writer);
        save_end(&writer);
    }

    return (size_t)writer.size;
}

uint32_t load_word(save_reader *reader)
{
    const uint8_t *bytes = reader->next;

    if (reader->words_left == 0) {
        reader->overrun = true;
        return 0;
    }

    reader->next += sizeof(uint32_t);
    reader->words_left--;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

uint64_t load_long(save_reader *reader)
{
    uint64_t low = load_word(reader);
    return low | (uint64_t)load_word(reader) << 32;
}

double load_double(save_reader *reader)
{
    uint64_t bits = load_long(reader);
    double value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

float load_float(save_reader *reader)
{
    uint32_t bits = load_word(reader);
    float value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

scree_vec3 load_vec3(save_reader *reader)
{
    scree_vec3 value;

    value.x = load_double(reader);
    value.y = load_double(reader);
    value.z = load_double(reader);
    return value;
}

static uint64_t checksum_of(save_reader words, uint32_t version)
{
    uint64_t hash = start_hash(version, words.kind);

    while (words.words_left > 0)
        hash = hash_word(hash, load_word(&words));

    return finish_hash(hash);
}

uint32_t save_claimed_kind(const void *head, size_t size)
{
    if (size < SAVE_HEADER_SIZE || memcmp(head, magic, sizeof magic) != 0)
        return 0;

    const uint8_t *past_version = (const uint8_t *)head + sizeof magic + sizeof(uint32_t);

    return load_word(&(save_reader){.next = past_version, .words_left = 1});
}

scree_status load_begin_as(const char *noun, const void *bytes, size_t size, save_reader *reader,
                           scree_error *error)
{
    if (size == 0 || memcmp(bytes, magic, size < sizeof magic ? size : sizeof magic) != 0)
        return FAIL(error, SCREE_BAD_DATA, "this is not a scree %s", noun);

    if (size < SAVE_HEADER_SIZE)
        return FAIL(error, SCREE_BAD_DATA, "the %s is cut short within its header", noun);

    *reader = (save_reader){(const uint8_t *)bytes + sizeof magic, (size - sizeof magic) / sizeof(uint32_t),
                            0, false};

    uint32_t version = load_word(reader);
    reader->kind = load_word(reader);
    uint64_t word_count = load_long(reader);
    uint64_t checksum = load_long(reader);

    if (version > SAVE_VERSION)
        return FAIL(error, SCREE_VERSION_MISMATCH,
                    "the %s has format version %u, but this library reads up to %d", noun, version,
                    SAVE_VERSION);

    if (word_count > reader->words_left)
        return FAIL(error, SCREE_BAD_DATA, "the %s is cut short", noun);

    if (word_count < reader->words_left || size % sizeof(uint32_t) != 0)
        return FAIL(error, SCREE_BAD_DATA, "the %s is longer than its header says", noun);

    if (version == 0 || checksum != checksum_of(*reader, version))
        return FAIL(error, SCREE_BAD_DATA, "the %s is damaged: its checksum does not match", noun);

    return SCREE_OK;
}

scree_status load_begin(const void *bytes, size_t size, save_reader *reader, scree_error *error)
{
    return load_begin_as("save", bytes, size, reader, error);
}

scree_status load_begin_kind(const void *save, size_t size, int32_t kind, const char *name,
                             save_reader *reader, scree_error *error)
{
    TRY(REQUIRE(error, save));
    TRY(load_begin(save, size, reader, error));

    return reader->kind == (uint32_t)kind ? SCREE_OK
                                          : FAIL(error, SCREE_BAD_DATA, "the save does not hold %s", name);
}
