/* The graph's order, stages and barriers, with no device. */

#include "render/graph/plan.h"

#include "support/test.h"

#include <stdio.h>

#define COLOR_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT
#define PASSES(...) ((const render_pass *const[]){__VA_ARGS__, NULL})

static const render_pass shadows = {
    .name = "shadows",
    .images = {{"shadow", DEPTH_FORMAT, .width = 64, .height = 64, .layers = 4}},
    .uses = {{"shadow", .kind = USE_DEPTH}}};
static const render_pass lights = {
    .name = "lights", .buffers = {{"tiles", 64, 16}}, .uses = {{"tiles", .kind = USE_STORAGE_WRITE}}};
static const render_pass opaque = {.name = "opaque",
                                   .images = {{"color", COLOR_FORMAT, .is_multisampled = true},
                                              {"depth", DEPTH_FORMAT, .is_multisampled = true}},
                                   .uses = {{"depth", .kind = USE_DEPTH},
                                            {"color", .kind = USE_COLOR},
                                            {"shadow", .kind = USE_SAMPLED, .is_optional = true},
                                            {"tiles", .kind = USE_STORAGE_READ, .is_optional = true}}};
static const render_pass sky = {.name = "sky",
                                .uses = {{"color", .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH_TEST}}};
static const render_pass behind = {
    .name = "behind",
    .images = {{"behind", COLOR_FORMAT, .needs_no_clear = true}},
    .uses = {{"color", .kind = USE_SAMPLED, .is_early = true}, {"behind", .kind = USE_COLOR}}};
static const render_pass glass = {.name = "glass",
                                  .uses = {{"color", .kind = USE_COLOR},
                                           {"depth", .kind = USE_DEPTH_TEST},
                                           {"behind", .kind = USE_SAMPLED}}};
static const render_pass dust = {.name = "dust",
                                 .uses = {{"color", .kind = USE_COLOR},
                                          {"depth", .kind = USE_DEPTH_TEST},
                                          {"depth", .kind = USE_SAMPLED}}};
static const render_pass bloom = {
    .name = "bloom",
    .images = {{"bloom", COLOR_FORMAT, .halvings = 1}},
    .uses = {{"color", .kind = USE_SAMPLED}, {"bloom", .kind = USE_STORAGE_WRITE}}};
static const render_pass tone = {.name = "tone",
                                 .uses = {{SCREEN, .kind = USE_COLOR},
                                          {"color", .kind = USE_SAMPLED},
                                          {"bloom", .kind = USE_SAMPLED, .is_optional = true}}};
static const render_pass text = {.name = "text", .uses = {{SCREEN, .kind = USE_COLOR}}};

static const render_pass *const scene[] = {&tone, &text,   &bloom,   &sky,    &behind, &glass,
                                           &dust, &opaque, &shadows, &lights, NULL};

static graph_wiring wiring;
static graph_plan plan;

static void wire(const render_pass *const *passes, uint32_t samples)
{
    scree_error error = {0};

    wire_graph(&(graph_desc){passes, VK_FORMAT_R8G8B8A8_SRGB, samples, false}, &wiring, &error);
    assert_no_error(&error);
}

/* Plans a frame without the passes named in `off`, and spells it out, with + between the passes of a stage.
 */
static const char *plan_without(const char *off)
{
    static char words[1024];
    graph_set on = 0;
    size_t length = 0;

    for (uint32_t i = 0; i < wiring.pass_count; i++)
        on |= strstr(off, wiring.passes[i].pass->name) ? 0 : set_of(i);

    plan_frame(&wiring, on, &plan);
    words[0] = words[1] = '\0';

    for (const graph_stage *stage = plan.stages; stage < plan.stages + plan.stage_count; stage++) {
        for (uint32_t i = stage->first; i <= stage->last; i++) {
            if (set_has(stage->passes, i))
                length += (size_t)snprintf(words + length, sizeof words - length, "%c%s",
                                           i == stage->first ? ' ' : '+', wiring.passes[i].pass->name);
        }
    }

    return words + 1;
}

