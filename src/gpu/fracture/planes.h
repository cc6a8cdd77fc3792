/* A diagram's sides as the shaders take them: in floats, and in the solid's space, where its points are exact
   as they stand. */

#ifndef GPU_FRACTURE_PLANES_H
#define GPU_FRACTURE_PLANES_H

#include "fracture/cut/survey.h"

typedef struct shader_side {
    float gap[4]; /* slope and offset */
    float margin;
    uint32_t neighbor;
    uint32_t padding[2];
} shader_side;

/* False for a solid so large or small that denormals would count, and for a cell with so many sides that a
   dispatch might run into the driver's watchdog. */
bool suits_shaders(const survey_request *request);

void write_shader_sides(const survey_request *request, shader_side *sides);

#endif
