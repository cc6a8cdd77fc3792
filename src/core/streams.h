/* Reading the streams of meshes and colliders, which have three floats for each point or normal. */

#ifndef CORE_STREAMS_H
#define CORE_STREAMS_H

#include "core/vector.h"

static inline vec3 stream_vector(const float *stream, size_t index)
{
    return (vec3){stream[3 * index], stream[3 * index + 1], stream[3 * index + 2]};
}

#endif
