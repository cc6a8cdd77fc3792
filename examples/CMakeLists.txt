# Each example is one program, in bin/examples/. README.md says what each shows.

enable_language(CXX)

function(add_example source)
    cmake_path(GET source STEM name)

    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE scree::scree ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${scree_BINARY_DIR}/bin/examples)
endfunction()

add_example(first_map.c)
add_example(first_level.c)
add_example(first_terrain.c)
add_example(first_fracture.c)
add_example(first_structure.c)
add_example(shared_world.c)
add_example(own_allocator.c)
add_example(own_jobs.cpp Threads::Threads)

if(TARGET scree::gpu)
    add_example(first_gpu.c scree::gpu)
endif()

# The rest need a physics engine.
set(required "")

if(SCREE_REQUIRE_ENGINES)
    set(required REQUIRED)
endif()

find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h ${required})
find_library(CHIPMUNK_LIBRARY chipmunk ${required})
find_package(Bullet QUIET ${required})

if(CHIPMUNK_INCLUDE_DIR AND CHIPMUNK_LIBRARY)
    add_example(chipmunk_map.c ${CHIPMUNK_LIBRARY})
    target_include_directories(chipmunk_map SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
else()
    message(STATUS "Chipmunk2D was not found, so its example is left out")
endif()

if(BULLET_FOUND)
    foreach(name bullet_fracture bullet_structure)
        add_example(${name}.cpp ${BULLET_LIBRARIES})
        target_include_directories(${name} SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    endforeach()
else()
    message(STATUS "Bullet was not found, so its examples are left out")
endif()
