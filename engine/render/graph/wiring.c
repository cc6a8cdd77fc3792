/* Turns names into numbers, checks the declarations, and sorts the passes. */

#include "render/graph/wiring.h"

#define REFUSE(error, pass, resource_name, fault) \
    FAIL(error, SCREE_INVALID_ARGUMENT, "the pass \"%s\" %s: \"%s\"", (pass)->name, fault, resource_name)

static const image_declaration screen_declaration = {.name = SCREEN, .clear.color.float32 = {0, 0, 0, 1}};

bool is_depth_format(VkFormat format)
{
    return format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
}

uint32_t find_resource(const graph_wiring *wiring, const char *name)
{
    for (uint32_t i = 0; i < wiring->resource_count; i++) {
        if (strcmp(wiring->resources[i].name, name) == 0)
            return i;
    }

    return NO_INDEX;
}

/* Resources */

static scree_status add_resource(graph_wiring *wiring, graph_resource resource, scree_error *error)
{
    if (wiring->resource_count == GRAPH_MAX_RESOURCES)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the passes have over %d resources", GRAPH_MAX_RESOURCES);

    resource.sampled_as = wiring->resource_count;
    wiring->resources[wiring->resource_count++] = resource;
    return SCREE_OK;
}

static scree_status declare(graph_wiring *wiring, wired_pass *wired, graph_resource resource,
                            scree_error *error)
{
    if (find_resource(wiring, resource.name) != NO_INDEX)
        return REFUSE(error, wired->pass, resource.name, "declares a name that is taken");

    TRY(add_resource(wiring, resource, error));
    wired->declared |= set_of(wiring->resource_count - 1);
    return SCREE_OK;
}

static scree_status declare_all(graph_wiring *wiring, wired_pass *wired, uint32_t samples, scree_error *error)
{
    for (int i = 0; i < PASS_MAX_DECLARED; i++) {
        const image_declaration *image = &wired->pass->images[i];
        const buffer_declaration *buffer = &wired->pass->buffers[i];

        if (image->name) {
            graph_resource resource = {.name = image->name,
                                       .image = image,
                                       .format = image->format,
                                       .samples = image->is_multisampled ? samples : 1};
            TRY(declare(wiring, wired, resource, error));
        }

        if (buffer->name)
            TRY(declare(wiring, wired, (graph_resource){.name = buffer->name, .buffer = buffer}, error));
    }

    return SCREE_OK;
}

static VkImageUsageFlags attachment_usage(const graph_resource *resource)
{
    return is_depth_format(resource->format) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                             : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
}

static scree_status allow_sampling(graph_wiring *wiring, uint32_t index, scree_error *error)
{
    graph_resource *resource = &wiring->resources[index];

    if (resource->samples > 1 && resource->sampled_as == index) {
        graph_resource copy = *resource;
        copy.samples = 1;
        copy.usage = attachment_usage(resource);

        TRY(add_resource(wiring, copy, error));
        resource->sampled_as = wiring->resource_count - 1;
    }

    wiring->resources[resource->sampled_as].usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    return SCREE_OK;
}

/* Uses */

static bool can_be_used_as(const graph_resource *resource, use_kind kind)
{
    if (resource->image == &screen_declaration)
        return kind == USE_COLOR;

    switch (kind) {
    case USE_COLOR:
        return resource->image && !is_depth_format(resource->format);
    case USE_DEPTH:
    case USE_DEPTH_TEST:
        return is_depth_format(resource->format);
    case USE_SAMPLED:
    case USE_EACH_SAMPLE:
        return resource->image != NULL;
    case USE_INDIRECT:
        return resource->buffer != NULL;
    default:
        return resource->buffer || !(resource->image->is_multisampled || is_depth_format(resource->format));
    }
}

static scree_status wire_use(graph_wiring *wiring, wired_pass *wired, const pass_use *use, scree_error *error)
{
    uint32_t index = find_resource(wiring, use->name);
    if (index == NO_INDEX)
        return REFUSE(error, wired->pass, use->name, "uses what no pass declares");

    graph_resource *resource = &wiring->resources[index];
    graph_set bit = set_of(index);
    bool is_attachment = use->kind <= USE_DEPTH_TEST;
    bool is_read = !is_attachment && use->kind != USE_STORAGE_WRITE;

    if (!can_be_used_as(resource, use->kind) || (use->is_optional && !is_read))
        return REFUSE(error, wired->pass, use->name, "uses a resource in a way that it does not allow");

    bool was_used = (used_by(&wired->uses) & bit) != 0;
    wired->uses.by_kind[use->kind] |= bit;
    wired->optional |= use->is_optional ? bit : 0;
    wired->early |= use->is_early || !is_read ? bit : 0;

    if (was_used && (written_by(&wired->uses) & bit))
        return REFUSE(error, wired->pass, use->name, "has a second use for what it writes");

    if (use->kind == USE_SAMPLED)
        return allow_sampling(wiring, index, error);

    if (use->kind == USE_EACH_SAMPLE)
        resource->usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    else
        resource->usage |= is_attachment ? attachment_usage(resource) : VK_IMAGE_USAGE_STORAGE_BIT;

    return SCREE_OK;
}

