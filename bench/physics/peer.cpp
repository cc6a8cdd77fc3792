/* The pile in Bullet. */

#include "physics/peer.h"

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

/* Members end in reverse order, so the world goes before its bodies, and they before their shapes. */
struct bullet_pile {
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies; /* the ground is last */
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
    btScalar step = 0;
};

static btVector3 to_bullet(scree_vec3 v)
{
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

static scree_vec3 from_bullet(const btVector3 &v)
{
    return {v.x(), v.y(), v.z()};
}

static std::unique_ptr<btCollisionShape> make_hull(const pile_hull &hull)
{
    auto shape = std::make_unique<btConvexHullShape>(hull.points[0], HULL_POINTS, int(sizeof hull.points[0]));

    shape->optimizeConvexHull();
    return shape;
}

static btRigidBody &add_body(bullet_pile &pile, std::unique_ptr<btCollisionShape> shape, double mass,
                             scree_vec3 at, double friction)
{
    btRigidBody::btRigidBodyConstructionInfo info(btScalar(mass), nullptr, shape.get());

    if (mass > 0)
        shape->calculateLocalInertia(info.m_mass, info.m_localInertia);

    info.m_startWorldTransform.setOrigin(to_bullet(at));
    info.m_friction = btSqrt(btScalar(friction)); /* a contact multiplies those of its bodies */

    pile.shapes.push_back(std::move(shape));
    pile.bodies.push_back(std::make_unique<btRigidBody>(info));
    pile.world.addRigidBody(pile.bodies.back().get());
    return *pile.bodies.back();
}

bullet_pile *bullet_create(const pile_plan *plan)
{
    auto *pile = new bullet_pile;

    pile->step = btScalar(plan->step);
    pile->world.setGravity(to_bullet(plan->gravity));

    for (const pile_hull *hull = plan->hulls; hull < plan->hulls + plan->count; hull++)
        add_body(*pile, make_hull(*hull), hull->mass, hull->start, plan->friction)
            .setActivationState(DISABLE_DEACTIVATION);

    add_body(*pile, std::make_unique<btBoxShape>(to_bullet(plan->ground_half_size)), 0,
             {0, -plan->ground_half_size.y, 0}, plan->friction);
    return pile;
}

void bullet_destroy(bullet_pile *pile)
{
    delete pile;
}

void bullet_step(bullet_pile *pile)
{
    pile->world.stepSimulation(pile->step, 0);
}

hull_motion bullet_motion(const bullet_pile *pile, uint32_t hull)
{
    const btRigidBody &body = *pile->bodies[hull];
    return {from_bullet(body.getCenterOfMassPosition()), from_bullet(body.getLinearVelocity())};
}

uint32_t bullet_count_contacts(const bullet_pile *pile)
{
    uint32_t count = 0;

    for (int i = 0; i < pile->dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold *manifold = pile->dispatcher.getManifoldByIndexInternal(i);
        btScalar impulse = 0;

        for (int point = 0; point < manifold->getNumContacts(); point++)
            impulse += manifold->getContactPoint(point).getAppliedImpulse();

        count +=
            impulse > 0 && !manifold->getBody0()->isStaticObject() && !manifold->getBody1()->isStaticObject();
    }

    return count;
}
