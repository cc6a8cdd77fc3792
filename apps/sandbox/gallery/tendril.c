/* A chain of joints in a ribbed tube. Its one clip sends a wave up the chain. */

#include "sandbox/gallery/tendril.h"

#include "core/trig.h"
#include "sandbox/gallery/patch.h"

#define LENGTH 3.3
#define GIRTH 0.19
#define CLIP_SECONDS 5.0

enum {
    JOINTS = 12,
    KEYS = 25,
    RIBS = 14,
    COLUMNS = 12,
    ROWS = 4 * RIBS,
    VERTICES = (COLUMNS + 1) * (ROWS + 1),
};

typedef struct sway {
    float times[KEYS], rotations[JOINTS][KEYS][4];
    scree_track tracks[JOINTS];
} sway;

typedef struct skin {
    uint16_t bones[VERTICES][SCREE_VERTEX_BONES];
    float weights[VERTICES][SCREE_VERTEX_BONES];
} skin;

static vec3 point_of_tendril(const void *user, double u, double v)
{
    scree_vec2 around = unit_vector(u);
    double radius = GIRTH * (1 - 0.85 * v) * (1 + 0.09 * unit_vector(RIBS * v).x);

    (void)user;
    return (vec3){radius * around.y, LENGTH * v, radius * around.x};
}

static void fill_sway(sway *clip)
{
    for (uint32_t joint = 0; joint < JOINTS; joint++) {
        double along = (double)joint / JOINTS;

        for (int key = 0; key < KEYS; key++) {
            double share = (double)key / (KEYS - 1);
            scree_vec2 wave = unit_vector(share - 0.9 * along);
            vec3 bend = scaled((vec3){wave.y + 0.1, 0, 0.5 * wave.x}, 0.1 + 0.45 * along);
            versor turn = versor_about(bend, length_of(bend));
            float *value = clip->rotations[joint][key];

            clip->times[key] = (float)(CLIP_SECONDS * share);
            value[0] = (float)turn.x;
            value[1] = (float)turn.y;
            value[2] = (float)turn.z;
            value[3] = (float)turn.w;
        }

        clip->tracks[joint] = (scree_track){joint, SCREE_TRACK_ROTATION, SCREE_KEYS_LINEAR,
                                            KEYS,  clip->times,          clip->rotations[joint][0]};
    }
}

/* A ring of vertices is shared between the two bones whose middles it lies between. */
static void fill_skin(skin *tied)
{
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        int row = vertex / (COLUMNS + 1);
        double place = greater(0, (double)row / ROWS * (JOINTS - 1) - 0.5);
        uint16_t lower = (uint16_t)place;

        tied->bones[vertex][0] = lower;
        tied->bones[vertex][1] = lower + 1;
        tied->weights[vertex][0] = (float)(1 - (place - lower));
        tied->weights[vertex][1] = (float)(place - lower);
    }
}

rig *make_tendril(const stage *shared, const material_set *materials, scree_error *error)
{
    scree_joint joints[JOINTS];
    sway motion;
    skin tied = {0};

    for (int i = 0; i < JOINTS; i++)
        joints[i] =
            (scree_joint){.name = "link", .parent = i - 1, .position.y = i > 0 ? LENGTH / (JOINTS - 1) : 0};

    fill_sway(&motion);
    fill_skin(&tied);

    scree_rig desc = {.joints = joints,
                      .clips = &(scree_clip){"sway", CLIP_SECONDS, motion.tracks, JOINTS},
                      .vertex_bones = tied.bones[0],
                      .vertex_weights = tied.weights[0],
                      .joint_count = JOINTS,
                      .clip_count = 1};
    scree_mesh *mesh =
        make_patch(shared->context, &(patch_desc){point_of_tendril, NULL, COLUMNS, ROWS, 0}, error);
    rig *made = mesh ? rig_create(shared->painter, mesh, &desc, materials, error) : NULL;

    scree_mesh_release(mesh);
    return made;
}
