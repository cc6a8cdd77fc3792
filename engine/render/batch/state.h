/* The insides of a draw list and of a world's batches, which the files of this folder share. */

#ifndef RENDER_BATCH_STATE_H
#define RENDER_BATCH_STATE_H

#include "render/batch/cloaked.h"
#include "render/batch/draw_list.h"
#include "render/batch/grouping.h"
#include "render/batch/pool/mesh_cache.h"

struct world_batches {
    draw_list *draws;
    world_batches *next;

    scree_feed *feed;
    scree_change held; /* one that was read but found no room; its mesh is retained */

    packing_desc packing;
    uint32_t flags; /* of its draws */
    chunk_grouping grouping;

    uint32_t *waiting; /* the chunks to upload. It has room for all */
    uint32_t waiting_count;
};

/* Around one instance, in its crowd's space. */
typedef struct instance_ball {
    vec3 center;
    double radius;
} instance_ball;

/* A world or a mesh, as it is drawn in this frame. */
typedef struct drawn_thing {
    const world_batches *world; /* NULL for a mesh */
    resident_mesh mesh;
    const material_set *materials;
    draw_style style;
    uint32_t flags;
    uint32_t cloaked; /* the number of the cloaked thing that it is a part of, or 0 */

    /* A point p of its own lies at affine_vector(&to_world, p - anchor), from the camera. */
    affine to_world;
    vec3 anchor;
    double least_scale;  /* no length is multiplied by less */
    vec3 texture_origin; /* is added to its own positions, where textures are projected */

    /* If it is a crowd of instances. They have a record each, and the mesh's bounds are around them all. */
    const instance_ball *instances;
    uint32_t instance_count;

    /* If its vertices are among the frame's posed ones. This is then added to its indices. */
    bool is_posed;
    int32_t vertex_shift;

    /* A world's own is followed by one for the lit batch, and by one for each chunk if it shows those. */
    uint32_t record;
} drawn_thing;

enum {
    LIT_BATCH_RECORD = 1,
    FIRST_CHUNK_RECORD = 2,
};

struct draw_list {
    render_frame *frame;
    geometry_pool geometry;
    mesh_cache meshes;
    world_batches *first_world;
    arena scratch; /* for uploads, which also happen between frames */

    /* In the frame's scratch memory. */
    LIST_OF(drawn_thing) things;
    cloaked_things cloaked;
    LIST_OF(draw_record) records;
    VkBuffer posed_vertices;
};

/* Packs a chunk's mesh into new ranges, retires its old ones, and puts it in its batch. */
scree_status upload_chunk(world_batches *batches, uint32_t index, scree_error *error);

#endif
