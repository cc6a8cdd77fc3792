/* Materials of a glTF that give off more than white. */

#ifndef IO_GLTF_EMISSION_H
#define IO_GLTF_EMISSION_H

#include "io/gltf/document.h"

/* If any has a strength, the document's file becomes a copy in which its `emissiveFactor` includes that. */
scree_status gltf_apply_emissive_strengths(gltf_document *gltf);

#endif
