/* A graph with every kind of pass on a real device, under validation. The last pass shows what the others
 * left. */

#include "render/display/canvas.h"
#include "render/graph/graph.h"
#include "render/support/studio.h"

#include "core/context.h"

#include <stdlib.h>

extern const gpu_shader trial_tiles_comp, trial_triangle_vert, trial_views_frag, trial_white_frag,
    trial_report_frag;

enum {
    TILE_SIZE = 8,
    HALF_REACH = 2,
    FULL_REACH = 4,
    FACE_COUNT = 6,
};

typedef struct trial_state {
    gpu_set_layout set;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkSampler sampler;
} trial_state;

static bool wants_layers, asks_amiss;
static uint32_t layer_recordings;

static void destroy(render_frame *frame, void *state)
{
    trial_state *trial = state;

    vkDestroySampler(frame->device->handle, trial->sampler, NULL);
    vkDestroyPipeline(frame->device->handle, trial->pipeline, NULL);
    vkDestroyPipelineLayout(frame->device->handle, trial->layout, NULL);
    gpu_set_layout_destroy(frame->device, &trial->set);
}

static scree_status make_pipeline(render_frame *frame, gpu_pipeline_desc desc, trial_state *trial,
                                  scree_error *error)
{
    TRY(gpu_pipeline_layout_create(frame->device, &trial->set.handle, trial->set.count > 0, &trial->layout,
                                   error));
    desc.layout = trial->layout;
    desc.vertex = &trial_triangle_vert;
    return gpu_pipeline_create(frame->device, &desc, &trial->pipeline, error);
}

static bool bind_trial(const pass_recording *pass, VkPipelineBindPoint point, const gpu_binding *bindings)
{
    const trial_state *trial = pass->state;
    VkDescriptorSet set;

    if (bindings && !frame_make_set(pass->frame, &trial->set, bindings, &set))
        return false;

    if (bindings)
        vkCmdBindDescriptorSets(pass->commands, point, trial->layout, 0, 1, &set, 0, NULL);

    vkCmdBindPipeline(pass->commands, point, trial->pipeline);
    return true;
}

static scree_status create_tiles(render_frame *frame, const gpu_targets *targets, void *state,
                                 scree_error *error)
{
    const VkDescriptorType types[] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};
    trial_state *trial = state;

    assert_int_equal(targets->colors[0], VK_FORMAT_UNDEFINED);
    TRY(gpu_set_layout_create(frame->device, types, 2, &trial->set, error));
    TRY(gpu_pipeline_layout_create(frame->device, &trial->set.handle, 1, &trial->layout, error));

    gpu_kernel_desc desc = {.layout = trial->layout, .shader = &trial_tiles_comp};
    return gpu_kernel_create(frame->device, &desc, &trial->pipeline, error);
}

static void record_tiles(const pass_recording *pass)
{
    gpu_binding bindings[] = {pass_buffer(pass, "tiles"),
                              pass_buffer(pass, asks_amiss ? "coverage" : "draw")};

    if (bind_trial(pass, VK_PIPELINE_BIND_POINT_COMPUTE, bindings))
        vkCmdDispatch(pass->commands, (pass->extent.width + TILE_SIZE - 1) / TILE_SIZE,
                      (pass->extent.height + TILE_SIZE - 1) / TILE_SIZE, 1);
}

static bool layers_are_on(const render_frame *frame)
{
    (void)frame;
    return wants_layers;
}

static scree_status create_layers(render_frame *frame, const gpu_targets *targets, void *state,
                                  scree_error *error)
{
    /* The triangle is clipped, which is what some drivers get wrong under multiview. */
    gpu_pipeline_desc desc = {.fragment = &trial_views_frag, .constants = {FULL_REACH}, .targets = *targets};

    return make_pipeline(frame, desc, state, error);
}

static void record_layers(const pass_recording *pass)
{
    layer_recordings++;
    bind_trial(pass, VK_PIPELINE_BIND_POINT_GRAPHICS, NULL);
    vkCmdDraw(pass->commands, 3, 1, 0, 0);
}

static scree_status create_half(render_frame *frame, const gpu_targets *targets, void *state,
                                scree_error *error)
{
    gpu_pipeline_desc desc = {.fragment = &trial_white_frag,
                              .constants = {HALF_REACH},
                              .targets = *targets,
                              .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL,
                              .depth_write = true};

    return make_pipeline(frame, desc, state, error);
}

static void record_half(const pass_recording *pass)
{
    bind_trial(pass, VK_PIPELINE_BIND_POINT_GRAPHICS, NULL);
    vkCmdDrawIndirect(pass->commands, pass_buffer(pass, "draw").buffer, 0, 1, 0);
}

