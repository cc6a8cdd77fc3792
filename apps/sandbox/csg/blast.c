/* Three of the library's parts at once: the solid at the blast is fractured into shards, an edit carves the
   hole, and that edit detaches what has lost its hold. */

#include "sandbox/csg/blast.h"

#include "core/error.h"
#include "core/random.h"
#include "program/clock.h"

#define SHARD_BOX 0.55     /* of the radius: half the side of a cube that fits in the hole */
#define SHARD_SPEED 6.0    /* metres a second */
#define HOLDING_REACH 12.0 /* metres; whatever reaches further from the hole stays up */

enum {
    SHARD_COUNT = 28,
    HOLD_COUNT = 7,
    FIRST_HOLD = SCREE_MAX_ANCHORS - HOLD_COUNT,
};

/* Returns NULL if there is nothing to break. A blast is none the worse without shards. */
static scree_fracture *shatter(const open_level *level, const scree_level_hit *hit, double radius)
{
    scree_box inside = box_widened((scree_box){hit->point, hit->point}, SHARD_BOX * radius);
    scree_solid *solid = scree_solid_from_world(level->world, &inside, NULL);

    if (!solid)
        return NULL;

    scree_pattern_desc cells = {.count = SHARD_COUNT, .seed = hit->brush, .solid = solid, .at = hit->point};
    scree_fracture_desc cut = {.at = hit->point, .inside_material = hit->material};
    scree_pattern *pattern = scree_pattern_create(level->context, &cells, NULL);
    scree_fracture *shards = pattern ? scree_fracture_create(solid, pattern, &cut, NULL) : NULL;

    scree_pattern_destroy(pattern);
    scree_solid_destroy(solid);
    return shards;
}

/* Each flies away from a point behind the surface. */
static scree_status throw_shards(debris *loose, const scree_fracture *shards, const scree_level_hit *hit,
                                 double radius, double metre, scree_error *error)
{
    vec3 charge = minus(hit->point, scaled(hit->normal, radius));
    random_stream luck = {hit->brush};
    scree_fracture_result result;

    TRY(scree_fracture_get_result(shards, &result, error));

    for (uint32_t i = 0; i < result.piece_count; i++) {
        scree_piece_data shard;

        TRY(scree_piece_get_data(result.pieces[i], &shard, error));

        vec3 way = plus(unit(minus(shard.center, charge)), (vec3){0, 0.3, 0});
        vec3 spin = {random_between(&luck, -5, 5), random_between(&luck, -5, 5),
                     random_between(&luck, -5, 5)};
        matter_desc matter = {
            .frame = {.origin = shard.center,
                      .at.position = shard.center,
                      .velocity = scaled(way, SHARD_SPEED * metre * random_between(&luck, 0.4, 1.2)),
                      .spin = spin}};

        TRY(rubble_add_pieces(loose->pile, &result.pieces[i], 1, &matter, NULL, error));
    }

    return SCREE_OK;
}

/* A level from a file has no anchors. It is held by its underside, and by the six sides of a cube around the
   blast, which also keep the search for loose parts short. */
static scree_status set_holds(const open_level *level, vec3 center, double reach, scree_error *error)
{
    scree_box cube = box_widened((scree_box){center, center}, reach);
    scree_box holds[HOLD_COUNT] = {cube, cube, cube, cube, cube, cube, level->bounds};

    holds[0].max.x = cube.min.x;
    holds[1].min.x = cube.max.x;
    holds[2].max.y = cube.min.y;
    holds[3].min.y = cube.max.y;
    holds[4].max.z = cube.min.z;
    holds[5].min.z = cube.max.z;
    holds[6].max.y = level->bounds.min.y;

    for (uint32_t i = 0; i < HOLD_COUNT; i++)
        TRY(scree_world_set_anchor(level->world, FIRST_HOLD + i, &holds[i], error));

    return SCREE_OK;
}

static scree_status carve(const open_level *level, debris *loose, vec3 center, double radius,
                          scene_frame *frame, scree_error *error)
{
    scree_edit hole = {
        .op = SCREE_SUBTRACT, .shape = SCREE_SPHERE, .at = center, .radius = radius, .detach = true};

    TRY(set_holds(level, center, radius + HOLDING_REACH * level->metre, error));
    TRY(scree_world_edit(level->world, &hole, error) ? SCREE_OK : error->code);
    return debris_update_world(loose, frame, error);
}

scree_status blast_level(const open_level *level, debris *loose, const scree_level_hit *hit, double radius,
                         scene_frame *frame, scree_error *error)
{
    double start = milliseconds_now();
    scree_fracture *shards = shatter(level, hit, radius);

    frame->edit_milliseconds += milliseconds_now() - start;

    scree_status status = carve(level, loose, hit->point, radius, frame, error);

    if (status == SCREE_OK && shards)
        status = throw_shards(loose, shards, hit, radius, level->metre, error);

    if (status == SCREE_OK)
        status = debris_mark_blast(loose, hit->point, hit->normal, radius, error);

    for (uint32_t i = 0; i < HOLD_COUNT; i++)
        scree_world_set_anchor(level->world, FIRST_HOLD + i, NULL, NULL);

    scree_fracture_destroy(shards);
    return status;
}
