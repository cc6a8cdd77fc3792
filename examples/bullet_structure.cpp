/* A structure in Bullet: its parts are static bodies, a ball's contacts become impacts, and what breaks off
   becomes dynamic. The ball knocks out the foot of a pillar, and the rest comes down. */

#include "bullet_scene.h"

#include <cstdio>
#include <map>

static scree_error error;
static std::map<uint64_t, btRigidBody *> parts;

/* Each contact of the ball with a part is an impact. The pillar never moves, so its space is the world's. */
static void report_impacts(bullet_scene &scene, const btRigidBody *ball, scree_structure *pillar)
{
    for (int i = 0; i < scene.dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold *pair = scene.dispatcher.getManifoldByIndexInternal(i);
        bool is_first = pair->getBody0() == ball, is_second = pair->getBody1() == ball;
        const btCollisionObject *other = is_first ? pair->getBody1() : pair->getBody0();

        if (!(is_first || is_second) || other->getUserPointer() != pillar)
            continue;

        for (int k = 0; k < pair->getNumContacts(); k++) {
            const btManifoldPoint &contact = pair->getContactPoint(k);
            btVector3 at = is_first ? contact.getPositionWorldOnB() : contact.getPositionWorldOnA();
            btVector3 push = contact.m_normalWorldOnB * contact.getAppliedImpulse() * (is_first ? -1 : 1);
            scree_impact impact = {};

            impact.at = {at.x(), at.y(), at.z()};
            impact.impulse = {push.x(), push.y(), push.z()};
            scree_structure_hit(pillar, &impact, &error);
        }
    }
}

/* Tells Bullet what the last update did, and returns the mass that stands. */
static double follow(bullet_scene &scene, scree_structure *pillar)
{
    scree_structure_state state = {};

    scree_structure_get_state(pillar, &state, &error);

    for (uint32_t i = 0; i < state.removed_count; i++)
        scene.world.removeRigidBody(parts.extract(state.removed[i]).mapped());

    for (uint32_t i = 0; i < state.added_count; i++) {
        btRigidBody *part = scene.add_piece(state.added[i].piece, 0, &error);

        part->setUserPointer(pillar);
        parts[state.added[i].id] = part;
    }

    for (uint32_t i = 0; i < state.debris_count; i++)
        scene.add_piece(state.debris[i].piece, state.density, &error)
            ->applyCentralImpulse(to_bullet(state.debris[i].impulse));

    return state.mass;
}

int main()
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, nullptr, &error);
    scree_solid *block = create_block(context, {-0.25, 0, -0.25}, {0.25, 4, 0.25}, &error);
    scree_box ground = {{-1, -1, -1}, {1, 0, 1}};
    scree_structure_desc concrete = {};

    concrete.anchors = &ground;
    concrete.anchor_count = 1;
    concrete.gravity = {0, -9.81, 0};
    concrete.part_count = 16;
    concrete.min_volume = 1e-3; /* spares Bullet the crumbs */

    scree_structure *pillar = scree_structure_create(block, &concrete, &error);
    btSphereShape sphere(btScalar(0.2));
    bullet_scene scene;
    btRigidBody *ball =
        scene.add_body(&sphere, btTransform(btQuaternion::getIdentity(), {0, 1, 2}), 250, {4, 4, 4});
    double standing = follow(scene, pillar);

    std::printf("%.0f kg stand\n", standing);
    ball->setLinearVelocity({0, 0, -12});

    for (int frame = 0; frame < 600 && error.code == SCREE_OK; frame++) {
        scene.world.stepSimulation(btScalar(1.0 / 120), 0);
        report_impacts(scene, ball, pillar);

        if (scree_structure_update(pillar, &error) == SCREE_OK)
            standing = follow(scene, pillar);
    }

    const btRigidBody *largest = ball;

    for (const btRigidBody &body : scene.bodies)
        largest = body.getMass() > largest->getMass() ? &body : largest;

    if (error.code == SCREE_OK)
        std::printf("%.0f kg stand, and a piece of %.0f kg lies at y = %.2f\n", standing, largest->getMass(),
                    largest->getCenterOfMassPosition().y());
    else
        std::puts(error.message);

    scree_structure_destroy(pillar);
    scree_solid_destroy(block);
    scree_context_destroy(context);
    return error.code;
}
