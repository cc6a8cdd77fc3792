#include "gpu/pipeline.h"

scree_status gpu_pipeline_layout_create(gpu_device *device, const VkDescriptorSetLayout *sets, uint32_t count,
                                        VkPipelineLayout *layout, scree_error *error)
{
    VkPushConstantRange push = {.stageFlags = VK_SHADER_STAGE_ALL, .size = GPU_PUSH_SIZE};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = count,
                                       .pSetLayouts = sets,
                                       .pushConstantRangeCount = 1,
                                       .pPushConstantRanges = &push};

    return gpu_check(vkCreatePipelineLayout(device->handle, &info, NULL, layout), "make a pipeline's layout",
                     error);
}

/* Stages */

typedef struct stage_list {
    VkSpecializationMapEntry entries[GPU_MAX_CONSTANTS];
    VkSpecializationInfo constants;
    VkPipelineShaderStageCreateInfo stages[2];
    uint32_t count;
} stage_list;

static void start_stages(stage_list *list, const uint32_t constants[GPU_MAX_CONSTANTS])
{
    const uint32_t size = sizeof *constants;

    *list =
        (stage_list){.constants = {GPU_MAX_CONSTANTS, list->entries, GPU_MAX_CONSTANTS * size, constants}};

    for (uint32_t id = 0; id < GPU_MAX_CONSTANTS; id++)
        list->entries[id] = (VkSpecializationMapEntry){id, id * size, size};
}

static VkResult add_stage(VkDevice device, stage_list *list, VkShaderStageFlagBits stage,
                          const gpu_shader *shader)
{
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = shader->size,
                                     .pCode = shader->words};
    VkShaderModule code;
    VkResult result = vkCreateShaderModule(device, &info, NULL, &code);

    if (result == VK_SUCCESS)
        list->stages[list->count++] =
            (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = stage,
                                              .module = code,
                                              .pName = "main",
                                              .pSpecializationInfo = &list->constants};

    return result;
}

static void end_stages(VkDevice device, const stage_list *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        vkDestroyShaderModule(device, list->stages[i].module, NULL);
}

/* Fixed functions */

typedef struct vertex_input {
    VkVertexInputBindingDescription streams[GPU_MAX_STREAMS];
    VkVertexInputAttributeDescription attributes[GPU_MAX_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo state;
} vertex_input;

static void describe_vertices(const gpu_vertex_layout *layout, vertex_input *input)
{
    uint32_t stream_count = 0, attribute_count = 0;

    for (uint32_t i = 0; layout && i < GPU_MAX_STREAMS; i++) {
        gpu_stream stream = layout->streams[i];
        VkVertexInputRate rate =
            stream.per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX;

        if (stream.stride)
            input->streams[stream_count++] = (VkVertexInputBindingDescription){i, stream.stride, rate};
    }

    for (uint32_t i = 0; layout && i < GPU_MAX_ATTRIBUTES; i++) {
        gpu_attribute attribute = layout->attributes[i];

        if (attribute.format)
            input->attributes[attribute_count++] =
                (VkVertexInputAttributeDescription){i, attribute.stream, attribute.format, attribute.offset};
    }

    input->state = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = stream_count,
        .pVertexBindingDescriptions = input->streams,
        .vertexAttributeDescriptionCount = attribute_count,
        .pVertexAttributeDescriptions = input->attributes};
}

