/* Shapes, bodies and sums for the tests of the simulation. */

#include "physics/support/scenes.h"

#include "support/fracture/shapes.h"

enum {
    SHARD_POINTS = 20
};

rig open_rig_with(scree_context_desc context_desc, simulation_desc desc)
{
    scree_error error = {0};
    rig scene = {.context = scree_context_create(SCREE_API_VERSION, &context_desc, &error)};

    scene.sim = simulation_create(scene.context, &desc, &error);
    assert_no_error(&error);
    return scene;
}

rig open_rig(simulation_desc desc)
{
    return open_rig_with((scree_context_desc){.threads = 1}, desc);
}

void close_rig(rig *scene)
{
    simulation_destroy(scene->sim);
    scree_context_destroy(scene->context);
}

vec3 random_offset(random_stream *stream, double most_on_each_axis)
{
    double x = random_between(stream, -1, 1), y = random_between(stream, -1, 1);
    return scaled((vec3){x, y, random_between(stream, -1, 1)}, most_on_each_axis);
}

quaternion random_attitude(random_stream *stream)
{
    return rotation_about(narrow(random_offset(stream, 3)));
}

static shape *checked(shape *made)
{
    assert_that(made != NULL);
    return made;
}

shape *sphere_shape(const rig *scene, double radius)
{
    return checked(shape_create_sphere(scene->context, radius, NULL));
}

shape *cuboid_shape(const rig *scene, vec3 half_size)
{
    return checked(shape_create_box(scene->context, half_size, NULL));
}

shape *cuboid_mesh_shape(const rig *scene, vec3 half_size)
{
    scree_mesh *mesh = mesh_of_shape(scene->context, shape_divided_box(scaled(half_size, -1), half_size, 2));
    shape *made = checked(shape_create_mesh(scene->context, mesh, NULL));

    scree_mesh_release(mesh);
    return made;
}

shape *shard_shape(const rig *scene, vec3 half_size, random_stream *stream)
{
    vec3f points[SHARD_POINTS];

    for (int i = 0; i < SHARD_POINTS; i++) {
        vec3 p = random_offset(stream, 1);
        points[i] = narrow((vec3){p.x * half_size.x, p.y * half_size.y, p.z * half_size.z});
    }

    return checked(shape_create_hull(scene->context, points, SHARD_POINTS, NULL));
}

/* A hammer, whose centre of mass is not its origin. */
static shape *hammer_shape(const rig *scene, double head_size)
{
    shape_part parts[] = {
        {cuboid_shape(scene, (vec3){0.4, 0.1, 0.1}), IDENTITY_POSE},
        {cuboid_shape(scene, (vec3){0.15, 0.15, head_size}),
         {{0.55F, 0, 0}, rotation_about((vec3f){1, 0, 0})}},
        {sphere_shape(scene, 0.15), {{-0.55F, 0, 0}, NO_ROTATION}},
    };
    shape *made = checked(shape_create_compound(scene->context, parts, COUNT_OF(parts), NULL));

    for (size_t i = 0; i < COUNT_OF(parts); i++)
        shape_release(parts[i].shape);

    return made;
}

shape *random_specimen(const rig *scene, specimen kind, random_stream *stream)
{
    vec3 half_size = plus((vec3){0.4, 0.4, 0.4}, random_offset(stream, 0.1));

    switch (kind) {
    case SPECIMEN_SPHERE:
        return sphere_shape(scene, half_size.x);
    case SPECIMEN_CAPSULE:
        return checked(shape_create_capsule(scene->context, half_size.x, half_size.y - 0.1, NULL));
    case SPECIMEN_BOX:
        return cuboid_shape(scene, half_size);
    case SPECIMEN_HULL:
        return shard_shape(scene, (vec3){0.5, 0.5, 0.5}, stream);
    case SPECIMEN_COMPOUND:
        return hammer_shape(scene, half_size.x);
    default:
        return cuboid_mesh_shape(scene, half_size);
    }
}

body_id put_body(const rig *scene, body_desc desc)
{
    scree_error error = {0};

    if (desc.mass == 0 && desc.density == 0)
        desc.density = 1000;

    body_id id = body_create(scene->sim, &desc, &error);

    shape_release(desc.shape);
    assert_no_error(&error);
    return id;
}

