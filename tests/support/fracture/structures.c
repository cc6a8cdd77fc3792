/* Building structures, and following them as a game does. */

#include "support/fracture/structures.h"

#include "core/random.h"

#include <stdlib.h>

scree_structure *new_structure(scree_solid *solid, scree_structure_desc desc)
{
    scree_error error = {0};
    scree_structure *structure = scree_structure_create(solid, &desc, &error);

    scree_solid_destroy(solid);
    assert_no_error(&error);
    return structure;
}

scree_solid *new_wall_solid(uint32_t threads)
{
    scree_solid *solid = new_solid_on_threads(shape_box((vec3){0}, WALL_SIZE), threads);

    assert_ok(scree_solid_decompose(solid, NULL, NULL));
    return solid;
}

scree_structure_desc on_the_ground(scree_structure_desc desc)
{
    static const scree_box ground = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, 0, INFINITY}};

    desc.anchors = &ground;
    desc.anchor_count = 1;
    desc.gravity = EARTH_GRAVITY;
    return desc;
}

scree_structure *new_wall(scree_structure_desc desc)
{
    return new_structure(new_wall_solid(1), on_the_ground(desc));
}

scree_structure_state state_of(const scree_structure *structure)
{
    scree_structure_state now;

    assert_ok(scree_structure_get_state(structure, &now, NULL));
    return now;
}

/* Returns its volume. */
static double check_piece(const scree_piece *piece, double whole_volume)
{
    scree_piece_data data = data_of_piece(piece);
    mesh_survey survey = survey_piece(piece);
    double size = length_of(box_size(survey.bounds));

    assert_int_equal(survey.open_edges, 0);
    assert_int_equal(data.bond_count, 0);
    assert_that(data.volume > 0);
    assert_near(survey.volume, data.volume, 1e-9 * whole_volume);

    if (data.volume < 1e-6 * whole_volume)
        return data.volume;

    assert_same_place(plus(survey.data.origin, survey.center), data.center, 1e-6 * size);

    for (size_t i = 0; i < COUNT_OF(data.inertia); i++)
        assert_near(survey.inertia[i], data.inertia[i], 1e-6 * data.volume * size * size);

    return data.volume;
}

static void follow_parts(watched *subject)
{
    const scree_structure_state *now = &subject->now;
    uint64_t *ids = test_allocate(subject->id_count + now->added_count, sizeof *ids);
    uint32_t count = 0, removed = 0;

    for (uint32_t i = 0; i < subject->id_count; i++) {
        if (removed < now->removed_count && now->removed[removed] == subject->ids[i])
            removed++;
        else
            ids[count++] = subject->ids[i];
    }

    for (uint32_t i = 0; i < now->added_count; i++) {
        assert_that(now->added[i].id > subject->highest_id);
        ids[count++] = subject->highest_id = now->added[i].id;
        check_piece(now->added[i].piece, subject->first_volume);
    }

    free(subject->ids);
    subject->ids = ids;
    subject->id_count = count;
    assert_int_equal(removed, now->removed_count);
    assert_int_equal(count, now->part_count);

    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(ids[i], now->parts[i].id);
}

static void follow_changes(watched *subject)
{
    const scree_structure_state *now = &subject->now;
    double standing = 0;

    subject->now = state_of(subject->structure);
    follow_parts(subject);

    for (uint32_t i = 0; i < now->part_count; i++)
        standing += data_of_piece(now->parts[i].piece).volume;

    for (uint32_t i = 0; i < now->debris_count; i++) {
        double volume = check_piece(now->debris[i].piece, subject->first_volume);

        assert_near(now->debris[i].mass, volume * now->density, 1e-9 * now->debris[i].mass);
        subject->fallen_volume += volume;
    }

    subject->dropped_volume += now->dropped_volume;
    assert_near(now->volume, standing, 1e-9 * standing);
    assert_near(now->mass, standing * now->density, 1e-9 * now->mass);
    assert_near(standing + subject->fallen_volume + subject->dropped_volume, subject->first_volume,
                1e-5 * subject->first_volume);
}

watched watch(scree_structure *structure)
{
    watched subject = {.structure = structure, .first_volume = state_of(structure).volume};

    follow_changes(&subject);
    return subject;
}

void stop_watching(watched *subject)
{
    scree_structure_destroy(subject->structure);
    free(subject->ids);
}

void update_and_check(watched *subject)
{
    assert_ok(scree_structure_update(subject->structure, NULL));
    follow_changes(subject);
}

void hit_and_check(watched *subject, scree_impact impact)
{
    assert_ok(scree_structure_hit(subject->structure, &impact, NULL));
    update_and_check(subject);
    assert_int_equal(subject->now.impact_count, 1);
}

scree_impact shot_at_wall(uint32_t number)
{
    random_stream random = {scramble(number)};
    scree_impact shot = {.at = {.z = WALL_SIZE.z}};

    shot.at.x = random_between(&random, 0, WALL_SIZE.x);
    shot.at.y = random_between(&random, 0, WALL_SIZE.y);
    shot.impulse.z = -random_between(&random, 60, 900);
    return shot;
}

bool stands_at(const watched *subject, vec3 point)
{
    for (uint32_t i = 0; i < subject->now.part_count; i++) {
        scree_mesh_data mesh;

        assert_ok(scree_mesh_get_data(data_of_piece(subject->now.parts[i].piece).mesh, &mesh, NULL));

        if (mesh_winding(&mesh, minus(point, mesh.origin)) > 0.5)
            return true;
    }

    return false;
}

void *save_of_structure(const scree_structure *structure, size_t *size)
{
    *size = scree_structure_save(structure, NULL, 0, NULL);

    void *save = test_allocate(*size, 1);

    assert_int_equal(scree_structure_save(structure, save, *size, NULL), *size);
    return save;
}
