/* Saves of matter, in the container of the library's own. Its words are:

       the id of the one thing, or EVERY_THING    the last id so far    the count of things
       the blows of those that are retold (chronicle.c)
       for each: id, kind and owner, revision, the hash of its mesh
                 an asteroid's seed and radius
                 the size of the library's save of its world or its piece, and that save; 0 if it is uncarved,
                 and RETOLD if those blows make it

   Meshes are made again on loading, and must come out with their hashes. A save of one thing is never retold,
   since it is for a machine on which the blows have come out differently. */

#include "core/arena.h"
#include "core/context.h"
#include "core/error.h"
#include "core/save.h"
#include "rules/matter/members.h"

enum {
    MATTER_SAVE_KIND = 0x7474616D, /* "matt" */
    OWNER_SHIFT = 8,
};

#define RETOLD UINT32_MAX

typedef struct saved_thing {
    const substance *body;
    uint8_t *bytes; /* whole words */
    size_t size;
    bool is_retold;
} saved_thing;

typedef struct saved_things {
    thing_id subject, last_id;
    LIST_OF(saved_thing) list;
    const chronicle *past;
    deed_need *needs; /* NULL for one thing */
} saved_things;

/* Saving */

static size_t save_geometry(const substance *body, void *buffer, size_t capacity, scree_error *error)
{
    return body->shown.piece ? scree_pieces_save(&body->shown.piece, 1, buffer, capacity, error)
                             : scree_world_save(body->world, buffer, capacity, error);
}

static scree_status gather_thing(saved_things *all, const substance *body, arena *scratch, scree_error *error)
{
    saved_thing saved = {.body = body};
    bool has_geometry = body->shown.piece || body->is_carved;

    if (has_geometry && all->needs && body->last_deed > 0) {
        saved.is_retold = true;
        chronicle_trace(all->past, body, all->needs);
    } else if (has_geometry) {
        saved.size = save_geometry(body, NULL, 0, error);
        TRY_MEMORY(saved.bytes = arena_take(scratch, saved.size, 1));

        if (save_geometry(body, saved.bytes, saved.size, error) == 0)
            return status_of_handle(NULL, error);
    }

    return LIST_PUSH(scratch, &all->list, saved);
}

static scree_status gather_things(saved_things *all, const inventory *things, arena *scratch,
                                  scree_error *error)
{
    if (all->subject != EVERY_THING && !inventory_find(things, all->subject))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "there is no thing %u", all->subject);

    if (all->subject == EVERY_THING)
        TRY_MEMORY(all->needs = ARENA_ZEROED(scratch, deed_need, all->past->count));

    for (uint32_t i = 0; i < things->count; i++)
        if (all->subject == EVERY_THING || all->subject == things->items[i]->shown.id)
            TRY(gather_thing(all, things->items[i], scratch, error));

    return SCREE_OK;
}

static void write_thing(save_writer *writer, const saved_thing *saved)
{
    const substance *body = saved->body;
    save_reader words = {.next = saved->bytes, .words_left = saved->size / sizeof(uint32_t)};

    save_word(writer, body->shown.id);
    save_word(writer, (uint32_t)body->shown.kind | (uint32_t)body->shown.owner << OWNER_SHIFT);
    save_word(writer, body->shown.revision);
    save_long(writer, body->hash);

    if (body->shown.kind == THING_ASTEROID) {
        save_long(writer, body->seed);
        save_double(writer, body->radius);
    }

    save_word(writer, saved->is_retold ? RETOLD : (uint32_t)words.words_left);

    while (words.words_left > 0)
        save_word(writer, load_word(&words));
}

static void write_things(const void *source, save_writer *writer)
{
    const saved_things *all = source;

    save_word(writer, all->subject);
    save_word(writer, all->last_id);
    save_word(writer, all->list.count);
    chronicle_write(all->past, all->needs, writer);

    for (uint32_t i = 0; i < all->list.count; i++)
        write_thing(writer, &all->list.items[i]);
}

size_t matter_save(const matter *stuff, thing_id id, void *buffer, size_t capacity, scree_error *error)
{
    if (REQUIRE(error, stuff) != SCREE_OK)
        return 0;

    saved_things all = {.subject = id, .last_id = stuff->things.last_id, .past = &stuff->past};
    arena scratch = {.memory = stuff->shop.context->memory};
    scree_error inner = {0};
    size_t size = 0;

    if (pass_error_on(gather_things(&all, &stuff->things, &scratch, &inner), &inner, error) == SCREE_OK)
        size = save_to_buffer(MATTER_SAVE_KIND, write_things, &all, buffer, capacity, error);

    arena_destroy(&scratch);
    return size;
}

/* Loading */

typedef struct thing_record {
    thing_id id;
    uint32_t kind, owner, revision;
    uint64_t hash, seed;
    double radius;
    const uint8_t *bytes;
    size_t size;
    bool is_retold;
} thing_record;

static scree_status refuse_save(const char *fault, scree_error *error)
{
    return FAIL(error, SCREE_BAD_DATA, "the save's checksum matches, but %s", fault);
}

static scree_status read_record(save_reader *reader, thing_record *record, scree_error *error)
{
    record->id = load_word(reader);
    record->kind = load_word(reader);
    record->owner = record->kind >> OWNER_SHIFT;
    record->kind &= (1U << OWNER_SHIFT) - 1;
    record->revision = load_word(reader);
    record->hash = load_long(reader);

    if (record->kind == THING_ASTEROID) {
        record->seed = load_long(reader);
        record->radius = load_double(reader);
    }

    uint32_t word_count = load_word(reader);

    record->is_retold = word_count == RETOLD;

    if (record->is_retold)
        word_count = 0;

    if (reader->overrun || word_count > reader->words_left)
        return refuse_save("it ends within a thing", error);

    if (record->kind > THING_WRECK || record->owner >= (record->kind == THING_WRECK ? FACTION_COUNT : 1))
        return refuse_save("a thing is of no known kind", error);

    if (record->kind == THING_ASTEROID &&
        !(record->radius >= SMALLEST_GROWTH && record->radius <= LARGEST_GROWTH))
        return refuse_save("an asteroid's radius is out of range", error);

    record->bytes = reader->next;
    record->size = word_count * sizeof(uint32_t);
    reader->next += record->size;
    reader->words_left -= word_count;
    return SCREE_OK;
}

