/* The entries are a dense array under a hash table, which is filled again after a sweep that dropped any. */

#include "render/batch/pool/mesh_cache.h"

#include "mesh/mesh.h"

/* Out of a draining page in one frame. They are uploaded again when they are next drawn. */
enum {
    DRAINED_BYTES = 1 << 19
};

static void drop_entry(mesh_cache *cache, cached_mesh *entry)
{
    retire_mesh(cache->geometry, &entry->resident);
    scree_mesh_release(entry->mesh);
}

void mesh_cache_destroy(mesh_cache *cache)
{
    for (uint32_t i = 0; i < cache->count; i++)
        drop_entry(cache, &cache->entries[i]);

    arena_destroy(&cache->memory);
}

static uint32_t *slot_of(const mesh_cache *cache, const scree_mesh *mesh, uint64_t materials_id)
{
    uint32_t *slot = table_first(&cache->table, hash_with((uintptr_t)mesh, (uint32_t)materials_id));

    while (*slot != NO_INDEX &&
           (cache->entries[*slot].mesh != mesh || cache->entries[*slot].materials_id != materials_id))
        slot = table_next(&cache->table, slot);

    return slot;
}

static void fill_table(mesh_cache *cache)
{
    memset(cache->table.slots, 0xFF, sizeof(uint32_t) << cache->table.bits);

    for (uint32_t i = 0; i < cache->count; i++)
        *slot_of(cache, cache->entries[i].mesh, cache->entries[i].materials_id) = i;
}

static scree_status grow(mesh_cache *cache)
{
    mesh_cache grown = {.geometry = cache->geometry,
                        .memory = {.memory = cache->memory.memory},
                        .count = cache->count,
                        .capacity = 2 * cache->capacity + 64};

    grown.entries = ARENA_ARRAY(&grown.memory, cached_mesh, grown.capacity);

    if (!grown.entries || table_create(&grown.table, grown.capacity, &grown.memory) != SCREE_OK) {
        arena_destroy(&grown.memory);
        return SCREE_OUT_OF_MEMORY;
    }

    for (uint32_t i = 0; i < cache->count; i++)
        grown.entries[i] = cache->entries[i];

    arena_destroy(&cache->memory);
    *cache = grown;
    fill_table(cache);
    return SCREE_OK;
}

scree_status mesh_cache_fetch(mesh_cache *cache, scree_mesh *mesh, const material_set *materials,
                              arena *scratch, resident_mesh *resident, scree_error *error)
{
    if (cache->count == cache->capacity)
        TRY(grow(cache));

    uint64_t materials_id = material_set_id(materials);
    uint32_t *slot = slot_of(cache, mesh, materials_id);

    if (*slot == NO_INDEX) {
        /* So a rock that came loose from a terrain keeps its looks. */
        packing_desc desc = {.materials = materials,
                             .blending = material_set_is_triplanar(materials) ? BLEND_IF_MIXED : BLEND_NEVER};

        TRY(pack_mesh(cache->geometry, mesh, &desc, NULL, scratch, resident, error));

        *slot = cache->count++;
        cache->entries[*slot] = (cached_mesh){scree_mesh_retain(mesh), materials_id, 0, *resident};
    }

    cache->entries[*slot].frames_undrawn = 0;
    *resident = cache->entries[*slot].resident;
    return SCREE_OK;
}

void mesh_cache_sweep(mesh_cache *cache)
{
    const pool_page *draining = cache->geometry->draining;
    uint64_t drained_bytes = 0;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < cache->count; i++) {
        cached_mesh *entry = &cache->entries[i];

        /* With no other reference, nobody can ask for it again. */
        bool is_abandoned = shared_load(&entry->mesh->references) == 1;
        bool is_in_the_way = draining && entry->resident.page == draining && drained_bytes < DRAINED_BYTES;

        if (is_in_the_way)
            drained_bytes += resident_bytes(&entry->resident);

        if (++entry->frames_undrawn > FRAMES_KEPT_UNDRAWN || is_abandoned || is_in_the_way)
            drop_entry(cache, entry);
        else
            cache->entries[kept++] = *entry;
    }

    if (kept < cache->count) {
        cache->count = kept;
        fill_table(cache);
    }
}
