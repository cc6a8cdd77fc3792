/* Fracture in Bullet: a stone block is shattered in the air, and its pieces fall to the floor. */

#include "bullet_scene.h"

#include <algorithm>
#include <cstdio>
#include <vector>

int main()
{
    const double density = 2400;
    scree_error error = {};
    scree_context *context = scree_context_create(SCREE_API_VERSION, nullptr, &error);
    bullet_scene scene;

    /* Once, when the level loads. */
    scree_solid *block = create_block(context, {-1, 3, -0.5}, {1, 4, 0.5}, &error);
    scree_pattern *pattern = scree_pattern_create(context, nullptr, &error);

    /* In the frame of the hit. */
    scree_fracture_desc hit = {};

    hit.at = {0, 3.5, 0};

    scree_fracture *fracture = scree_fracture_create(block, pattern, &hit, &error);
    scree_fracture_result result = {};
    std::vector<btRigidBody *> shards;

    scree_fracture_get_result(fracture, &result, &error);

    for (uint32_t i = 0; i < result.piece_count; i++) {
        btRigidBody *shard = scene.add_piece(result.pieces[i], density, &error);

        shard->setLinearVelocity(3 * (shard->getCenterOfMassPosition() - to_bullet(hit.at)));
        shards.push_back(shard);
    }

    for (int frame = 0; frame < 300; frame++)
        scene.world.stepSimulation(btScalar(1.0 / 60), 0);

    double mass = 0, lowest = hit.at.y, highest = 0;

    for (const btRigidBody *shard : shards) {
        mass += shard->getMass();
        lowest = std::min<double>(lowest, shard->getCenterOfMassPosition().y());
        highest = std::max<double>(highest, shard->getCenterOfMassPosition().y());
    }

    if (error.code == SCREE_OK)
        std::printf("%zu pieces of %.0f kg in all lie between y = %.2f and %.2f\n", shards.size(), mass,
                    lowest, highest);
    else
        std::puts(error.message);

    scree_fracture_destroy(fracture);
    scree_pattern_destroy(pattern);
    scree_solid_destroy(block);
    scree_context_destroy(context);
    return error.code;
}