static scree_status revive_piece(const workshop *shop, const thing_record *record, substance **made,
                                 scree_error *error)
{
    scree_piece *piece = NULL;
    scree_piece_data data;

    if (scree_pieces_load(shop->context, record->bytes, record->size, &piece, 1, error) != 1)
        return error->code == SCREE_OUT_OF_MEMORY ? error->code : refuse_save("a piece is missing", error);

    scree_piece_get_data(piece, &data, NULL);

    scree_status status = data.collider ? substance_of_piece(shop, (thing_kind)record->kind,
                                                             (faction)record->owner, piece, made)
                                        : refuse_save("a piece has no hulls", error);

    scree_piece_release(piece);
    return status;
}

static scree_status revive_geometry(const workshop *shop, const thing_record *record, substance **made,
                                    scree_error *error)
{
    thing_kind kind = (thing_kind)record->kind;

    if (kind != THING_ASTEROID && kind != THING_STATION)
        return revive_piece(shop, record, made, error);

    if (record->size == 0)
        return substance_grow(shop, kind, record->seed, record->radius, made, error);

    TRY(substance_begin(shop, kind, record->seed, record->radius, made));
    TRY(substance_open_saved(*made, shop, record->bytes, record->size, error));
    TRY(scree_world_update((*made)->world, error));
    return substance_refresh(*made, shop, error);
}

static scree_status take_retold(inventory *stage, const thing_record *record, substance **made,
                                scree_error *error)
{
    const substance *body = inventory_find(stage, record->id);

    if (!body || body->shown.kind != record->kind || body->shown.owner != record->owner)
        return refuse_save("its blows do not make one of its things", error);

    *made = inventory_take(stage, record->id);
    return SCREE_OK;
}

static scree_status load_thing(const workshop *shop, inventory *stage, save_reader *reader, inventory *loaded,
                               scree_error *error)
{
    thing_id previous = loaded->count > 0 ? loaded->items[loaded->count - 1]->shown.id : 0;
    substance **made = &loaded->items[loaded->count++];
    thing_record record = {0};

    TRY(read_record(reader, &record, error));

    if (record.id <= previous || record.id > loaded->last_id)
        return refuse_save("its ids are out of order", error);

    TRY(record.is_retold ? take_retold(stage, &record, made, error)
                         : revive_geometry(shop, &record, made, error));

    if ((*made)->hash != record.hash || !((*made)->shown.volume > 0))
        return refuse_save("a thing comes out differently; it may be from another version of the game",
                           error);

    (*made)->shown.id = record.id;
    (*made)->shown.revision = record.revision;
    return SCREE_OK;
}

/* One that is replaced must not keep a revision that it had with another mesh. */
static void carry_revision(const inventory *old, substance *body)
{
    const substance *replaced = inventory_find(old, body->shown.id);

    if (replaced && replaced->hash != body->hash && replaced->shown.revision >= body->shown.revision)
        body->shown.revision = replaced->shown.revision + 1;
}

static scree_status replace_one(inventory *things, inventory *loaded, thing_id id, scree_error *error)
{
    if (loaded->count != 1 || loaded->items[0]->shown.id != id)
        return refuse_save("it does not hold the thing that it names", error);

    if (inventory_find(things, id))
        inventory_remove(things, id);

    if (things->count == MOST_LUMPS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "there is no room for more things");

    inventory_insert(things, loaded->items[--loaded->count]);
    return SCREE_OK;
}

static scree_status load_things(matter *stuff, inventory *stage, save_reader *reader, inventory *loaded,
                                scree_error *error)
{
    thing_id subject = load_word(reader);

    loaded->last_id = load_word(reader);

    uint32_t count = load_word(reader);

    if (reader->overrun || count > MOST_LUMPS)
        return refuse_save("it has no sound count of things", error);

    TRY(chronicle_retell(reader, &stuff->shop, stage, error));

    for (uint32_t i = 0; i < count; i++) {
        TRY(load_thing(&stuff->shop, stage, reader, loaded, error));
        carry_revision(&stuff->things, loaded->items[i]);
    }

    if (reader->words_left > 0)
        return refuse_save("it goes on after its last thing", error);

    if (subject != EVERY_THING)
        return replace_one(&stuff->things, loaded, subject, error);

    inventory_clear(&stuff->things);
    chronicle_clear(&stuff->past);
    stuff->things = *loaded;
    loaded->count = 0;
    return SCREE_OK;
}

scree_status matter_load(matter *stuff, const void *save, size_t size, scree_error *error)
{
    save_reader reader;

    TRY(REQUIRE(error, stuff));
    TRY(load_begin_kind(save, size, MATTER_SAVE_KIND, "a field's matter", &reader, error));

    struct loading {
        inventory retold, loaded;
    } *work = HEAP_NEW(stuff->shop.context->memory, struct loading);
    scree_error inner = {0};

    if (!work)
        return error_explain(error, SCREE_OUT_OF_MEMORY);

    scree_status status = load_things(stuff, &work->retold, &reader, &work->loaded, &inner);

    inventory_clear(&work->retold);
    inventory_clear(&work->loaded);
    heap_free(work);
    return pass_error_on(status, &inner, error);
}
