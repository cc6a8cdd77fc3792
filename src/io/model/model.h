/* The inside of a model, and the steps that read one. */

#ifndef IO_MODEL_MODEL_H
#define IO_MODEL_MODEL_H

#include "core/vector.h"
#include "io/input.h"

#define SAVE_MARK "\x89SCREE"

enum {
    MOST_MODEL_MATERIALS = SCREE_MAX_MATERIALS - 1,
    DEEPEST_NODE = 256,
    LONGEST_FACE = 32767, /* assimp's limit */
    MOST_NODES = 1 << 22,
};

/* Textures that show the same image have the same `data`. */
struct scree_model {
    arena memory; /* for all but the mesh, the solid and the pieces themselves */
    scree_mesh *mesh;
    scree_solid *solid;
    LIST_OF(scree_piece *) pieces;
    LIST_OF(const scree_model_material *) materials;
};

static inline uint32_t little_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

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

/* Keeps a copy of the material itself. Its name and textures must be in the model's memory already. */
scree_status model_add_material(scree_model *model, const scree_model_material *material);

/* Makes the model from a save, and from the file of materials beside it. */
scree_status load_saved_model(model_reader *from);

/* A copy in the arena, or NULL. A NUL follows it. */
void *copy_bytes(arena *memory, const void *bytes, size_t size);

#endif
