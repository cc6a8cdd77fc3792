#include "physics/support/yard.h"

yard open_yard(yard_desc desc)
{
    scree_error error = {0};
    yard site = {0};

    desc.context.threads += desc.context.threads == 0;
    site.scene = open_rig_with(desc.context, desc.is_weightless ? IN_SPACE : ON_EARTH);
    site.pile = rubble_create(site.scene.context, site.scene.sim, &desc.rubble, &error);
    assert_no_error(&error);

    if (desc.has_floor)
        put_ground(&site.scene, (vec3){0});

    return site;
}

void close_yard(yard *site)
{
    world_collider_destroy(site->collider);
    rubble_destroy(site->pile);
    scree_world_destroy(site->world);
    close_rig(&site->scene);
}

void add_yard_world(yard *site, scree_world *world, world_collider_desc desc)
{
    scree_error error = {0};

    site->world = world;
    site->frame = desc.frame;
    site->collider = world_collider_create(site->scene.context, site->scene.sim, world, &desc, &error);
    assert_no_error(&error);
}

void step_yard(yard *site)
{
    scree_error error = {0};

    if (site->world) {
        world_collider_update(site->collider, &error);

        for (scree_edit_result result; scree_world_next_result(site->world, &result);)
            rubble_add_pieces(site->pile, result.pieces, result.piece_count,
                              &(matter_desc){.frame = site->frame}, NULL, &error);
    }

    simulation_step(site->scene.sim, &error);
    rubble_update(site->pile, &error);
    assert_no_error(&error);
}

void run_yard(yard *site, double seconds)
{
    uint32_t steps = (uint32_t)(seconds / simulation_get_info(site->scene.sim).step + 0.5);

    while (steps-- > 0)
        step_yard(site);
}

body_id add_yard_ball(yard *site, double radius, body_desc desc)
{
    desc.shape = sphere_shape(&site->scene, radius);
    return put_body(&site->scene, desc);
}

body_id add_yard_box(yard *site, vec3 half_size, body_desc desc)
{
    desc.shape = cuboid_shape(&site->scene, half_size);
    return put_body(&site->scene, desc);
}

body_desc flying_at(vec3 position, vec3 velocity)
{
    return (body_desc){.state = {.at.position = position, .velocity = velocity}};
}

scree_solid *decomposed_solid(const yard *site, test_shape model)
{
    scree_solid *solid = solid_of_shape(site->scene.context, model);

    assert_ok(scree_solid_decompose(solid, NULL, NULL));
    return solid;
}

scree_structure *new_yard_structure(const yard *site, test_shape model, scree_structure_desc desc)
{
    return new_structure(decomposed_solid(site, model), desc);
}

body_id add_yard_structure(yard *site, test_shape model, scree_structure_desc desc, const matter_desc *matter)
{
    scree_error error = {0};
    body_id id = rubble_add_structure(site->pile, new_yard_structure(site, model, desc), matter, &error);

    assert_no_error(&error);
    return id;
}

uint32_t add_yard_shards(yard *site, scree_solid *solid, scree_pattern_desc cells, const matter_desc *matter)
{
    scree_error error = {0};

    cells.solid = taxicab_norm(box_size(cells.bounds)) > 0 ? NULL : solid;
    scree_fracture *fracture = new_fracture(solid, cells, NULL);
    scree_fracture_result shards = result_of(fracture);

    rubble_add_pieces(site->pile, shards.pieces, shards.piece_count, matter, NULL, &error);
    scree_fracture_destroy(fracture);
    scree_solid_destroy(solid);
    assert_no_error(&error);
    return shards.piece_count;
}

totals totals_of_yard(const yard *site)
{
    totals sum = totals_of(&site->scene);

    sum.angular_momentum = plus(sum.angular_momentum, cross(sum.center, sum.momentum));
    return sum;
}

double lowest_in_yard(const yard *site)
{
    double lowest = INFINITY;

    for (body_id id = 0; (id = simulation_next_body(site->scene.sim, id)) != 0;) {
        body_info info = body_of(&site->scene, id);

        if (info.kind == BODY_DYNAMIC)
            lowest = lesser(lowest, info.center.y);
    }

    return lowest;
}

vec3 listed_center(const rubble_piece *listed)
{
    vec3 from_origin = minus(data_of_piece(listed->piece).center, mesh_data_of(listed->mesh).origin);
    return placed_point(&listed->at, narrow(from_origin));
}