static scree_status create_report(render_frame *frame, const gpu_targets *targets, void *state,
                                  scree_error *error)
{
    const VkDescriptorType image = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    const VkDescriptorType types[] = {image, image, image, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};
    gpu_pipeline_desc desc = {.fragment = &trial_report_frag, .constants = {FULL_REACH}, .targets = *targets};
    trial_state *trial = state;

    TRY(gpu_sampler_create(frame->device, &(gpu_sampler_desc){.nearest = true}, &trial->sampler, error));
    TRY(gpu_set_layout_create(frame->device, types, 4, &trial->set, error));
    return make_pipeline(frame, desc, trial, error);
}

static void record_report(const pass_recording *pass)
{
    VkSampler sampler = ((const trial_state *)pass->state)->sampler;
    gpu_binding bindings[] = {pass_image(pass, "coverage", sampler), pass_image(pass, "depth", sampler),
                              pass_image(pass, "layers", sampler), pass_buffer(pass, "tiles")};

    assert_int_equal(pass_has(pass, "layers"), wants_layers);

    if (bind_trial(pass, VK_PIPELINE_BIND_POINT_GRAPHICS, bindings))
        vkCmdDraw(pass->commands, 3, 1, 0, 0);
}

#define TRIAL(stem)                                                                                     \
    .name = #stem, .state_size = sizeof(trial_state), .create = create_##stem, .record = record_##stem, \
    .destroy = destroy

static const render_pass trial_passes[] = {
    {TRIAL(report), .uses = {{SCREEN, .kind = USE_COLOR},
                             {"coverage", .kind = USE_SAMPLED},
                             {"depth", .kind = USE_SAMPLED},
                             {"layers", .kind = USE_SAMPLED, .is_optional = true},
                             {"tiles", .kind = USE_STORAGE_READ}}},
    {TRIAL(half),
     .images = {{"coverage", VK_FORMAT_R8G8B8A8_UNORM, .is_multisampled = true},
                {"depth", VK_FORMAT_D32_SFLOAT, .is_multisampled = true}},
     .uses = {{"coverage", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH}, {"draw", .kind = USE_INDIRECT}}},
    {.name = "probe",
     .uses = {{"coverage", .kind = USE_COLOR},
              {"depth", .kind = USE_DEPTH_TEST},
              {"depth", .kind = USE_SAMPLED}}},
    {TRIAL(layers), .is_on = layers_are_on,
     .images = {{"layers", VK_FORMAT_R16_SFLOAT, 8, 8, .halvings = 1, .layers = 6, .is_cube = true,
                 .clear.color.float32 = {5}}},
     .uses = {{"layers", .kind = USE_COLOR}}},
    {TRIAL(tiles),
     .buffers = {{"tiles", sizeof(uint32_t), TILE_SIZE}, {"draw", .size = sizeof(VkDrawIndirectCommand)}},
     .uses = {{"tiles", .kind = USE_STORAGE_WRITE}, {"draw", .kind = USE_STORAGE_WRITE}}},
};

typedef struct trial_bed {
    scree_context *context;
    render_frame frame;
    render_graph *graph;
    gpu_image canvas;
} trial_bed;

static void open_bed(trial_bed *bed, uint32_t samples)
{
    const render_pass *const passes[] = {trial_passes,     trial_passes + 1, trial_passes + 2,
                                         trial_passes + 3, trial_passes + 4, NULL};
    render_frame *frame = &bed->frame;

    *bed = (trial_bed){.context = scree_context_create(SCREE_API_VERSION, NULL, NULL)};
    frame->memory = bed->context->memory;
    frame->device = gpu_device_create(frame->memory, &(gpu_desc){.validate = true}, &frame->fault);
    assert_no_error(&frame->fault);

    frame->queue = gpu_queue_create(frame->device, frame->device->main_family, &frame->fault);

    /* So a sound driver tries both ways. */
    graph_desc desc = {passes, VK_FORMAT_R8G8B8A8_SRGB, samples,
                       .draws_views_apart = samples > 1 || mixes_up_views(frame->device)};

    bed->graph = graph_create(frame, &desc, &frame->fault);
    assert_no_error(&frame->fault);
}

static void close_bed(trial_bed *bed)
{
    assert_ok(gpu_finish(bed->frame.queue, NULL));
    graph_destroy(bed->graph);
    gpu_retire_image(bed->frame.queue, &bed->canvas);
    gpu_queue_destroy(bed->frame.queue);
    assert_int_equal(gpu_device_destroy(bed->frame.device), 0);
    scree_context_destroy(bed->context);
}

static void record_frame(trial_bed *bed, uint32_t side)
{
    render_frame *frame = &bed->frame;
    VkCommandBuffer commands;

    frame->width = frame->height = frame->scene_width = frame->scene_height = side;
    assert_ok(graph_prepare(bed->graph, NULL));
    assert_ok(
        canvas_fit(frame->queue, VK_FORMAT_R8G8B8A8_SRGB, (VkExtent2D){side, side}, &bed->canvas, NULL));
    assert_ok(gpu_commands(frame->queue, &commands, NULL));
    graph_record(bed->graph, commands, &bed->canvas);
}

