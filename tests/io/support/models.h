/* Small models in each format, and short ways to read them. */

#ifndef IO_SUPPORT_MODELS_H
#define IO_SUPPORT_MODELS_H

#include "io/support/files.h"
#include "support/survey.h"

/* The tetrahedron between the origin and 1, 2 and 3 on the axes. Its volume is 1. */
extern const char tetrahedron_obj[], tetrahedron_stl[], tetrahedron_ply[];

/* The same as glTF's mesh 0, with normals, in a buffer beside it. `nodes` is what goes in that array, and the
   scene has node 0. The first index is replaced by `first_index`, which is right as 0. */
test_path write_tetrahedron_gltf(const char *name, const char *nodes, uint16_t first_index);

/* A unit cube of quads with UVs and normals, whose materials are `painted wood`, with the texture grain.png,
   and `glass`. */
test_path write_crate(void);

/* By assimp's exporter of that id. */
test_path convert_model(const char *path, const char *exporter, const char *name);

typedef struct read_model {
    scree_model *model;
    scree_model_data data;
    scree_report report;
    mesh_survey survey; /* of its mesh, if it has one */
} read_model;

/* Must succeed. What it gives is valid until the next call. */
const read_model *model_at(test_path path);

/* Reading must fail at this line (or -1), with a message that holds `words`. */
void assert_model_refused(test_path path, int64_t line, const char *words);

/* Writes the text with the first `old` in it replaced. */
test_path scratch_edited(const char *name, const char *text, const char *old, const char *replacement);

#endif
