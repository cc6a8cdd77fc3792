/* The steps that save and load. A save travels as a list of its bytes. */

#include "player.h"

/* In the order of their names in save_object. */
enum {
    SAVE_WORLD,
    SAVE_SOLID,
    SAVE_PATTERN,
    SAVE_PIECES,
};

static size_t write_save(player *self, int32_t object, void *buffer, size_t capacity)
{
    switch (object) {
    case SAVE_WORLD:
        return scree_world_save(self->world, buffer, capacity, &self->error);
    case SAVE_SOLID:
        return scree_solid_save(self->solid, buffer, capacity, &self->error);
    case SAVE_PATTERN:
        return scree_pattern_save(self->pattern, buffer, capacity, &self->error);
    case SAVE_PIECES:
        return scree_pieces_save(self->pieces, self->piece_count, buffer, capacity, &self->error);
    default:
        return scree_structure_save(self->structure, buffer, capacity, &self->error);
    }
}

static void save_object(player *self, options given)
{
    static const char *const objects[] = {"world", "solid", "pattern", "pieces", "structure", NULL};

    int32_t object = choice_of(given, "object", objects);
    size_t size = write_save(self, object, NULL, 0);
    uint8_t *bytes = step_memory(size, 1);
    cJSON *list = cJSON_AddArrayToObject(self->answer, "bytes");

    write_save(self, object, bytes, size);

    for (size_t i = 0; i < size; i++)
        cJSON_AddItemToArray(list, cJSON_CreateNumber(bytes[i]));
}

static void load_pieces(player *self, const void *bytes, size_t size)
{
    uint32_t count = scree_pieces_load(self->context, bytes, size, NULL, 0, &self->error);
    scree_piece **pieces = step_memory(count, sizeof(scree_piece *));

    count = scree_pieces_load(self->context, bytes, size, pieces, count, &self->error);
    take_pieces(self, pieces, count);

    for (uint32_t i = 0; i < count; i++)
        scree_piece_release(pieces[i]);
}

static void load_object(player *self, options given)
{
    const uint32_t *values = wholes_of(given, "bytes");
    size_t size = length_of_list(given, "bytes");
    uint8_t *bytes = step_memory(size, 1);

    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)values[i];

    switch (scree_save_get_kind(bytes, size, &self->error)) {
    case SCREE_KIND_MAP:
        take_world(self, scree_map_load(self->context, bytes, size, &self->error));
        break;
    case SCREE_KIND_LEVEL:
        take_world(self, scree_level_load(self->context, bytes, size, &self->error));
        break;
    case SCREE_KIND_TERRAIN:
        take_world(self, scree_terrain_load(self->context, bytes, size, NULL, &self->error));
        break;
    case SCREE_KIND_SOLID:
        take_solid(self, scree_solid_load(self->context, bytes, size, &self->error));
        break;
    case SCREE_KIND_PATTERN:
        take_pattern(self, scree_pattern_load(self->context, bytes, size, &self->error));
        break;
    case SCREE_KIND_STRUCTURE:
        take_structure(self, scree_structure_load(self->context, bytes, size, &self->error));
        break;
    default:
        load_pieces(self, bytes, size);
    }
}

const step save_steps[] = {{"save", save_object}, {"load", load_object}, {NULL, NULL}};
