/* Making brushes: checking a descriptor, and placing its shape in the world. */

#include "brush/shape/brush.h"

#include "brush/shape/placement.h"
#include "brush/shape/source.h"
#include "core/sort.h"

static bool is_later(const brush *const *a, const brush *const *b)
{
    return acts_later(*a, *b);
}

typedef const brush *brush_pointer;
DEFINE_SORT(sort_brushes, brush_pointer, is_later)

scree_status sort_latest_first(brush_list *brushes, arena *scratch)
{
    return sort_brushes(brushes->items, brushes->count, scratch);
}

/* With `extra` bytes after it. */
static brush *allocate_brush(heap *memory, size_t extra)
{
    brush *made = heap_allocate_zeroed(memory, 1, sizeof(brush) + extra);

    if (made)
        shared_store(&made->references, 1);

    return made;
}

void brush_release(brush *shared)
{
    if (!shared || !shared_drop(&shared->references))
        return;

    if (shared->placement)
        convex_release(shared->placement->original);

    convex_release(shared->shape);
    heap_free(shared);
}

static scree_status check_operation(const scree_brush_desc *desc, scree_error *error)
{
    if (desc->action < SCREE_BRUSH_FILL || desc->action > SCREE_BRUSH_TABLE)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%d is not an operation of a brush", desc->action);

    TRY(check_volume(desc->volume, error));
    TRY(check_volume(desc->from_volume, error));

    for (int i = 0; desc->action == SCREE_BRUSH_TABLE && i < SCREE_MAX_VOLUMES; i++)
        TRY(check_volume(desc->table[i], error));

    return check_material(desc->material, error);
}

static void set_operation(brush *made, const scree_brush_desc *desc)
{
    made->operation = (uint8_t)desc->action;
    made->volume = (uint8_t)desc->volume;
    made->from_volume = (uint8_t)desc->from_volume;
    made->fills = true;

    if (desc->action == SCREE_BRUSH_FILL) {
        memset(made->table, made->volume, sizeof(made->table));
        made->claims = 1U << made->volume;
        return;
    }

    for (uint8_t volume = 0; volume < SCREE_MAX_VOLUMES; volume++) {
        uint8_t converted = volume == made->from_volume ? made->volume : volume;

        made->table[volume] = desc->action == SCREE_BRUSH_TABLE ? desc->table[volume] : converted;
        made->claims |= made->table[volume] != volume ? 1U << made->table[volume] : 0;
        made->fills &= made->table[volume] == made->table[0];
    }
}

/* Takes over the reference to `original`, even on failure. */
static scree_status assemble(heap *memory, const scree_brush_desc *desc, convex *original, double uv_scale,
                             arena *scratch, brush **result, scree_error *error)
{
    bool is_placed = !is_identity(desc->transform);
    brush *made = allocate_brush(memory, is_placed ? sizeof(brush_placement) : 0);

    if (!made) {
        convex_release(original);
        return SCREE_OUT_OF_MEMORY;
    }

    made->time = desc->time;
    made->material = (uint8_t)desc->material;
    made->lock_uvs = desc->lock_uvs;
    made->user_data = desc->user_data;
    set_operation(made, desc);

    if (is_placed) {
        made->placement = (brush_placement *)(made + 1);
        made->placement->original = original;
        complete_transform(desc->transform, made->placement->transform);
    } else {
        made->shape = original;
    }

    scree_status status = is_placed ? place_shape(memory, original, made->placement->transform,
                                                  desc->lock_uvs, uv_scale, scratch, &made->shape, error)
                                    : SCREE_OK;

    if (status == SCREE_OK)
        *result = made;
    else
        brush_release(made);

    return status;
}

scree_status brush_from_planes(heap *memory, const scree_brush_desc *desc, const exact_plane *planes,
                               const scree_face_style *styles, uint32_t count, double uv_scale,
                               arena *scratch, brush **result, scree_error *error)
{
    convex *original;

    TRY(check_operation(desc, error));
    TRY(check_transform(desc->transform, error));
    TRY(check_styles(styles, count, error));
    TRY(convex_create(memory, planes, styles, count, scratch, &original, error));

    return assemble(memory, desc, original, uv_scale, scratch, result, error);
}

/* Whether its faces have only what the brush's own material gave them. */
static bool is_unstyled(const convex *shape, uint32_t material)
{
    for (uint32_t i = 0; i < shape->face_count; i++)
        if (shape->styles[i].material != material || has_mapping(&shape->styles[i]))
            return false;

    return true;
}

scree_status brush_from_desc(heap *memory, const scree_brush_desc *desc, const brush *previous,
                             double uv_scale, arena *scratch, brush **result, scree_error *error)
{
    exact_plane_list planes = {0};
    scree_face_style *styles;

    if (desc->shape != SCREE_BRUSH_SAME) {
        TRY(described_planes(desc, scratch, &planes, error));
    } else if (previous) {
        convex *original = previous->placement ? previous->placement->original : previous->shape;
        bool follows_material =
            desc->material != previous->material && is_unstyled(original, previous->material);

        if (desc->style_count == 0 && !follows_material) {
            TRY(check_operation(desc, error));
            TRY(check_transform(desc->transform, error));
            return assemble(memory, desc, convex_retain(original), uv_scale, scratch, result, error);
        }

        planes = (exact_plane_list){original->planes, original->face_count, original->face_count};
    } else {
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a new brush has no shape to keep");
    }

    TRY(described_styles(desc, planes.count, scratch, &styles, error));
    return brush_from_planes(memory, desc, planes.items, styles, planes.count, uv_scale, scratch, result,
                             error);
}

brush *brush_from_edit(heap *memory, convex *shape, int32_t op, uint32_t material,
                       const material_set *indestructible, volume_rules rules)
{
    bool has_shield = indestructible && !material_set_is_empty(indestructible);
    brush *made = allocate_brush(memory, has_shield ? sizeof(material_set) : 0);

    if (!made)
        return NULL;

    bool adds = op == SCREE_ADD || op == SCREE_XOR, clears = op == SCREE_SUBTRACT || op == SCREE_XOR;
    uint8_t added = (uint8_t)lowest_bit(rules.solid);

    for (uint8_t volume = 0; volume < SCREE_MAX_VOLUMES; volume++) {
        uint8_t otherwise = adds ? added : volume;
        made->table[volume] = clears && is_solid(rules, volume) ? SCREE_VOLUME_AIR : otherwise;
    }

    made->shape = convex_retain(shape);
    made->claims = (adds ? 1U << added : 0) | (clears ? 1U << SCREE_VOLUME_AIR : 0);
    made->fills = op == SCREE_ADD && !has_shield;
    made->paints = op == SCREE_PAINT;
    made->shows_matter = made->is_edit = true;
    made->material = (uint8_t)material;
    made->operation = (uint8_t)op;

    if (has_shield) {
        made->shield = (material_set *)(made + 1);
        *made->shield = *indestructible;
    }

    return made;
}

void brush_describe(const brush *source, scree_brush_desc *desc)
{
    *desc = (scree_brush_desc){.shape = SCREE_BRUSH_SAME,
                               .action = source->operation,
                               .volume = source->volume,
                               .from_volume = source->from_volume,
                               .time = source->time,
                               .material = source->material,
                               .lock_uvs = source->lock_uvs,
                               .user_data = source->user_data};

    memcpy(desc->table, source->table, sizeof(desc->table));
    complete_transform(source->placement ? source->placement->transform : (double[12]){0}, desc->transform);
}
