# The Vulkan device. Its users link libscree themselves, in whichever form they need.

find_package(Vulkan 1.3 REQUIRED)

scree_glob(sources . device queue)
add_library(scree_gpu STATIC ${sources})
target_link_libraries(scree_gpu PUBLIC scree_core Vulkan::Vulkan)

if(SCREE_SANITIZERS MATCHES "address|leak")
    target_compile_definitions(scree_gpu PRIVATE KEEP_DRIVER_LOADED)
endif()
