/* What the two Bullet examples share: a world with a floor, and a body for any piece. */

#ifndef BULLET_SCENE_H
#define BULLET_SCENE_H

#include <btBulletDynamicsCommon.h>
#include <scree/scree.h>

#include <deque>

inline btVector3 to_bullet(double x, double y, double z)
{
    return {btScalar(x), btScalar(y), btScalar(z)};
}

inline btVector3 to_bullet(scree_vec3 v)
{
    return to_bullet(v.x, v.y, v.z);
}

struct bullet_scene {
    /* Bullet owns none of these. They come first, so that they outlive its world.
       A game would also free them as it removes bodies. */
    btStaticPlaneShape floor{{0, 1, 0}, 0};
    std::deque<btConvexHullShape> hulls;
    std::deque<btCompoundShape> compounds;
    std::deque<btRigidBody> bodies;

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    bullet_scene()
    {
        add_body(&floor, btTransform::getIdentity(), 0, {0, 0, 0});
    }

    btRigidBody *add_body(btCollisionShape *shape, const btTransform &pose, btScalar mass,
                          const btVector3 &inertia)
    {
        btRigidBody *body = &bodies.emplace_back(mass, nullptr, shape, inertia);

        body->setCenterOfMassTransform(pose);
        world.addRigidBody(body);
        return body;
    }

    /* A density of 0 makes it static. To draw its mesh, undo the body's first pose and apply the latest. */
    btRigidBody *add_piece(const scree_piece *piece, double density, scree_error *error)
    {
        scree_piece_data data = {};
        scree_collider_data collider = {};

        scree_piece_get_data(piece, &data, error);
        scree_collider_get_data(data.collider, &collider, error);

        /* Bullet wants a body's frame at its centre of mass, and along its principal axes. */
        btMatrix3x3 tensor, axes;

        for (int i = 0; i < 9; i++)
            tensor[i / 3][i % 3] = btScalar(data.inertia[i] / data.volume); /* for a mass of 1 */

        tensor.diagonalize(axes, btScalar(1e-6), 20);

        btTransform pose(axes, to_bullet(data.center));
        btTransform from_origin =
            pose.inverse() * btTransform(btMatrix3x3::getIdentity(), to_bullet(collider.origin));
        btCompoundShape &compound = compounds.emplace_back();

        for (uint32_t i = 0; i < collider.hull_count; i++) {
            const float *point = collider.points + 3 * collider.hulls[i].first_point;
            btConvexHullShape &hull = hulls.emplace_back();

            for (uint32_t k = 0; k < collider.hulls[i].point_count; k++, point += 3)
                hull.addPoint(from_origin * to_bullet(point[0], point[1], point[2]), false);

            hull.setMargin(btScalar(0.002)); /* with the default of 4 cm, neighbours would burst apart */
            hull.recalcLocalAabb();
            compound.addChildShape(btTransform::getIdentity(), &hull);
        }

        btScalar mass = btScalar(density * data.volume);

        return add_body(&compound, pose, mass, mass * btVector3(tensor[0][0], tensor[1][1], tensor[2][2]));
    }
};

/* A box between two corners, ready to break. A game would take its model's arrays. */
inline scree_solid *create_block(scree_context *context, const btVector3 &min, const btVector3 &max,
                                 scree_error *error)
{
    static const uint32_t triangles[12][3] = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6},
                                              {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                              {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
    float corners[8][3];
    scree_mesh_desc arrays = {};

    for (int i = 0; i < 8; i++)
        for (int axis = 0; axis < 3; axis++)
            corners[i][axis] = float((i >> axis & 1 ? max : min)[axis]);

    arrays.positions = corners;
    arrays.vertex_count = 8;
    arrays.indices = triangles;
    arrays.triangle_count = 12;

    scree_mesh *mesh = scree_mesh_create(context, &arrays, error);
    scree_solid *solid = scree_solid_create(context, mesh, NULL, error);

    scree_mesh_release(mesh);
    scree_solid_decompose(solid, NULL, error); /* so that its pieces have colliders */
    return solid;
}

#endif