static uint32_t named(const char *name)
{
    return find_resource(&wiring, name);
}

TEST(passes_are_ordered_by_what_they_declare)
{
    wire(scene, 4);
    assert_string_equal(plan_without(""), "shadows lights opaque+sky behind glass+dust bloom tone+text");
}

TEST(a_pass_is_dropped_when_it_lacks_an_input_or_a_reader)
{
    wire(scene, 4);
    assert_string_equal(plan_without("glass dust"), "shadows lights opaque+sky bloom tone+text");
    assert_string_equal(plan_without("behind dust shadows lights bloom"), "opaque+sky tone+text");
    assert_false(set_has(plan.resources, named("shadow")) || set_has(plan.resources, named("behind")));

    assert_string_equal(plan_without("opaque"), "text");
    assert_string_equal(plan_without("tone"), "text");
    assert_string_equal(plan_without("tone text"), "");
}

TEST(multisampled_images_never_leave_the_chip_when_one_stage_draws_them)
{
    wire(scene, 4);
    assert_string_equal(plan_without("glass dust shadows lights bloom"), "opaque+sky tone+text");

    const graph_stage *drawing = &plan.stages[0];
    assert_int_equal(stage_load_op(&wiring, drawing, named("color")), VK_ATTACHMENT_LOAD_OP_CLEAR);
    assert_int_equal(stage_store_op(drawing, named("color")), VK_ATTACHMENT_STORE_OP_DONT_CARE);
    assert_int_equal(stage_store_op(drawing, named("depth")), VK_ATTACHMENT_STORE_OP_DONT_CARE);
    assert_int_equal(drawing->resolved, set_of(named("color")));
    assert_int_equal(wiring.resources[named("color")].usage, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    assert_false(set_has(plan.resources, wiring.resources[named("depth")].sampled_as));
    assert_int_equal(stage_store_op(&plan.stages[1], SCREEN_RESOURCE), VK_ATTACHMENT_STORE_OP_STORE);
}

TEST(what_a_later_stage_draws_on_is_stored_loaded_and_resolved_again)
{
    wire(scene, 4);
    assert_string_equal(plan_without("shadows lights bloom"), "opaque+sky behind glass+dust tone+text");

    const graph_stage *first = &plan.stages[0], *second = &plan.stages[2];
    assert_int_equal(first->resolved, set_of(named("color")) | set_of(named("depth")));
    assert_int_equal(stage_store_op(first, named("color")), VK_ATTACHMENT_STORE_OP_STORE);
    assert_int_equal(stage_load_op(&wiring, &plan.stages[1], named("behind")),
                     VK_ATTACHMENT_LOAD_OP_DONT_CARE);
    assert_int_equal(stage_load_op(&wiring, second, named("color")), VK_ATTACHMENT_LOAD_OP_LOAD);
    assert_int_equal(stage_store_op(second, named("depth")), VK_ATTACHMENT_STORE_OP_NONE);
    assert_int_equal(second->resolved, set_of(named("color")));
}

TEST(with_one_sample_nothing_is_resolved)
{
    wire(scene, 1);
    assert_string_equal(plan_without("glass shadows lights bloom"), "opaque+sky dust tone+text");

    for (uint32_t i = 0; i < plan.stage_count; i++)
        assert_int_equal(plan.stages[i].resolved, 0);

    assert_int_equal(stage_store_op(&plan.stages[1], named("color")), VK_ATTACHMENT_STORE_OP_STORE);
}

TEST(a_second_reader_in_the_same_shader_stage_needs_no_barrier)
{
    const render_pass again = {.name = "again",
                               .images = {{"bloom", .format = COLOR_FORMAT}},
                               .uses = {{"color", .kind = USE_SAMPLED}, {"bloom", .kind = USE_COLOR}}};
    resource_history histories[GRAPH_MAX_RESOURCES] = {0};
    planned_barrier barriers[GRAPH_MAX_RESOURCES];

    wire(PASSES(&shadows, &lights, &opaque, &again, &tone), 1);
    assert_string_equal(plan_without("shadows lights"), "opaque again tone");
    assert_int_equal(plan_barriers(&wiring, &plan.stages[0], histories, barriers), 2);
    assert_int_equal(plan_barriers(&wiring, &plan.stages[1], histories, barriers), 2);
    assert_int_equal(plan_barriers(&wiring, &plan.stages[2], histories, barriers), 2);
    assert_int_equal(barriers[0].resource, SCREEN_RESOURCE);
    assert_int_equal(barriers[1].resource, named("bloom"));

    /* The next frame may not clear the colour while this one still samples it, and need not keep it. */
    assert_int_equal(plan_barriers(&wiring, &plan.stages[0], histories, barriers), 2);
    assert_int_equal(barriers[0].resource, named("color"));
    assert_true(barriers[0].before.stages & VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT);
    assert_int_equal(barriers[0].before.layout, VK_IMAGE_LAYOUT_UNDEFINED);
}

/* A resource as the GPU would have it, kept apart from the planner's own history. */
typedef struct modelled_resource {
    VkImageLayout layout;
    VkPipelineStageFlags2 busy; /* the stages that have used it since a barrier last waited for them all */
    bool has_unseen_write, has_content;
} modelled_resource;

static graph_set copies_written_by(const graph_stage *stage)
{
    graph_set copies = 0;

    for (uint32_t i = 0; i < wiring.resource_count; i++)
        copies |= set_has(stage->resolved, i) ? set_of(wiring.resources[i].sampled_as) : 0;

    return copies;
}

static void play_stage(const graph_stage *stage, resource_history *histories, modelled_resource *model)
{
    planned_barrier barriers[GRAPH_MAX_RESOURCES];
    uint32_t count = plan_barriers(&wiring, stage, histories, barriers);
    graph_set copies = copies_written_by(stage), written = written_by(&stage->uses) | copies, guarded = 0;

    for (const planned_barrier *barrier = barriers; barrier < barriers + count; barrier++) {
        modelled_resource *resource = &model[barrier->resource];
        bool discards = wiring.resources[barrier->resource].image && !barrier->before.layout;

        assert_that(discards || barrier->before.layout == resource->layout);
        assert_that(!resource->has_unseen_write || barrier->before.access);

        if (set_has(written, barrier->resource) || barrier->after.layout != resource->layout) {
            assert_int_equal(resource->busy & ~barrier->before.stages, 0);
            resource->busy = 0;
        }

        *resource = (modelled_resource){barrier->after.layout, resource->busy | barrier->after.stages, false,
                                        resource->has_content && !discards};
        guarded |= set_of(barrier->resource);
    }

    assert_int_equal(written & ~guarded, 0);

    for (uint32_t i = 0; i < wiring.resource_count; i++) {
        if (set_has(used_by(&stage->uses), i) && !set_has(stage->fresh, i))
            assert_that(model[i].has_content && !model[i].has_unseen_write);

        if (set_has(written, i)) {
            model[i].has_unseen_write = true;
            model[i].has_content = !set_has(attached_by(&stage->uses), i) ||
                                   stage_store_op(stage, i) == VK_ATTACHMENT_STORE_OP_STORE;

            if (wiring.resources[i].sampled_as != i && !set_has(stage->resolved, i))
                model[wiring.resources[i].sampled_as].has_content = false;
        }
    }
}

TEST(whichever_passes_are_on_from_frame_to_frame_all_is_written_before_it_is_read)
{
    for (uint32_t samples = 1; samples <= 4; samples *= 4) {
        resource_history histories[GRAPH_MAX_RESOURCES] = {0};
        modelled_resource model[GRAPH_MAX_RESOURCES] = {0};
        wire(scene, samples);

        /* An odd stride goes through every set of passes, with unlike ones next to each other. */
        for (graph_set frame = 0; frame < set_of(wiring.pass_count); frame++) {
            plan_frame(&wiring, frame * 619, &plan);

            for (uint32_t i = 0; i < plan.stage_count; i++)
                play_stage(&plan.stages[i], histories, model);

            for (uint32_t i = 0; i < wiring.resource_count; i++)
                model[i].has_content = false;
        }
    }
}

static void assert_refused(render_pass bad, const char *words)
{
    scree_error error = {0};
    bad.name = "bad";

    wire_graph(
        &(graph_desc){PASSES(&bad, &shadows, &lights, &opaque, &bloom), VK_FORMAT_R8G8B8A8_SRGB, 4, false},
        &wiring, &error);

    if (!strstr(error.message, "\"bad\"") || !strstr(error.message, words))
        fail_with("\"%s\" does not name the pass, or lacks \"%s\"", error.message, words);

    assert_error(&error, SCREE_INVALID_ARGUMENT);
}

TEST(declarations_that_cannot_work_are_refused_by_name)
{
    assert_refused((render_pass){.uses = {{"colour", .kind = USE_SAMPLED}}}, "\"colour\"");
    assert_refused((render_pass){.images = {{SCREEN, .format = COLOR_FORMAT}}}, "taken");
    assert_refused((render_pass){.images = {{"idle", .format = COLOR_FORMAT}}}, "does not write");
    assert_refused((render_pass){.uses = {{SCREEN, .kind = USE_SAMPLED}}}, "does not allow");
    assert_refused((render_pass){.uses = {{"depth", .kind = USE_COLOR}}}, "does not allow");
    assert_refused((render_pass){.uses = {{"tiles", .kind = USE_SAMPLED}}}, "does not allow");
    assert_refused((render_pass){.uses = {{"color", .kind = USE_STORAGE_WRITE}}}, "does not allow");
    assert_refused((render_pass){.uses = {{"color", .kind = USE_COLOR, .is_optional = true}}},
                   "does not allow");
    assert_refused((render_pass){.uses = {{"color", .kind = USE_COLOR}, {"color", .kind = USE_SAMPLED}}},
                   "second use");
    assert_refused((render_pass){.uses = {{SCREEN, .kind = USE_COLOR}, {"depth", .kind = USE_DEPTH_TEST}}},
                   "differs");
    assert_refused((render_pass){.images = {{"own", .format = COLOR_FORMAT}},
                                 .uses = {{SCREEN, .kind = USE_COLOR}, {"own", .kind = USE_COLOR}}},
                   "differs");
    assert_refused((render_pass){.uses = {{"depth", .kind = USE_DEPTH}, {"shadow", .kind = USE_DEPTH}}},
                   "too many");
    assert_refused((render_pass){.uses = {{"color", .kind = USE_COLOR}, {"bloom", .kind = USE_SAMPLED}}},
                   "circle");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_are_ordered_by_what_they_declare),
        cmocka_unit_test(a_pass_is_dropped_when_it_lacks_an_input_or_a_reader),
        cmocka_unit_test(multisampled_images_never_leave_the_chip_when_one_stage_draws_them),
        cmocka_unit_test(what_a_later_stage_draws_on_is_stored_loaded_and_resolved_again),
        cmocka_unit_test(with_one_sample_nothing_is_resolved),
        cmocka_unit_test(a_second_reader_in_the_same_shader_stage_needs_no_barrier),
        cmocka_unit_test(whichever_passes_are_on_from_frame_to_frame_all_is_written_before_it_is_read),
        cmocka_unit_test(declarations_that_cannot_work_are_refused_by_name),
    };

    return RUN_TESTS(tests);
}
