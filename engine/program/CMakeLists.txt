# What the programs share: options, messages, files, screenshots, timing, and updates in the background.
# Its users link src/core.

function(add_program_library target)
    add_library(${target} STATIC ${ARGN})
    target_include_directories(${target} PUBLIC .. ${scree_SOURCE_DIR}/include ${scree_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:_POSIX_C_SOURCE=200809L>)
endfunction()

# The part that needs nothing but the system, for a program that reads and draws nothing.
set(console_sources clock.c interruption.c metronome.c options.c terminal.c timings.c)
add_program_library(scree_console ${console_sources})
target_link_libraries(scree_console PUBLIC scree_core)

if(SCREE_BUILD_IO)
    find_package(PNG REQUIRED)

    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
    list(REMOVE_ITEM sources ${console_sources})
    add_program_library(scree_program ${sources} $<TARGET_OBJECTS:scree_console>)
    target_link_libraries(scree_program PRIVATE PNG::PNG)
    target_compile_definitions(scree_program PRIVATE $<$<BOOL:${SCREE_BUILD_GPU}>:PROGRAM_HAS_GPU>)
endif()
