/* A brush as a level keeps it: a shape, what it does, and when. Immutable once shared; a change makes
   another. */

#ifndef BRUSH_SHAPE_BRUSH_H
#define BRUSH_SHAPE_BRUSH_H

#include "brush/shape/convex.h"
#include "world/settings.h"

/* What a level's volumes are, a bit for each. */
typedef struct volume_rules {
    uint32_t solid, hidden;
} volume_rules;

/* Where a transformed brush came from. */
typedef struct brush_placement {
    convex *original;
    double transform[12];
} brush_placement;

typedef struct brush {
    shared_count references;
    int32_t time;
    uint64_t id;
    uint32_t part; /* an edit may need several convex brushes, which share its id */

    convex *shape;              /* in the world */
    brush_placement *placement; /* NULL without a transform */

    /* What it does. */
    uint8_t table[SCREE_MAX_VOLUMES];
    uint32_t claims;   /* a bit for each volume that it makes. It is the maker wherever it leaves one */
    bool fills;        /* whatever it meets, the outcome is the same */
    bool paints;       /* it only gives its material to the solid */
    bool shows_matter; /* its faces have the material of the solid that they cut */
    uint8_t material;
    material_set *shield; /* solids that it leaves alone; NULL for none */

    /* As the user gave them. For an edit, `operation` is SCREE_ADD, SCREE_SUBTRACT, SCREE_XOR or SCREE_PAINT.
     */
    bool is_edit;
    uint8_t operation, volume, from_volume;
    bool lock_uvs;
    uint64_t user_data;
} brush;

typedef LIST_OF(const brush *) brush_list;

/* What is at a point, after some of the brushes around it have acted. */
typedef struct matter {
    const brush *maker; /* NULL for the void */
    uint8_t volume, material;
    bool is_painted;
} matter;

static inline scree_status check_volume(uint32_t volume, scree_error *error)
{
    if (volume < SCREE_MAX_VOLUMES)
        return SCREE_OK;

    return FAIL(error, SCREE_OUT_OF_RANGE, "volume %u is not below the limit of %d", volume,
                SCREE_MAX_VOLUMES);
}

static inline bool is_solid(volume_rules rules, uint32_t volume)
{
    return (rules.solid >> volume) & 1;
}

/* A surface is drawn between volumes of different rank, and faces the lower. */
static inline uint32_t rank_of(volume_rules rules, uint32_t volume)
{
    if (is_solid(rules, volume))
        return SCREE_MAX_VOLUMES;

    return (rules.hidden >> volume) & 1 ? 0 : volume;
}

static inline bool acts_later(const brush *a, const brush *b)
{
    if (a->time != b->time)
        return a->time > b->time;

    return a->id != b->id ? a->id > b->id : a->part > b->part;
}

static inline bool is_subtraction(const brush *actor)
{
    return actor->is_edit && actor->operation == SCREE_SUBTRACT;
}

static inline matter brush_act(const brush *actor, volume_rules rules, matter met)
{
    bool meets_solid = is_solid(rules, met.volume);

    if (meets_solid && actor->shield && material_set_has(actor->shield, met.material))
        return met;

    if (actor->paints)
        return meets_solid ? (matter){met.maker, met.volume, actor->material, true} : met;

    uint8_t volume = actor->table[met.volume];
    bool is_added = actor->is_edit && actor->operation == SCREE_ADD;

    if (actor->fills || is_added || volume != met.volume)
        return (matter){actor, volume, actor->material, false};

    if ((actor->claims >> volume) & 1)
        met.maker = actor;

    return met;
}

/* Checks a descriptor, and makes a brush without an id. `previous` is the brush that it changes, or NULL. */
scree_status brush_from_desc(heap *memory, const scree_brush_desc *desc, const brush *previous,
                             double uv_scale, arena *scratch, brush **result, scree_error *error);

/* The same with planes that are exact already, and a style for each. The descriptor's own are ignored. */
scree_status brush_from_planes(heap *memory, const scree_brush_desc *desc, const exact_plane *planes,
                               const scree_face_style *styles, uint32_t count, double uv_scale,
                               arena *scratch, brush **result, scree_error *error);

/* One part of an edit, without an id or a time. Takes a reference to the shape. Returns NULL on failure. */
brush *brush_from_edit(heap *memory, convex *shape, int32_t op, uint32_t material,
                       const material_set *indestructible, volume_rules rules);

/* With SCREE_BRUSH_SAME for the shape. Not for the brush of an edit. */
void brush_describe(const brush *source, scree_brush_desc *desc);

static inline brush *brush_retain(brush *shared)
{
    shared_add(&shared->references, 1);
    return shared;
}

/* Accepts NULL. */
void brush_release(brush *shared);

/* Puts the latest first. */
scree_status sort_latest_first(brush_list *brushes, arena *scratch);

#endif
