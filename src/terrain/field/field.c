/* What all fields share, and the empty one. */

#include "terrain/field/kind.h"

/* A save holds only a field's recipe, so the samples that a recipe gives under this version must never
   change. To change them, add a version and keep this one. */
#define GENERATOR_VERSION 1U

static contents classify_empty(const field *source, const cell_box *box)
{
    (void)source;
    (void)box;
    return ALL_AIR;
}

static scree_status fill_empty(const field *source, sample_block *block, arena *scratch)
{
    (void)source;
    (void)scratch;

    for (size_t i = 0; i < (size_t)block->slice_stride * block->size[2]; i++)
        block->values[i] = OPEN_AIR;

    return SCREE_OK;
}

static const field_kind empty_kind = {.size = sizeof(field), .classify = classify_empty, .fill = fill_empty};

static const field_kind *const kinds[] = {
    [SCREE_FIELD_HILLS] = &landscape_kind,   [SCREE_FIELD_PLAIN] = &formula_kind,
    [SCREE_FIELD_ASTEROID] = &asteroid_kind, [SCREE_FIELD_PLANET] = &landscape_kind,
    [SCREE_FIELD_NOISE] = &formula_kind,     [SCREE_FIELD_HEIGHTS] = &heights_kind,
    [SCREE_FIELD_VOLUME] = &volume_kind,     [SCREE_FIELD_FUNCTION] = &function_kind,
    [SCREE_FIELD_EMPTY] = &empty_kind,
};

static field *allocate_field(heap *memory, int32_t simd, uint32_t id)
{
    field *made = heap_allocate_zeroed(memory, 1, kinds[id]->size);

    if (made)
        *made = (field){
            .kind = kinds[id], .id = (int32_t)id, .simd = simd, .memory = memory, .material_count = 1};

    return made;
}

static scree_status keep_if_made(scree_status status, field *made, field **kept)
{
    if (status == SCREE_OK)
        *kept = made;
    else
        field_close(made);

    return status;
}

scree_status field_open(heap *memory, int32_t simd, const scree_terrain_desc *desc, arena *scratch,
                        field **made, scree_error *error)
{
    if ((uint32_t)desc->field >= COUNT_OF(kinds))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "there is no field of kind %d", (int)desc->field);

    field *source = allocate_field(memory, simd, (uint32_t)desc->field);

    TRY_MEMORY(source);
    return keep_if_made(source->kind->create ? source->kind->create(source, desc, scratch, error) : SCREE_OK,
                        source, made);
}

scree_status field_load(heap *memory, int32_t simd, save_reader *reader, const scree_terrain_desc *desc,
                        arena *scratch, field **loaded, scree_error *error)
{
    uint32_t version = load_word(reader);
    uint32_t id = load_word(reader);

    (void)scratch;
    EXPECT(!reader->overrun && version > 0);

    if (version > GENERATOR_VERSION)
        return FAIL(error, SCREE_VERSION_MISMATCH,
                    "the terrain was made by version %u of the generator, and this library has version %u",
                    (unsigned)version, GENERATOR_VERSION);

    EXPECT(id < COUNT_OF(kinds));

    field *source = allocate_field(memory, simd, id);
    TRY_MEMORY(source);

    scree_status status = source->kind->load ? source->kind->load(source, reader, desc, error) : SCREE_OK;
    return keep_if_made(status == SCREE_OK && reader->overrun ? SCREE_BAD_DATA : status, source, loaded);
}

void field_save(const field *source, save_writer *writer)
{
    save_word(writer, GENERATOR_VERSION);
    save_word(writer, (uint32_t)source->id);

    if (source->kind->save)
        source->kind->save(source, writer);
}

void field_close(field *source)
{
    if (source && source->kind->release)
        source->kind->release(source);

    heap_free(source);
}

bool field_bounds(const field *source, cell_box *bounds)
{
    if (source->is_bounded)
        *bounds = source->bounds;

    return source->is_bounded;
}

uint32_t field_material_count(const field *source)
{
    return source->material_count;
}

uint64_t field_bytes(const field *source)
{
    return source->bytes;
}

bool field_is_costly(const field *source)
{
    return source->kind->is_costly;
}

contents field_classify(const field *source, const cell_box *box)
{
    return source->kind->classify(source, box);
}

scree_status field_fill(const field *source, sample_block *block, arena *scratch)
{
    arena_mark mark = arena_save(scratch);

    block->has_several_materials = false;
    block->material = 0;

    scree_status status = source->kind->fill(source, block, scratch);

    arena_rewind(scratch, mark);
    return status;
}