static bool was_timed(trial_bed *bed, const char *name)
{
    uint32_t count;
    const gpu_lap *laps = graph_times(bed->graph, &count);

    while (count > 0 && strcmp(laps[count - 1].name, name) != 0)
        count--;

    return count > 0;
}

static void check_frame(trial_bed *bed, uint32_t side, uint32_t samples)
{
    /* The sRGB codes of a half, and of 0, 1/5 and 2/5. */
    const uint32_t half = 188, fifths[] = {0, 124, 170};
    uint32_t across = (side + TILE_SIZE - 1) / TILE_SIZE;
    picture taken = {side, side, test_allocate((size_t)side * side, 4)};

    record_frame(bed, side);
    assert_ok(canvas_read(bed->frame.queue, &bed->canvas, taken.pixels, NULL));
    assert_no_error(&bed->frame.fault);

    for (uint32_t x = 0; x < 3; x++) {
        uint32_t rest = (wants_layers ? fifths[x] : 255) << 8 | across * across;

        assert_in_range(color_distance(picture_at(&taken, x, 0), 255u << 24 | half << 16 | rest), 0, 1);
        assert_in_range(color_distance(picture_at(&taken, x + 3, side - 1), rest), 0, 1);
    }

    uint32_t on_edge = picture_at(&taken, 2, side - 3) >> 24;
    assert_int_equal(on_edge > 0 && on_edge<255, samples> 1);
    assert_true(was_timed(bed, "half") && was_timed(bed, "tiles"));
    assert_int_equal(was_timed(bed, "layers"), wants_layers);
    picture_destroy(&taken);
}

TEST(each_kind_of_pass_reaches_the_screen_as_sizes_and_conditions_change)
{
    for (uint32_t samples = 1; samples <= 4; samples *= 4) {
        trial_bed bed;
        open_bed(&bed, samples);

        for (uint32_t round = 0; round < 4; round++) {
            uint32_t side = 16 + round / 2 * 21;

            /* These are still in flight when the next is recorded. */
            for (uint32_t i = 0; i < 4; i++) {
                wants_layers = i != 1;
                record_frame(&bed, side + i / 3);
                assert_ok(gpu_submit(bed.frame.queue, NULL, NULL));
            }

            wants_layers = round % 2;
            check_frame(&bed, side, samples);
        }

        close_bed(&bed);
    }
}

TEST(a_sound_driver_draws_all_views_in_one_recording)
{
    trial_bed bed;
    open_bed(&bed, 1);

    bool is_sound = !mixes_up_views(bed.frame.device);

    assert_true(is_sound || !getenv("SCREE_TEST_NEWER_DRIVER"));
    wants_layers = true;
    layer_recordings = 0;
    check_frame(&bed, 16, 1);
    assert_int_equal(layer_recordings, is_sound ? 1 : FACE_COUNT);
    close_bed(&bed);
}

/* check_frame sees to it that the pass has no lap, and that its reader gets the stand-in. */
TEST(a_skipped_pass_records_nothing_and_gets_no_memory)
{
    trial_bed bed;
    open_bed(&bed, 1);

    wants_layers = false;
    layer_recordings = 0;
    check_frame(&bed, 16, 1);
    assert_int_equal(layer_recordings, 0);

    uint64_t used_without = gpu_get_memory_usage(bed.frame.device).used_bytes;

    wants_layers = true;
    check_frame(&bed, 16, 1);
    assert_that(layer_recordings > 0);
    assert_that(gpu_get_memory_usage(bed.frame.device).used_bytes > used_without);

    wants_layers = false;
    layer_recordings = 0;
    check_frame(&bed, 16, 1);
    assert_int_equal(layer_recordings, 0);
    close_bed(&bed);
}

TEST(a_pass_that_asks_for_what_it_did_not_declare_fails_the_frame)
{
    trial_bed bed;
    open_bed(&bed, 1);

    asks_amiss = true;
    record_frame(&bed, 16);
    asks_amiss = false;

    assert_non_null(strstr(bed.frame.fault.message, "\"tiles\""));
    assert_error(&bed.frame.fault, SCREE_INVALID_ARGUMENT);
    close_bed(&bed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_pass_reaches_the_screen_as_sizes_and_conditions_change),
        cmocka_unit_test(a_sound_driver_draws_all_views_in_one_recording),
        cmocka_unit_test(a_skipped_pass_records_nothing_and_gets_no_memory),
        cmocka_unit_test(a_pass_that_asks_for_what_it_did_not_declare_fails_the_frame),
    };

    return RUN_TESTS(tests);
}
