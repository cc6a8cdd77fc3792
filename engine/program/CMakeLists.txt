# What the programs share: options, messages, files, screenshots, timing, and updates in the background.
# Its users link src/core.

find_package(PNG REQUIRED)

scree_glob(sources .)
add_library(scree_program STATIC ${sources})
target_include_directories(scree_program PUBLIC .. ${scree_SOURCE_DIR}/include ${scree_SOURCE_DIR}/src)
target_link_libraries(scree_program PRIVATE PNG::PNG)
target_compile_definitions(scree_program PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:_POSIX_C_SOURCE=200809L>)
target_compile_definitions(scree_program PRIVATE $<$<BOOL:${SCREE_BUILD_GPU}>:PROGRAM_HAS_GPU>)
