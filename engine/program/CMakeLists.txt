# What the programs share: options, messages, the clock, and updates in the background.
# Its users link src/core.

scree_glob(sources .)
add_library(scree_program STATIC ${sources})
target_include_directories(scree_program PUBLIC .. ${scree_SOURCE_DIR}/include ${scree_SOURCE_DIR}/src)
target_compile_definitions(scree_program PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:_POSIX_C_SOURCE=200809L>)
target_compile_definitions(scree_program PRIVATE $<$<BOOL:${SCREE_BUILD_GPU}>:PROGRAM_HAS_GPU>)
