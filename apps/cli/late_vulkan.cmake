# Letting a program start where there is no Vulkan, as delay loading does on Windows.

# scree_load_vulkan_late(<target>)
#
# The target gets functions of its own under Vulkan's names, so the linker leaves the loader out. Each calls through
# an entry of a table, which common/vulkan_loader.c fills. They are made from Vulkan's header.
function(scree_load_vulkan_late target)
    file(READ ${Vulkan_INCLUDE_DIR}/vulkan/vulkan_core.h header)
    string(REGEX MATCHALL "VKAPI_ATTR [A-Za-z0-9_]+ VKAPI_CALL vk[A-Za-z0-9]+\\([^)]*\\)" prototypes "${header}")

    # Those of Vulkan 1.3 and of surfaces, which all come before the swapchain's.
    string(REGEX MATCH "#define VK_VERSION_1_4 1.*#define VK_KHR_surface 1" later_versions "${header}")
    set(count 0)

    foreach(prototype ${prototypes})
        string(REGEX MATCH "VKAPI_ATTR ([^ ]+) VKAPI_CALL ([^(]+)\\((.*)\\)" unused "${prototype}")
        set(type ${CMAKE_MATCH_1})
        set(name ${CMAKE_MATCH_2})
        set(parameters "${CMAKE_MATCH_3}")

        if(name STREQUAL "vkCreateSwapchainKHR")
            break()
        elseif(later_versions MATCHES "VKAPI_CALL ${name}\\(")
            continue()
        endif()

        string(REGEX REPLACE "[^,]*[ *]([A-Za-z0-9]+)(\\[[0-9]+\\])?" "\\1" arguments "${parameters}")
        set(call "((PFN_${name})vulkan_entries[${count}].function)(${arguments})")

        if(NOT type STREQUAL "void")
            string(PREPEND call "return ")
        endif()

        string(APPEND entries "    {\"${name}\", NULL},\n")
        string(APPEND functions "\n${prototype}\n{\n    ${call};\n}\n")
        math(EXPR count "${count} + 1")
    endforeach()

    file(CONFIGURE OUTPUT vulkan_entries.c @ONLY CONTENT [[
#include "cli/common/vulkan_loader.h"

#include <vulkan/vulkan_core.h>

vulkan_entry vulkan_entries[] = {
@entries@    {NULL, NULL},
};
@functions@]])

    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/vulkan_entries.c)
    set_property(SOURCE common/vulkan_loader.c PROPERTY COMPILE_DEFINITIONS LOADS_VULKAN_LATE)
    target_link_options(${target} PRIVATE LINKER:--as-needed)
    target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
endfunction()
