# The Vulkan device, and libscree-gpu: the compute kernels that run on it.

scree_glob(device_sources . device queue)
scree_add_objects(scree_device_objects ${device_sources})
target_link_libraries(scree_device_objects PRIVATE Vulkan::Vulkan)

if(SCREE_SANITIZERS MATCHES "address|leak")
    target_compile_definitions(scree_device_objects PRIVATE KEEP_DRIVER_LOADED)
endif()

set(shader_folders compute/shaders collision fracture/shaders terrain/field terrain/shaders)

scree_glob(compute_sources compute collision fracture terrain terrain/field library)
scree_add_objects(scree_compute_objects ${compute_sources})
scree_add_shaders(scree_compute_objects FOLDERS ${shader_folders} INCLUDE ${shader_folders} terrain ..)
target_link_libraries(scree_compute_objects PRIVATE Vulkan::Vulkan)

scree_add_library(scree-gpu HEADERS ${scree_SOURCE_DIR}/include/scree/gpu.h
                  OBJECTS scree_compute_objects scree_device_objects scree_core_objects
                  LINK Vulkan::Vulkan ${SCREE_SYSTEM_LIBRARIES})

# The device alone, for the renderer. Its users link libscree themselves, in whichever form they need.
scree_add_internal_archive(scree_gpu scree_device_objects)
target_link_libraries(scree_gpu PUBLIC scree_core Vulkan::Vulkan)

# All of libscree-gpu with its internals in reach, for tests, and for programs that share the renderer's copy of
# the device.
scree_add_internal_archive(scree_gpu_internal scree_compute_objects)
target_link_libraries(scree_gpu_internal PUBLIC scree_gpu scree_internal)
