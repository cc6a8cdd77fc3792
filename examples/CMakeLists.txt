# Each C file is one program, in bin/examples/.

scree_glob(sources .)

if(NOT TARGET scree::scree-gpu)
    list(FILTER sources EXCLUDE REGEX "/first_gpu\\.c$")
endif()

foreach(source ${sources})
    cmake_path(GET source STEM name)

    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE scree::scree)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${scree_BINARY_DIR}/bin/examples)
endforeach()

if(TARGET first_gpu)
    target_link_libraries(first_gpu PRIVATE scree::scree-gpu)
endif()