body_id put_ball(const rig *scene, vec3 at, vec3 velocity)
{
    body_state state = {.at.position = at, .velocity = velocity};
    return put_body(scene, (body_desc){.shape = sphere_shape(scene, 0.5), .state = state, .mass = 1});
}

body_id put_crate(const rig *scene, vec3 at)
{
    shape *cube = cuboid_shape(scene, (vec3){0.5, 0.5, 0.5});
    return put_body(scene, (body_desc){.shape = cube, .state.at.position = at, .mass = 1});
}

body_id put_ground(const rig *scene, vec3 top)
{
    return put_body(scene, (body_desc){.kind = BODY_STATIC,
                                       .shape = cuboid_shape(scene, (vec3){100, 1, 100}),
                                       .state.at.position = minus(top, (vec3){0, 1, 0})});
}

void put_heap(const rig *scene, vec3 foot, uint32_t count, uint32_t width, specimen kind_count, uint64_t seed)
{
    random_stream stream = {seed};

    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % width, row = i / width % width, layer = i / (width * width);
        vec3 place = plus(foot, (vec3){1.6 * column, 1 + 1.9 * layer, 1.2 * row});
        body_desc desc = {.shape = random_specimen(scene, (specimen)(i % kind_count), &stream)};

        desc.state.at.position = plus(place, random_offset(&stream, 0.05));
        put_body(scene, desc);
    }
}

joint_id put_tether(const rig *scene, tether_desc desc)
{
    scree_error error = {0};
    joint_id id = tether_create(scene->sim, &desc, &error);

    assert_no_error(&error);
    return id;
}

void run_steps(const rig *scene, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        assert_ok(simulation_step(scene->sim, NULL));
}

void run_seconds(const rig *scene, double seconds)
{
    run_steps(scene, (uint32_t)round(seconds / simulation_get_info(scene->sim).step));
}

body_info body_of(const rig *scene, body_id id)
{
    body_info info;

    assert_that(body_get_info(scene->sim, id, &info));
    return info;
}

joint_info joint_of(const rig *scene, joint_id id)
{
    joint_info info;

    assert_that(joint_get_info(scene->sim, id, &info));
    return info;
}

static contact_event turned_round(const contact_event *event)
{
    contact_event turned = *event;

    turned.a = event->b;
    turned.b = event->a;
    turned.on_a = event->on_b;
    turned.on_b = event->on_a;
    turned.arm_a = event->arm_b;
    turned.arm_b = event->arm_a;
    turned.normal = scaled(event->normal, -1);
    return turned;
}

bool find_contact(const rig *scene, body_id a, body_id b, contact_event *event)
{
    contact_event found;

    for (uint32_t cursor = 0; simulation_next_contact(scene->sim, &cursor, &found);) {
        if (found.a == b && found.b == a)
            found = turned_round(&found);

        if (found.a == a && found.b == b) {
            if (event)
                *event = found;

            return true;
        }
    }

    return false;
}

uint32_t count_contacts(const rig *scene)
{
    contact_event event;
    uint32_t count = 0;

    for (uint32_t cursor = 0; simulation_next_contact(scene->sim, &cursor, &event);)
        count++;

    return count;
}

totals totals_of(const rig *scene)
{
    totals sum = {0};
    uint32_t count = 0;

    for (body_id id = 0; (id = simulation_next_body(scene->sim, id));) {
        body_info info = body_of(scene, id);
        vec3 momentum = scaled(info.state.velocity, info.mass);

        if (info.kind != BODY_DYNAMIC)
            continue;

        count++;
        sum.mass += info.mass;
        sum.kinetic_energy += info.kinetic_energy;
        sum.mean_speed += length_of(info.state.velocity);
        sum.center = plus(sum.center, scaled(info.center, info.mass));
        sum.momentum = plus(sum.momentum, momentum);
        sum.angular_momentum =
            plus(sum.angular_momentum, plus(info.angular_momentum, cross(info.center, momentum)));
    }

    assert_that(count > 0);
    sum.mean_speed /= count;
    sum.center = scaled(sum.center, 1 / sum.mass);
    sum.angular_momentum = minus(sum.angular_momentum, cross(sum.center, sum.momentum));
    return sum;
}
