/* A solid's save: its skin, the record of its repairs and its decomposition. All else follows from the skin,
   which gives the same solid again. */

#include "mesh/collider.h"
#include "mesh/save_parts.h"
#include "mesh/solid.h"

enum {
    WORDS_PER_POINT = 3,
    WORDS_PER_WEDGE = 7,
    WORDS_PER_TRIANGLE = 5,
};

static void save_skin(save_writer *writer, const surface *skin)
{
    save_vec3(writer, skin->origin);
    save_word(writer, skin->has_colors);
    save_word(writer, skin->points.count);

    for (uint32_t i = 0; i < skin->points.count; i++)
        save_vec3f(writer, skin->points.items[i]);

    save_word(writer, skin->wedges.count);

    for (const wedge *w = skin->wedges.items; w != LIST_END(&skin->wedges); w++) {
        save_word(writer, w->point);
        save_vec3f(writer, w->normal);
        save_floats(writer, w->uv, 2);
        save_bytes(writer, w->color);
    }

    save_word(writer, skin->triangles.count);

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        const surface_triangle *triangle = &skin->triangles.items[t];

        for (int i = 0; i < 3; i++)
            save_word(writer, triangle->wedges[i]);

        save_word(writer, triangle->material);
        save_word(writer, triangle->tag);
    }
}

static void save_solid(const void *source, save_writer *writer)
{
    const scree_solid *solid = source;

    save_skin(writer, &solid->skin);
    save_word(writer, solid->info.welded_vertices);
    save_word(writer, solid->info.dropped_triangles);
    save_word(writer, solid->info.flipped_triangles);
    save_word(writer, solid->info.filled_holes);
    save_word(writer, solid->info.thickened_parts);
    save_word(writer, solid->info.cavities);
    save_long(writer, solid->info.crossing_pairs);
    save_hulls(writer, solid->collider);
}

uint64_t scree_solid_hash(const scree_solid *solid, scree_error *error)
{
    return REQUIRE(error, solid) == SCREE_OK ? save_hash(SCREE_KIND_SOLID, save_solid, solid) : 0;
}

size_t scree_solid_save(const scree_solid *solid, void *buffer, size_t capacity, scree_error *error)
{
    if (REQUIRE(error, solid) != SCREE_OK)
        return 0;

    return save_to_buffer(SCREE_KIND_SOLID, save_solid, solid, buffer, capacity, error);
}

static scree_status load_points(save_reader *reader, arena *scratch, surface *skin)
{
    uint32_t count;

    TRY(load_count(reader, WORDS_PER_POINT, &count));
    TRY(LIST_RESERVE(scratch, &skin->points, count));

    while (skin->points.count < count)
        TRY(load_position(reader, &skin->points.items[skin->points.count++]));

    return SCREE_OK;
}

static scree_status load_wedges(save_reader *reader, arena *scratch, surface *skin)
{
    uint32_t count;

    TRY(load_count(reader, WORDS_PER_WEDGE, &count));
    TRY(LIST_RESERVE(scratch, &skin->wedges, count));

    while (skin->wedges.count < count) {
        wedge *loaded = &skin->wedges.items[skin->wedges.count++];

        TRY(load_index(reader, skin->points.count, &loaded->point));
        TRY(load_vec3f(reader, &loaded->normal));
        TRY(load_floats(reader, loaded->uv, 2));
        load_bytes(reader, loaded->color);
    }

    return SCREE_OK;
}

static scree_status load_triangles(save_reader *reader, arena *scratch, surface *skin)
{
    uint32_t count;

    TRY(load_count(reader, WORDS_PER_TRIANGLE, &count));
    TRY(LIST_RESERVE(scratch, &skin->triangles, count));

    while (skin->triangles.count < count) {
        surface_triangle loaded = {.facet = NO_INDEX};
        uint32_t material;

        for (int i = 0; i < 3; i++)
            TRY(load_index(reader, skin->wedges.count, &loaded.wedges[i]));

        TRY(load_index(reader, UINT16_MAX + 1, &material));
        loaded.material = (uint16_t)material;
        loaded.tag = load_word(reader);
        skin->triangles.items[skin->triangles.count++] = loaded;
    }

    return SCREE_OK;
}

/* May leave a solid to destroy, even on failure. */
static scree_status load_solid(scree_context *context, save_reader *reader, arena *scratch,
                               scree_solid **solid)
{
    surface skin = {0};
    uint32_t has_colors;

    TRY(load_finite_vec3(reader, &skin.origin));
    TRY(load_index(reader, 2, &has_colors));
    skin.has_colors = has_colors;

    TRY(load_points(reader, scratch, &skin));
    TRY(load_wedges(reader, scratch, &skin));
    TRY(load_triangles(reader, scratch, &skin));
    TRY(solid_from_surface(context, &skin, scratch, solid));

    scree_solid *made = *solid;

    made->info.welded_vertices = load_word(reader);
    made->info.dropped_triangles = load_word(reader);
    made->info.flipped_triangles = load_word(reader);
    made->info.filled_holes = load_word(reader);
    made->info.thickened_parts = load_word(reader);
    made->info.cavities = load_word(reader);
    made->info.crossing_pairs = load_long(reader);

    TRY_SOUND(made->info.volume > 0);
    TRY(load_hulls(reader, skin.origin, scratch, &made->collider));

    for (uint32_t i = 0; made->collider && i < made->collider->data.hull_count; i++)
        TRY_SOUND(made->collider->data.hulls[i].triangle_count > 0);

    return load_end(reader);
}

scree_solid *scree_solid_load(scree_context *context, const void *save, size_t size, scree_error *error)
{
    save_reader reader;

    if (REQUIRE(error, context) != SCREE_OK ||
        load_begin_kind(save, size, SCREE_KIND_SOLID, "a solid", &reader, error) != SCREE_OK)
        return NULL;

    arena scratch = {.memory = context->memory};
    scree_solid *solid = NULL;
    scree_status status = load_solid(context, &reader, &scratch, &solid);

    arena_destroy(&scratch);

    if (load_explain(error, status, "a sound solid") == SCREE_OK)
        return solid;

    scree_solid_destroy(solid);
    return NULL;
}
