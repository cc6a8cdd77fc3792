/* Fragments share a point where it is plainly the same. Nothing relies on finding every such case. */

#include "brush/surface/pack.h"

typedef struct packer {
    patch draft; /* in the arena, with room for a point at each corner */
    index_table points;
} packer;

static ALWAYS_INLINE uint32_t add_point(packer *work, vec3f position, const point_planes *source)
{
    patch *draft = &work->draft;
    uint32_t *slot = table_first(&work->points, hash_of_position(position));

    while (*slot != NO_INDEX &&
           !(same_position(draft->positions[*slot], position) && same_source(&draft->sources[*slot], source)))
        slot = table_next(&work->points, slot);

    if (*slot == NO_INDEX) {
        *slot = draft->point_count++;
        draft->positions[*slot] = position;
        draft->sources[*slot] = *source;
    }

    return *slot;
}

static uint32_t add_vertex(packer *work, const exact_vertex *vertex)
{
    vec3f position = vertex_rounded(vertex);
    point_planes source = {0};

    if (!vertex_fits_floats(vertex))
        source = (point_planes){{vertex->planes[0], vertex->planes[1], vertex->planes[2]}};

    return add_point(work, position, &source);
}

static void add_carved(packer *work, uint32_t face, const carved_fragment *fragment)
{
    patch *draft = &work->draft;
    const outcome *found = &fragment->outcome;

    draft->fragments[draft->fragment_count++] =
        (patch_fragment){.first_corner = draft->corner_count,
                         .corner_count = (uint16_t)fragment->polygon.count,
                         .face = (uint16_t)face,
                         .material = found->material,
                         .front_volume = found->front_volume,
                         .back_volume = found->back_volume,
                         .is_flipped = found->is_flipped};

    for (uint32_t i = 0; i < fragment->polygon.count; i++) {
        const facet_corner *corner = &fragment->polygon.corners[i];

        draft->corners[draft->corner_count++] =
            (patch_corner){corner->side, add_vertex(work, corner->vertex), corner->is_flipped};
    }
}

static void add_kept(packer *work, const patch *old, patch_fragment fragment)
{
    patch *draft = &work->draft;
    const patch_corner *corners = old->corners + fragment.first_corner;

    fragment.first_corner = draft->corner_count;
    draft->fragments[draft->fragment_count++] = fragment;

    for (uint32_t i = 0; i < fragment.corner_count; i++) {
        patch_corner corner = corners[i];

        corner.point = add_point(work, old->positions[corner.point], &old->sources[corner.point]);
        draft->corners[draft->corner_count++] = corner;
    }
}

static scree_status make_room(packer *work, const face_fragments *faces, uint32_t face_count,
                              const patch *old, arena *scratch)
{
    uint64_t fragment_count = old ? old->fragment_count : 0, corner_count = old ? old->corner_count : 0;

    for (uint32_t face = 0; face < face_count; face++) {
        for (const carved_fragment *fragment = faces[face].first; fragment; fragment = fragment->next) {
            fragment_count++;
            corner_count += fragment->polygon.count;
        }
    }

    if (corner_count > SCREE_MAX_TRIANGLES)
        return SCREE_OUT_OF_MEMORY;

    TRY_MEMORY(work->draft.fragments = ARENA_ARRAY(scratch, patch_fragment, fragment_count));
    TRY_MEMORY(work->draft.corners = ARENA_ARRAY(scratch, patch_corner, corner_count));
    TRY_MEMORY(work->draft.positions = ARENA_ARRAY(scratch, vec3f, corner_count));
    TRY_MEMORY(work->draft.sources = ARENA_ARRAY(scratch, point_planes, corner_count));
    return table_create(&work->points, corner_count, scratch);
}

scree_status patch_pack(const face_fragments *faces, uint32_t face_count, const patch *old,
                        const patch *setting, arena *scratch, patch **packed)
{
    packer work = {.draft = {.cell = setting->cell, .possible = setting->possible}};
    uint32_t next_old = 0;

    TRY(make_room(&work, faces, face_count, old, scratch));

    for (uint32_t face = 0; face < face_count; face++) {
        for (const carved_fragment *fragment = faces[face].first; fragment; fragment = fragment->next) {
            if (old && fragment->kept)
                add_kept(&work, old, *fragment->kept);
            else
                add_carved(&work, face, fragment);
        }

        for (; old && next_old < old->fragment_count && old->fragments[next_old].face == face; next_old++)
            if (!faces[face].is_carved)
                add_kept(&work, old, old->fragments[next_old]);
    }

    TRY_MEMORY(*packed = patch_create(scratch->memory, &work.draft));
    return SCREE_OK;
}

scree_status patch_unpack(const patch *source, const patch_fragment *fragment, arena *scratch,
                          carved_fragment *unpacked)
{
    facet_corner *corners = ARENA_ARRAY(scratch, facet_corner, fragment->corner_count);
    exact_vertex *vertices = ARENA_ARRAY(scratch, exact_vertex, fragment->corner_count);

    TRY_MEMORY(corners);
    TRY_MEMORY(vertices);

    for (uint32_t i = 0; i < fragment->corner_count; i++) {
        const patch_corner *corner = &source->corners[fragment->first_corner + i];

        patch_get_vertex(source, corner->point, &vertices[i]);
        corners[i] = (facet_corner){&vertices[i], corner->side, corner->is_flipped};
    }

    *unpacked = (carved_fragment){.polygon = {corners, fragment->corner_count},
                                  .outcome = {.material = fragment->material,
                                              .front_volume = fragment->front_volume,
                                              .back_volume = fragment->back_volume,
                                              .is_drawn = true,
                                              .is_flipped = fragment->is_flipped}};
    return SCREE_OK;
}
