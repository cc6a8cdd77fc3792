/* The inside of a model, and the steps that read one. */

#ifndef IO_MODEL_MODEL_H
#define IO_MODEL_MODEL_H

#include "core/vector.h"
#include "io/input.h"
#include "io/material.h"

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
    material_list materials;
    const scree_rig *rig;
};

typedef struct model_reader {
    input *in;
    scree_context *context;
    scree_model *model;
    bool has_path; /* so other files may lie beside it */
    bool keeps_rig;
    int32_t format;

    /* What checking the file gave. */
    byte_span checked;           /* the file as assimp is to see it */
    vec3 shift;                  /* has been taken off each position there */
    uint64_t promised_triangles; /* 0 if the format does not tell */
    struct gltf_document *gltf;  /* zeroed for any other format */
} model_reader;

/* Has assimp parse what was checked, and fills in the model. */
scree_status import_model(model_reader *from);

/* Loads a file that the model names, into the input's scratch memory. Gives no bytes if there is none. */
scree_status load_companion(model_reader *from, const char *name, byte_span *contents);

/* Keeps a copy of the material itself. Its name and textures must be in the model's memory already. */
scree_status model_add_material(scree_model *model, const scree_model_material *material);

/* Makes the model from a save, and from the file of materials beside it. */
scree_status load_saved_model(model_reader *from);

#endif
