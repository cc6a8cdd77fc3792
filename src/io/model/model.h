/* The inside of a model, and the steps that read one. */

#ifndef IO_MODEL_MODEL_H
#define IO_MODEL_MODEL_H

#include "core/vector.h"
#include "io/input.h"

enum {
    TEXTURE_KINDS = SCREE_TEXTURE_EMISSIVE + 1,
    MOST_MODEL_MATERIALS = SCREE_MAX_MATERIALS - 1,
    DEEPEST_NODE = 256,
    MOST_NODES = 1 << 22,
};

/* Textures that show the same image have the same `data`. */
struct scree_model {
    arena memory; /* for all but the mesh, the solid and the pieces themselves */
    scree_mesh *mesh;
    scree_solid *solid;
    LIST_OF(scree_piece *) pieces;
    LIST_OF(scree_model_material) materials;
};

typedef struct byte_span {
    const uint8_t *bytes;
    size_t size;
} byte_span;

typedef struct model_reader {
    input *in;
    scree_context *context;
    scree_model *model;
    bool has_path; /* so other files may lie beside it */
    int32_t format;

    /* What checking the file gave. */
    byte_span checked;           /* the file as assimp is to see it */
    vec3 shift;                  /* has been taken off each position there */
    uint64_t promised_triangles; /* 0 if the format does not tell */
} model_reader;

/* Has assimp parse what was checked, and fills in the model. */
scree_status import_model(model_reader *from);

/* Loads a file that the model names, into the input's scratch memory. Gives no bytes if there is none. */
scree_status load_companion(model_reader *from, const char *name, byte_span *contents);

/* A copy in the arena, or NULL. A NUL follows it. */
void *copy_bytes(arena *memory, const void *bytes, size_t size);

#endif
