# Each C file is one program, in bin/examples/.

scree_glob(sources .)

foreach(source ${sources})
    cmake_path(GET source STEM name)

    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE scree::scree)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${scree_BINARY_DIR}/bin/examples)
endforeach()
