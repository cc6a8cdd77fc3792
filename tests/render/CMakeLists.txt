# The renderer's tests, with helpers of their own.

pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

scree_glob(support_sources support)
add_library(scree_render_test_support STATIC ${support_sources})
target_link_libraries(scree_render_test_support PUBLIC scree_test_support scree_render PkgConfig::stb)
scree_add_shaders(scree_render_test_support FOLDERS graph/shaders)

file(GLOB sources CONFIGURE_DEPENDS test_*.c */test_*.c)

if(NOT SCREE_BUILD_IO)
    list(FILTER sources EXCLUDE REGEX "test_rig_files")
endif()

foreach(source ${sources})
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^test_" "" stem ${stem})
    scree_add_test(render/${stem} SOURCES ${source} LINK scree_render_test_support)
    scree_use_gpu(render/${stem})
endforeach()

# These draw by multiview.
scree_repeat_on_newer_driver(render/cloaks render/nebulae render/recording render/shadows render/shadow_flaws render/penumbrae
                             render/fading_shadows)

# These draw models from files.
if(SCREE_BUILD_IO)
    target_link_libraries(test_render_rig_files PRIVATE scree-io)
    target_link_libraries(test_render_textures PRIVATE scree-io)
    target_compile_definitions(test_render_textures PRIVATE HAS_FILE_FORMATS)
endif()
