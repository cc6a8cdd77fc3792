# Compiling GLSL to SPIR-V at build time, and embedding it.

find_program(SCREE_GLSLANG NAMES glslangValidator glslang HINTS $ENV{VULKAN_SDK}/bin)

if(NOT SCREE_GLSLANG)
    message(FATAL_ERROR "Shaders need glslang (Debian's glslang-tools). Or configure with -DSCREE_BUILD_GPU=OFF.")
endif()

# scree_add_shaders(<target> FOLDERS <folder>... [INCLUDE <folder>...])
#
# Embeds each .vert, .frag and .comp file of the folders in the target: sky.frag becomes
# `const gpu_shader sky_frag`. With GL_GOOGLE_include_directive, a shader may #include files from its own folder
# and from those named. Folders are relative to the caller's.
function(scree_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 shader "" "" "FOLDERS;INCLUDE")
    list(TRANSFORM shader_INCLUDE PREPEND -I${CMAKE_CURRENT_SOURCE_DIR}/)
    list(TRANSFORM shader_FOLDERS PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)

    foreach(folder ${shader_FOLDERS})
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.vert ${folder}/*.frag ${folder}/*.comp)

        foreach(source ${sources})
            _scree_add_shader(${target} ${source} ${shader_INCLUDE})
        endforeach()
    endforeach()
endfunction()

function(_scree_add_shader target source)
    cmake_path(GET source FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} symbol)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/spirv/${symbol})

    add_custom_command(
        OUTPUT ${stem}.inc
        COMMAND ${SCREE_GLSLANG} --quiet --target-env vulkan1.3 ${ARGN} -x -o ${stem}.inc --depfile ${stem}.d
                ${source}
        DEPENDS ${source}
        DEPFILE ${stem}.d
        COMMENT "Compiling the shader ${name}"
        VERBATIM)

    file(CONFIGURE OUTPUT ${stem}.c @ONLY CONTENT [[
#include "gpu/shader.h"

static const uint32_t words[] = {
#include "@symbol@.inc"
};

const gpu_shader @symbol@ = {words, sizeof words};
]])

    set_property(SOURCE ${stem}.c PROPERTY OBJECT_DEPENDS ${stem}.inc)
    target_sources(${target} PRIVATE ${stem}.c)
endfunction()
