# The files in which profiles of the module show the most time. They are compiled for speed, and the rest for size.

set(hot_files)

get_target_property(kernels scree_api_objects SOURCES)
list(FILTER kernels INCLUDE REGEX "_kernel_wasm\\.c$")
list(TRANSFORM hot_files PREPEND ${scree_SOURCE_DIR}/src/)

set_property(SOURCE ${hot_files} ${kernels} DIRECTORY ${scree_SOURCE_DIR} APPEND PROPERTY COMPILE_OPTIONS -O2)
