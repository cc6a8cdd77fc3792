/* Breaking a whole thing or a ship into pieces, which are smallest at the blow. */

#include "rules/matter/breaking.h"

#include "core/error.h"
#include "core/random.h"
#include "rules/terms/materials.h"

#include <scree/fracture.h>

enum {
    SITE_TRIALS = 3
};

_Static_assert(ASTEROID_PIECES <= MOST_NEW_THINGS && DEBRIS_PIECES <= MOST_NEW_THINGS &&
                   WRECK_PIECES <= MOST_NEW_THINGS,
               "a blow can make this many pieces");

/* How one kind of thing breaks, and into what. */
typedef struct breakage {
    thing_kind kind;
    faction owner;
    uint32_t piece_count, inside;
    double roughness;
} breakage;

static vec3 any_vertex(const scree_mesh_data *mesh, random_stream *random)
{
    return plus(mesh->origin,
                widen(((const vec3f *)mesh->positions)[random_below(random, mesh->vertex_count)]));
}

static double distance_to_sites(const vec3 *sites, uint32_t count, vec3 point)
{
    double nearest = INFINITY;

    for (uint32_t i = 0; i < count; i++)
        nearest = lesser(nearest, length_of(minus(sites[i], point)));

    return nearest;
}

/* Each is the best of a few points under the surface (Mitchell 1991): the furthest from the other sites, for
   its distance from the blow. That is far quicker than sampling the inside. Returns their count. */
static uint32_t scatter_sites(const scree_mesh *whole, const blow *dealt, uint32_t wanted, vec3 *sites)
{
    random_stream random = {dealt->seed};
    scree_mesh_data mesh;
    uint32_t count = 0;

    scree_mesh_get_data(whole, &mesh, NULL);

    for (uint32_t i = 0; i < wanted; i++) {
        double best_score = 0;

        for (int trial = 0; trial < SITE_TRIALS; trial++) {
            vec3 from = any_vertex(&mesh, &random), toward = any_vertex(&mesh, &random);
            vec3 point = mix(from, toward, random_between(&random, 0.05, 0.35));
            double score = distance_to_sites(sites, count, point) /
                           (length_of(minus(point, dealt->at)) + length_of(minus(toward, from)) / 2);

            if (score > best_score) {
                best_score = score;
                sites[count] = point;
            }
        }

        count += best_score > 0;
    }

    return count;
}

static scree_status break_solid(scree_solid *solid, const scree_mesh *whole, const breakage *how,
                                const workshop *shop, const blow *dealt, brood *young, scree_error *error)
{
    scree_solid_info info;
    vec3 sites[MOST_NEW_THINGS];

    TRY(scree_solid_get_info(solid, &info, error));

    scree_pattern_desc cells = {.kind = SCREE_PATTERN_SITES,
                                .sites = sites,
                                .site_count = scatter_sites(whole, dealt, how->piece_count, sites)};
    scree_fracture_desc cut = {.inside_material = how->inside,
                               .roughness = how->roughness,
                               .seed = dealt->seed,
                               .min_volume = info.volume * LEAST_PIECE_SHARE,
                               .hull_vertices = PIECE_HULL_POINTS,
                               .one_hull_each = true};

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

scree_status shatter_substance(const substance *body, const workshop *shop, const blow *dealt, brood *young,
                               scree_error *error)
{
    breakage how = breakage_of(&body->shown);

    /* An asteroid's mesh is quicker than its terrain, whose solid would come with hulls that no piece needs.
     */
    scree_solid *solid = body->shown.piece
                             ? scree_solid_from_piece(shop->context, body->shown.piece, error)
                             : scree_solid_create(shop->context, body->shown.mesh,
                                                  &(scree_solid_desc){.has_no_overlaps = true}, error);
    scree_status status = status_of_handle(solid, error);

    if (status == SCREE_OK)
        status = break_solid(solid, body->shown.mesh, &how, shop, dealt, young, error);

    scree_solid_destroy(solid);
    return status;
}

scree_status wreck_ship(const workshop *shop, const blow *dealt, brood *young, scree_error *error)
{
    breakage how = {THING_WRECK, dealt->owner, WRECK_PIECES, MATERIAL_SCORCH, 0};
    const ship_design *design = shipyard_design(shop->yard, dealt->owner);

    return break_solid(design->solid, design->mesh, &how, shop, dealt, young, error);
}
