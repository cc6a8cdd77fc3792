/* Breaking a whole thing or a ship into pieces, which are smallest at the blow. */

#include "rules/matter/breaking.h"

#include "core/error.h"
#include "rules/terms/materials.h"

#include <scree/fracture.h>

/* How one kind of thing breaks, and into what. */
typedef struct breakage {
    thing_kind kind;
    faction owner;
    uint32_t piece_count, inside;
    double roughness;
} breakage;

static scree_status break_solid(scree_solid *solid, const breakage *how, const workshop *shop,
                                const blow *dealt, brood *young, scree_error *error)
{
    scree_solid_info info;

    TRY(scree_solid_get_info(solid, &info, error));

    /* From far outside, all cells would be much the same slab. */
    vec3 at = {greater(info.bounds.min.x, lesser(dealt->at.x, info.bounds.max.x)),
               greater(info.bounds.min.y, lesser(dealt->at.y, info.bounds.max.y)),
               greater(info.bounds.min.z, lesser(dealt->at.z, info.bounds.max.z))};
    scree_pattern_desc cells = {.kind = SCREE_PATTERN_CLUSTERED,
                                .count = how->piece_count,
                                .seed = dealt->seed,
                                .solid = solid,
                                .at = at};
    scree_fracture_desc cut = {.at = at,
                               .inside_material = how->inside,
                               .roughness = how->roughness,
                               .seed = dealt->seed,
                               .min_volume = info.volume * LEAST_PIECE_SHARE,
                               .hull_vertices = PIECE_HULL_POINTS};

    scree_pattern *pattern = scree_pattern_create(shop->context, &cells, error);
    scree_fracture *fracture = pattern ? scree_fracture_create(solid, pattern, &cut, error) : NULL;
    scree_fracture_result result = {0};
    scree_status status = status_of_handle(fracture, error);

    if (status == SCREE_OK)
        status = scree_fracture_get_result(fracture, &result, error);

    for (uint32_t i = 0; i < result.piece_count && status == SCREE_OK; i++)
        status = brood_add_piece(young, shop, how->kind, how->owner, result.pieces[i]);

    scree_fracture_destroy(fracture);
    scree_pattern_destroy(pattern);
    return status;
}

static breakage breakage_of(const lump *whole)
{
    if (whole->kind == THING_ASTEROID)
        return (breakage){THING_BOULDER, 0, ASTEROID_PIECES, MATERIAL_ROCK, ROCK_BREAK_ROUGHNESS};

    if (whole->kind == THING_BOULDER)
        return (breakage){THING_BOULDER, 0, DEBRIS_PIECES, MATERIAL_ROCK, ROCK_BREAK_ROUGHNESS};

    return (breakage){whole->kind, whole->owner, DEBRIS_PIECES, MATERIAL_SCORCH, 0};
}

scree_status shatter_substance(substance *body, const workshop *shop, const blow *dealt, brood *young,
                               scree_error *error)
{
    breakage how = breakage_of(&body->shown);
    scree_solid *solid = NULL;

    if (body->shown.piece)
        solid = scree_solid_from_piece(shop->context, body->shown.piece, error);
    else if (substance_open(body, shop, error) == SCREE_OK)
        solid = scree_solid_from_world(body->world, NULL, error);

    scree_status status = status_of_handle(solid, error);

    if (status == SCREE_OK)
        status = break_solid(solid, &how, shop, dealt, young, error);

    scree_solid_destroy(solid);
    substance_rest(body);
    return status;
}

scree_status wreck_ship(const workshop *shop, const blow *dealt, brood *young, scree_error *error)
{
    breakage how = {THING_WRECK, dealt->owner, WRECK_PIECES, MATERIAL_SCORCH, 0};

    return break_solid(shipyard_design(shop->yard, dealt->owner)->solid, &how, shop, dealt, young, error);
}
