/* The built-in model: a trefoil knot of glazed clay, about two units across. */

#ifndef CLI_FRACTURE_MODEL_SAMPLE_H
#define CLI_FRACTURE_MODEL_SAMPLE_H

#include <scree/io.h>

/* The caller releases the mesh, which is NULL after a failure. */
scree_model_data make_model_sample(scree_context *context, scree_error *error);

#endif