/* The screen is like no other image, since the scene may be drawn smaller. */
static bool are_alike(const image_declaration *a, const image_declaration *b)
{
    if (a == &screen_declaration || b == &screen_declaration)
        return false;

    return a->width == b->width && a->height == b->height && a->side == b->side && a->block == b->block &&
           a->halvings == b->halvings && a->layers == b->layers && a->is_multisampled == b->is_multisampled;
}

static scree_status attach(const graph_wiring *wiring, wired_pass *wired, const char *name,
                           scree_error *error)
{
    uint32_t index = find_resource(wiring, name);
    const graph_resource *resource = &wiring->resources[index];
    bool is_depth = is_depth_format(resource->format);

    if (is_depth ? wired->targets.depth != VK_FORMAT_UNDEFINED : wired->attachment_count == GPU_MAX_COLORS)
        return REFUSE(error, wired->pass, name, "has an attachment too many");
    if (resource->image->layers > GRAPH_MAX_VIEWS)
        return REFUSE(error, wired->pass, name, "draws on too many layers");
    if (wired->attachment_count &&
        !are_alike(resource->image, wiring->resources[wired->attachments[0]].image))
        return REFUSE(error, wired->pass, name, "has an attachment that differs in size, layers or samples");

    if (is_depth)
        wired->targets.depth = resource->format;
    else
        wired->targets.colors[wired->attachment_count] = resource->format;

    wired->targets.samples = resource->samples;
    wired->targets.view_mask = (1u << resource->image->layers) - 1;
    wired->attachments[wired->attachment_count++] = index;
    return SCREE_OK;
}

static scree_status wire_pass(graph_wiring *wiring, wired_pass *wired, scree_error *error)
{
    const pass_use *uses = wired->pass->uses;
    int count = 0;

    for (; count < PASS_MAX_USES && uses[count].name; count++)
        TRY(wire_use(wiring, wired, &uses[count], error));

    for (use_kind kind = USE_COLOR; kind <= USE_DEPTH_TEST; kind++) {
        for (int i = 0; i < count; i++) {
            if (uses[i].kind == kind)
                TRY(attach(wiring, wired, uses[i].name, error));
        }
    }

    for (uint32_t i = 0; i < wiring->resource_count; i++) {
        if (set_has(wired->declared & ~written_by(&wired->uses), i))
            return REFUSE(error, wired->pass, wiring->resources[i].name, "does not write what it declares");
    }

    return SCREE_OK;
}

/* The order */

/* Both are still in the order of the list. */
static bool must_precede(const wired_pass *a, const wired_pass *b)
{
    graph_set contested =
        (written_by(&a->uses) & used_by(&b->uses)) | (used_by(&a->uses) & written_by(&b->uses));
    graph_set a_goes_first = a->declared | ~b->early | (a < b ? a->early & ~b->declared : 0);

    return a != b && (contested & a_goes_first) != 0;
}

/* The first in the list that waits for no other, or NO_INDEX. */
static uint32_t next_to_run(const graph_wiring *wiring, graph_set placed)
{
    for (uint32_t candidate = 0; candidate < wiring->pass_count; candidate++) {
        bool is_ready = !set_has(placed, candidate);

        for (uint32_t other = 0; other < wiring->pass_count && is_ready; other++)
            is_ready =
                set_has(placed, other) || !must_precede(&wiring->passes[other], &wiring->passes[candidate]);

        if (is_ready)
            return candidate;
    }

    return NO_INDEX;
}

static scree_status sort_passes(graph_wiring *wiring, scree_error *error)
{
    wired_pass sorted[GRAPH_MAX_PASSES];
    graph_set placed = 0;

    for (uint32_t i = 0; i < wiring->pass_count; i++) {
        uint32_t next = next_to_run(wiring, placed);

        if (next == NO_INDEX) {
            for (next = 0; set_has(placed, next);)
                next++;

            return FAIL(error, SCREE_INVALID_ARGUMENT, "the pass \"%s\" waits on a circle of passes",
                        wiring->passes[next].pass->name);
        }

        sorted[i] = wiring->passes[next];
        placed |= set_of(next);
    }

    memcpy(wiring->passes, sorted, wiring->pass_count * sizeof sorted[0]);
    return SCREE_OK;
}

scree_status wire_graph(const graph_desc *desc, graph_wiring *wiring, scree_error *error)
{
    memset(wiring, 0, sizeof *wiring);
    wiring->resources[wiring->resource_count++] = (graph_resource){
        .name = SCREEN, .image = &screen_declaration, .format = desc->screen_format, .samples = 1};

    for (const render_pass *const *pass = desc->passes; *pass; pass++) {
        if (wiring->pass_count == GRAPH_MAX_PASSES)
            return FAIL(error, SCREE_INVALID_ARGUMENT, "there are over %d passes", GRAPH_MAX_PASSES);

        wired_pass *wired = &wiring->passes[wiring->pass_count++];
        wired->pass = *pass;
        TRY(declare_all(wiring, wired, desc->samples, error));
    }

    for (uint32_t i = 0; i < wiring->pass_count; i++)
        TRY(wire_pass(wiring, &wiring->passes[i], error));

    return sort_passes(wiring, error);
}
