/* All the faces and fragments of a brush. A level keeps only those that are drawn, so they are carved anew.
 */

#include "brush/state/staging.h"
#include "brush/surface/carve.h"

struct scree_faces {
    scree_faces_data data;
    arena storage;
};

typedef struct face_collector {
    const level_world *level;
    arena *storage, *scratch;
    scree_box bounds;

    LIST_OF(scree_face) faces;
    LIST_OF(scree_fragment) fragments;
    LIST_OF(vec3) points;
    index_list triangles;
} face_collector;

static scree_status add_points(face_collector *all, facet polygon)
{
    for (uint32_t i = 0; i < polygon.count; i++) {
        vec3 point = widen(vertex_rounded(polygon.corners[i].vertex));

        all->bounds = box_with_point(all->bounds, point);
        TRY(LIST_PUSH(all->storage, &all->points, point));
    }

    return SCREE_OK;
}

static scree_status add_fragment(face_collector *all, const carved_fragment *carved)
{
    const outcome *found = &carved->outcome;
    uint32_t first = all->points.count, count = carved->polygon.count;

    TRY(LIST_PUSH(all->storage, &all->fragments,
                  (scree_fragment){.front_brush = found->front_maker ? found->front_maker->id : 0,
                                   .back_brush = found->back_maker ? found->back_maker->id : 0,
                                   .front_volume = found->front_volume,
                                   .back_volume = found->back_volume,
                                   .face = all->faces.count,
                                   .first_point = first,
                                   .point_count = count,
                                   .first_triangle = all->triangles.count / 3,
                                   .triangle_count = count - 2,
                                   .is_drawn = found->is_drawn,
                                   .is_flipped = found->is_flipped}));
    TRY(LIST_RESERVE(all->storage, &all->triangles, 3 * count));

    for (uint32_t i = 2; i < count; i++) {
        all->triangles.items[all->triangles.count++] = first;
        all->triangles.items[all->triangles.count++] = first + i - 1;
        all->triangles.items[all->triangles.count++] = first + i;
    }

    return add_points(all, carved->polygon);
}

/* Cell by cell, as the level carves it. */
static scree_status add_fragments(face_collector *all, const built_brush *built, const neighborhood *around,
                                  uint32_t number)
{
    arena_mark mark = arena_save(all->scratch);

    for (uint32_t i = 0; i < built->tile_count; i++) {
        carved_fragment *fragment = NULL;
        open_face face;

        TRY(face_open(built->brush->shape, built->brush->shape->corners, number, built->tiles[i].patch->cell,
                      all->scratch, &face));

        if (face.polygon.count > 0)
            TRY(carve_face(around, &face, all->scratch, &fragment));

        for (; fragment; fragment = fragment->next)
            TRY(add_fragment(all, fragment));

        arena_rewind(all->scratch, mark);
    }

    return SCREE_OK;
}

static scree_status add_faces(face_collector *all, const built_brush *built)
{
    const convex *shape = built->brush->shape;
    brush_list neighbors = {0};
    neighborhood around = {.self = built->brush,
                           .rules = all->level->rules,
                           .void_volume = (uint8_t)all->level->state.void_volume,
                           .keeps_all = true};

    TRY(level_find_brushes(all->level, PUBLISHED_BRUSHES, shape->bounds, all->scratch, &neighbors));
    TRY(gather_neighbors(&around, &neighbors, all->scratch));

    for (uint32_t number = 0; number < shape->face_count; number++) {
        open_face whole;
        scree_face face = {.plane = plane_rounded(&shape->planes[number]),
                           .exact_plane = plane_in_doubles(&shape->planes[number]),
                           .material = shape->styles[number].material,
                           .first_point = all->points.count,
                           .point_count = loop_size(shape, number),
                           .first_fragment = all->fragments.count};

        TRY(face_open(shape, shape->corners, number, NULL, all->scratch, &whole));
        TRY(add_points(all, whole.polygon));
        TRY(add_fragments(all, built, &around, number));

        face.fragment_count = all->fragments.count - face.first_fragment;
        TRY(LIST_PUSH(all->storage, &all->faces, face));
    }

    return SCREE_OK;
}

/* An edit that has several parts gives the faces of each in turn. */
static scree_status collect_faces(const level_world *level, uint64_t id, arena *scratch, scree_faces *result,
                                  scree_error *error)
{
    face_collector all = {
        .level = level, .storage = &result->storage, .scratch = scratch, .bounds = EMPTY_BOX};

    for (uint32_t i = level_locate(level, id); i < level->entry_count && level->entries[i]->id == id; i++)
        TRY(add_faces(&all, &level->entries[i]->built));

    if (all.faces.count == 0)
        return refuse_missing_brush(id, error);

    result->data = (scree_faces_data){.bounds = all.bounds,
                                      .face_count = all.faces.count,
                                      .fragment_count = all.fragments.count,
                                      .point_count = all.points.count,
                                      .triangle_count = all.triangles.count / 3,
                                      .faces = all.faces.items,
                                      .fragments = all.fragments.items,
                                      .points = all.points.items,
                                      .triangles = all.triangles.items};
    return SCREE_OK;
}

scree_faces *scree_faces_create(const scree_world *level, uint64_t id, scree_error *error)
{
    if (require_level(level, error) != SCREE_OK)
        return NULL;

    scree_faces *faces = HEAP_NEW(level->memory, scree_faces);
    arena scratch = {.memory = level->memory};
    scree_status status = SCREE_OUT_OF_MEMORY;

    if (faces) {
        faces->storage.memory = level->memory;
        status = collect_faces(as_const_level(level), id, &scratch, faces, error);
    }

    arena_destroy(&scratch);

    if (error_explain(error, status) == SCREE_OK)
        return faces;

    scree_faces_destroy(faces);
    return NULL;
}

scree_status scree_faces_get_data(const scree_faces *faces, scree_faces_data *data, scree_error *error)
{
    TRY(REQUIRE(error, faces));
    TRY(REQUIRE(error, data));

    *data = faces->data;
    return SCREE_OK;
}

void scree_faces_destroy(scree_faces *faces)
{
    if (faces)
        arena_destroy(&faces->storage);

    heap_free(faces);
}
