/* A save's header is read here as docs/formats/scree.md describes it. */

#include "kept.h"

#include "core/save.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    VERSION_OFFSET = 8,
    CHECKSUM_OFFSET = 24
};

test_path kept_path(const char *name)
{
    test_path path;

    assert_in_range(snprintf(path.text, sizeof path.text, "%s/%s", SAVES, name), 1, sizeof path.text - 1);
    return path;
}

kept_save read_kept(const char *name, int32_t kind)
{
    scree_error error = {0};
    kept_save save = {0};

    save.bytes = test_read_file(kept_path(name).text, &save.size);

    int32_t found = scree_save_get_kind(save.bytes, save.size, &error);

    assert_no_error(&error);
    assert_int_equal(found, kind);
    return save;
}

static uint64_t number_at(kept_save save, size_t offset, size_t size)
{
    const uint8_t *bytes = save.bytes;
    uint64_t number = 0;

    while (size-- > 0)
        number = number << 8 | bytes[offset + size];

    return number;
}

uint64_t checksum_of(kept_save save)
{
    return number_at(save, CHECKSUM_OFFSET, sizeof(uint64_t));
}

void assert_loaded_whole(kept_save save, uint64_t hash)
{
    assert_int_not_equal(hash, 0);

    if (number_at(save, VERSION_OFFSET, sizeof(uint32_t)) == SAVE_VERSION)
        assert_int_equal(hash, checksum_of(save));

    free(save.bytes);
}
