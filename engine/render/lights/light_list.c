/* The lights of a frame. */

#include "render/lights/light_list.h"

void light_list_add(render_frame *frame, const light_desc *light)
{
    frame_check(frame, REQUIRE(&frame->fault, light));
}

void fill_light_slots(const pass_recording *pass, const vec3 *viewer, light_bindings *light)
{
    struct {
        vec3f viewer;
        uint32_t is_elsewhere;
    } uniforms = {narrow(viewer ? *viewer : (vec3){0}), viewer != NULL};

    light->slots[SLOT_LIGHT_UNIFORMS] = frame_stage_copy(pass->frame, &uniforms, sizeof uniforms);
    light->slots[SLOT_LIGHTS] = light->slots[SLOT_LIGHT_UNIFORMS];
}
