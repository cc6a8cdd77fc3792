/* A pattern's save is its recipe (see docs/formats/scree.md).
   Loading makes the diagram again, to the same bits. */

#include "core/save.h"
#include "fracture/pattern/pattern.h"

enum {
    WORDS_PER_SITE = 6,
    WORDS_PER_PLANE = 8
};

static void save_indices(save_writer *writer, const index_list *list)
{
    save_word(writer, list->count);

    for (uint32_t i = 0; i < list->count; i++)
        save_word(writer, list->items[i]);
}

static void save_recipe(const void *source, save_writer *writer)
{
    const pattern_recipe *recipe = source;

    save_word(writer, (uint32_t)recipe->kind);
    save_vec3(writer, recipe->axis);
    save_double(writer, recipe->axis_weight);
    save_word(writer, recipe->sites.count);

    for (uint32_t i = 0; i < recipe->sites.count; i++)
        save_vec3(writer, recipe->sites.items[i]);

    save_indices(writer, &recipe->owners);
    save_word(writer, recipe->planes.count);

    for (uint32_t i = 0; i < recipe->planes.count; i++) {
        save_vec3(writer, recipe->planes.items[i].normal);
        save_double(writer, recipe->planes.items[i].offset);
    }

    save_indices(writer, &recipe->cell_sizes);
}

void pattern_write(save_writer *writer, const scree_pattern *pattern)
{
    save_recipe(&pattern->recipe, writer);
}

uint64_t scree_pattern_hash(const scree_pattern *pattern, scree_error *error)
{
    if (REQUIRE(error, pattern) != SCREE_OK)
        return 0;

    return save_hash(SCREE_KIND_PATTERN, save_recipe, &pattern->recipe);
}

size_t scree_pattern_save(const scree_pattern *pattern, void *buffer, size_t capacity, scree_error *error)
{
    if (REQUIRE(error, pattern) != SCREE_OK)
        return 0;

    return save_to_buffer(SCREE_KIND_PATTERN, save_recipe, &pattern->recipe, buffer, capacity, error);
}

/* A count that the rest of the save cannot hold reads as 0, and as an overrun. */
static uint32_t load_list_size(save_reader *reader, uint32_t words_each)
{
    uint32_t count = load_word(reader);

    reader->overrun |= count > reader->words_left / words_each;
    return reader->overrun ? 0 : count;
}

static scree_status load_indices(save_reader *reader, arena *storage, index_list *list)
{
    for (uint32_t left = load_list_size(reader, 1); left > 0; left--)
        TRY(LIST_PUSH(storage, list, load_word(reader)));

    return SCREE_OK;
}

/* What a description cannot get wrong, and pattern_complete therefore takes on trust. */
static bool is_plausible(const pattern_recipe *recipe)
{
    for (uint32_t i = 0; i < recipe->owners.count; i++)
        if (recipe->owners.items[i] >= recipe->sites.count)
            return false;

    return recipe->kind >= SCREE_PATTERN_SITES && recipe->kind <= SCREE_PATTERN_CELLS &&
           recipe->sites.count <= MOST_SITES && recipe->cell_sizes.count <= SCREE_MAX_CELLS &&
           (recipe->owners.count == 0 || recipe->owners.count == recipe->sites.count) &&
           length_of(recipe->axis) < 1 + 1e-9 && recipe->axis_weight >= 0 && recipe->axis_weight <= 1;
}

static scree_status load_recipe(save_reader *reader, pattern_recipe *recipe, arena *storage)
{
    recipe->kind = (int32_t)load_word(reader);
    recipe->axis = load_vec3(reader);
    recipe->axis_weight = load_double(reader);

    for (uint32_t left = load_list_size(reader, WORDS_PER_SITE); left > 0; left--)
        TRY(LIST_PUSH(storage, &recipe->sites, load_vec3(reader)));

    TRY(load_indices(reader, storage, &recipe->owners));

    for (uint32_t left = load_list_size(reader, WORDS_PER_PLANE); left > 0; left--) {
        vec3 normal = load_vec3(reader);
        TRY(LIST_PUSH(storage, &recipe->planes, (scree_plane){normal, load_double(reader)}));
    }

    TRY(load_indices(reader, storage, &recipe->cell_sizes));
    return !reader->overrun && reader->words_left == 0 && is_plausible(recipe) ? SCREE_OK : SCREE_BAD_DATA;
}

scree_status pattern_read(save_reader *reader, arena *scratch, scree_pattern **pattern)
{
    TRY_MEMORY(*pattern = pattern_allocate(scratch->memory));
    TRY(load_recipe(reader, &(*pattern)->recipe, &(*pattern)->storage));

    scree_status status = pattern_complete(*pattern, scratch, NULL);
    return status == SCREE_OK || status == SCREE_OUT_OF_MEMORY ? status : SCREE_BAD_DATA;
}

scree_pattern *scree_pattern_load(scree_context *context, const void *save, size_t size, scree_error *error)
{
    save_reader reader;

    if (REQUIRE(error, context) != SCREE_OK ||
        load_begin_kind(save, size, SCREE_KIND_PATTERN, "a pattern", &reader, error) != SCREE_OK)
        return NULL;

    arena scratch = {.memory = context->memory};
    scree_pattern *pattern = NULL;
    scree_status status = pattern_read(&reader, &scratch, &pattern);

    arena_destroy(&scratch);

    if (error_explain(error, status) == SCREE_OK)
        return pattern;

    error_record(error, SCREE_BAD_DATA, NO_ELEMENT,
                 "the save's checksum matches, but it does not hold a sound pattern");
    scree_pattern_destroy(pattern);
    return NULL;
}