static VkPipelineInputAssemblyStateCreateInfo describe_assembly(gpu_topology topology)
{
    static const VkPrimitiveTopology topologies[] = {
        [GPU_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        [GPU_TRIANGLE_STRIP] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
        [GPU_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
    };

    return (VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[topology]};
}

static VkPipelineRasterizationStateCreateInfo describe_raster(const gpu_device *device,
                                                              const gpu_pipeline_desc *desc)
{
    return (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = desc->depth_clamp && device->features.depthClamp,
        .polygonMode = desc->wireframe && device->features.fillModeNonSolid ? VK_POLYGON_MODE_LINE
                                                                            : VK_POLYGON_MODE_FILL,
        .cullMode = desc->cull,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = desc->depth_bias != 0 || desc->depth_slope_bias != 0,
        .depthBiasConstantFactor = desc->depth_bias,
        .depthBiasSlopeFactor = desc->depth_slope_bias,
        .lineWidth = 1,
    };
}

static VkPipelineMultisampleStateCreateInfo describe_samples(const gpu_pipeline_desc *desc)
{
    return (VkPipelineMultisampleStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)(desc->targets.samples ? desc->targets.samples : 1),
        .alphaToCoverageEnable = desc->alpha_to_coverage,
    };
}

/* Vulkan writes depth only while it tests it. */
static VkPipelineDepthStencilStateCreateInfo describe_depth(const gpu_pipeline_desc *desc)
{
    return (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = desc->depth_test || desc->depth_write,
        .depthWriteEnable = desc->depth_write,
        .depthCompareOp = desc->depth_test ? desc->depth_test : VK_COMPARE_OP_ALWAYS,
    };
}

static VkPipelineColorBlendAttachmentState describe_blend(gpu_blend blend)
{
    const VkColorComponentFlags all = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                      VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    VkBlendFactor kept = blend == GPU_BLEND_ADD ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;

    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = blend != GPU_BLEND_NONE && blend != GPU_BLEND_KEEP,
        .srcColorBlendFactor = blend == GPU_BLEND_ALPHA ? VK_BLEND_FACTOR_SRC_ALPHA : VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = kept,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = kept,
        .colorWriteMask = blend == GPU_BLEND_KEEP ? 0 : all,
    };
}

/* Pipelines */

static VkResult link_graphics(const gpu_device *device, const gpu_pipeline_desc *desc, const stage_list *list,
                              VkPipeline *pipeline)
{
    static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    static const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = COUNT_OF(dynamic_states),
        .pDynamicStates = dynamic_states};
    static const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};

    VkPipelineColorBlendAttachmentState blends[GPU_MAX_COLORS];
    uint32_t color_count = 0;

    while (color_count < GPU_MAX_COLORS && desc->targets.colors[color_count])
        blends[color_count++] = describe_blend(desc->blend);

    vertex_input vertices;
    describe_vertices(desc->vertices, &vertices);

    VkPipelineInputAssemblyStateCreateInfo assembly = describe_assembly(desc->topology);
    VkPipelineRasterizationStateCreateInfo raster = describe_raster(device, desc);
    VkPipelineMultisampleStateCreateInfo samples = describe_samples(desc);
    VkPipelineDepthStencilStateCreateInfo depth = describe_depth(desc);
    VkPipelineColorBlendStateCreateInfo blending = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = color_count,
        .pAttachments = blends};
    VkPipelineRenderingCreateInfo targets = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                             .viewMask = desc->targets.view_mask,
                                             .colorAttachmentCount = color_count,
                                             .pColorAttachmentFormats = desc->targets.colors,
                                             .depthAttachmentFormat = desc->targets.depth};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .pNext = &targets,
                                         .stageCount = list->count,
                                         .pStages = list->stages,
                                         .pVertexInputState = &vertices.state,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pDepthStencilState = &depth,
                                         .pColorBlendState = &blending,
                                         .pDynamicState = &dynamic,
                                         .layout = desc->layout};

    return vkCreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

scree_status gpu_pipeline_create(gpu_device *device, const gpu_pipeline_desc *desc, VkPipeline *pipeline,
                                 scree_error *error)
{
    stage_list list;

    *pipeline = VK_NULL_HANDLE;
    start_stages(&list, desc->constants);
    VkResult result = add_stage(device->handle, &list, VK_SHADER_STAGE_VERTEX_BIT, desc->vertex);

    if (result == VK_SUCCESS && desc->fragment)
        result = add_stage(device->handle, &list, VK_SHADER_STAGE_FRAGMENT_BIT, desc->fragment);

    if (result == VK_SUCCESS)
        result = link_graphics(device, desc, &list, pipeline);

    end_stages(device->handle, &list);
    return gpu_check(result, "make a pipeline", error);
}

scree_status gpu_kernel_create(gpu_device *device, const gpu_kernel_desc *desc, VkPipeline *pipeline,
                               scree_error *error)
{
    stage_list list;

    *pipeline = VK_NULL_HANDLE;
    start_stages(&list, desc->constants);
    VkResult result = add_stage(device->handle, &list, VK_SHADER_STAGE_COMPUTE_BIT, desc->shader);

    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage = list.stages[0],
                                        .layout = desc->layout};

    if (result == VK_SUCCESS)
        result = vkCreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, pipeline);

    end_stages(device->handle, &list);
    return gpu_check(result, "make a compute pipeline", error);
}
