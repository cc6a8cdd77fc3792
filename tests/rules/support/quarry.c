/* Matter to deal blows to. */

#include "rules/support/quarry.h"

#include <stdlib.h>

const shipyard *quarry_shipyard(void)
{
    static shipyard *yard;

    if (!yard) {
        scree_context *context =
            scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);

        yard = shipyard_create(context, NULL);
        scree_context_destroy(context);
    }

    assert_that(yard);
    return yard;
}

quarry *quarry_open(uint32_t threads)
{
    quarry *pit = test_allocate(1, sizeof *pit);
    scree_context_desc desc = test_allocator_desc(&pit->allocator, threads);

    pit->context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    pit->stuff = matter_create(pit->context, quarry_shipyard(), NULL);
    assert_that(pit->stuff);
    return pit;
}

void quarry_close(quarry *pit)
{
    matter_destroy(pit->stuff);
    scree_context_destroy(pit->context);
    assert_nothing_leaked(&pit->allocator);
    free(pit);
}

blow_outcome quarry_deal(quarry *pit, blow dealt)
{
    scree_error error = {0};
    blow_outcome outcome;

    matter_take(pit->stuff, &dealt, &outcome, &error);
    assert_no_error(&error);
    return outcome;
}

thing_id quarry_grow(quarry *pit, uint64_t seed, double radius)
{
    return quarry_deal(pit, (blow){.kind = BLOW_GROW, .seed = seed, .radius = radius}).first_new;
}

thing_id quarry_build(quarry *pit)
{
    return quarry_deal(pit, (blow){.kind = BLOW_BUILD}).first_new;
}

blow_outcome quarry_carve(quarry *pit, thing_id target, vec3 at, vec3 to, double radius)
{
    return quarry_deal(pit,
                       (blow){.kind = BLOW_CARVE, .target = target, .at = at, .to = to, .radius = radius});
}

blow neck_cut(thing_id target, double radius)
{
    return (blow){.kind = BLOW_CARVE,
                  .target = target,
                  .at = {0, -radius, 0},
                  .to = {0, radius, 0},
                  .radius = 0.36 * radius};
}

const lump *quarry_lump(const quarry *pit, thing_id id)
{
    const lump *found = matter_find(pit->stuff, id);

    assert_that(found);
    return found;
}

vec3 quarry_any_point(const quarry *pit, thing_id id, random_stream *random)
{
    scree_mesh_data mesh;

    assert_ok(scree_mesh_get_data(quarry_lump(pit, id)->mesh, &mesh, NULL));
    return plus(mesh.origin, widen(((const vec3f *)mesh.positions)[random_below(random, mesh.vertex_count)]));
}

void quarry_stock(quarry *pit)
{
    random_stream random = {1};
    thing_id station = quarry_build(pit);

    quarry_deal(pit, neck_cut(quarry_grow(pit, ROCK_DUMBBELL, 20), 20));
    quarry_grow(pit, ROCK_ARCH, 15);
    quarry_deal(pit, (blow){.kind = BLOW_SHATTER, .target = quarry_grow(pit, ROCK_LONG, 12)});
    quarry_deal(pit, (blow){.kind = BLOW_WRECK, .owner = FACTION_REAVER});

    for (bool has_scrap = false; !has_scrap;) {
        vec3 at = quarry_any_point(pit, station, &random);

        has_scrap = quarry_carve(pit, station, at, at, 3).new_count > 0;
    }
}

void quarry_batter(quarry *pit, uint64_t seed, int count)
{
    random_stream random = {seed};

    for (int i = 0; i < count; i++) {
        uint32_t lump_count = 0;

        while (matter_at(pit->stuff, lump_count))
            lump_count++;

        /* The oldest are those that can be carved. */
        const lump *victim = matter_at(pit->stuff, random_below(&random, i % 4 == 0 ? lump_count : 4));
        bool shatters = victim->piece || (victim->kind == THING_ASTEROID && i == count - 1);
        vec3 at = quarry_any_point(pit, victim->id, &random);

        quarry_deal(pit, (blow){.kind = shatters ? BLOW_SHATTER : BLOW_CARVE,
                                .target = victim->id,
                                .at = at,
                                .to = scaled(at, 0.9),
                                .radius = 2.5,
                                .seed = (uint64_t)i});
    }
}

saved_matter quarry_save(const quarry *pit, thing_id id)
{
    saved_matter saved = {.size = matter_save(pit->stuff, id, NULL, 0, NULL)};

    assert_that(saved.size > 0);
    saved.bytes = test_allocate(saved.size, 1);
    assert_int_equal(matter_save(pit->stuff, id, saved.bytes, saved.size, NULL), saved.size);
    return saved;
}

scree_mesh_inspection assert_lump_is_sound(const quarry *pit, thing_id id)
{
    const lump *found = quarry_lump(pit, id);
    scree_mesh_inspection check;

    assert_ok(scree_mesh_inspect(pit->context, found->mesh, &check, NULL));
    assert_that(check.is_closed && check.volume > 0);
    assert_near(found->volume, check.volume, 1e-5 * check.volume);
    assert_int_equal(found->piece == NULL, found->kind == THING_ASTEROID || found->kind == THING_STATION);

    if (found->piece) {
        scree_piece_data piece;

        assert_ok(scree_piece_get_data(found->piece, &piece, NULL));
        assert_non_null(piece.collider);
    }

    return check;
}

double volume_of_new_things(const quarry *pit, blow_outcome outcome)
{
    double volume = 0;

    for (uint32_t i = 0; i < outcome.new_count; i++)
        volume += assert_lump_is_sound(pit, outcome.first_new + i).volume;

    return volume;
}
