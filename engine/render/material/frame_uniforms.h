/* The camera and the light, as the shaders get them. */

#ifndef RENDER_MATERIAL_FRAME_UNIFORMS_H
#define RENDER_MATERIAL_FRAME_UNIFORMS_H

#include "render/frame/frame.h"

/* It has no buffer after a fault of the frame. */
gpu_binding stage_frame_uniforms(render_frame *frame);

/* A software driver has anisotropic filtering too, but many times slower than trilinear. */
static inline bool can_afford_anisotropy(const gpu_device *device)
{
    return device->features.samplerAnisotropy && device->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
}

#endif
