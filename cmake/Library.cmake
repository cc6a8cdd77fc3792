# Declaring libraries that export scree_* and nothing else.
#
# Hidden visibility does that for a shared library. In an archive a hidden symbol still clashes with the
# user's own of the same name, so on ELF systems the objects are linked into one, whose hidden symbols are
# then made local. Elsewhere a static library is a plain archive.

include(CheckLinkerFlag)
include(GNUInstallDirs)

# Section groups are dissolved, because a linker may drop a group that a local symbol still points into.
set(SCREE_PARTIAL_LINK_FLAGS -r -nostdlib -fno-sanitize=all -Wl,--force-group-allocation)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY AND NOT CMAKE_C_FLAGS MATCHES "-flto")
    check_linker_flag(C "${SCREE_PARTIAL_LINK_FLAGS}" SCREE_CAN_SEAL_ARCHIVES)
endif()

# scree_glob(<variable> <folder>...): the C files of the folders, which are relative to the caller's.
function(scree_glob variable)
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
    list(TRANSFORM ARGN APPEND /*.c)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# scree_add_objects(<target> <source>...): code for a library, with the public and internal headers in reach.
function(scree_add_objects target)
    add_library(${target} OBJECT ${ARGN})
    target_include_directories(${target} PRIVATE ${scree_SOURCE_DIR}/include ${scree_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:SCREE_BUILDING_DLL>)

    # A partial link needs machine code, which link-time optimisation would put off.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF)
endfunction()

function(_scree_list_objects variable)
    list(TRANSFORM ARGN REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>")
    set(${variable} ${ARGN} PARENT_SCOPE)
endfunction()

# scree_add_internal_archive(<target> <objects>...): an archive whose users may include "core/arena.h".
function(scree_add_internal_archive target)
    _scree_list_objects(objects ${ARGN})
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${objects})
    target_include_directories(${target} PUBLIC ${scree_SOURCE_DIR}/include ${scree_SOURCE_DIR}/src)
    target_link_libraries(${target} PUBLIC ${SCREE_SYSTEM_LIBRARIES})
endfunction()

function(_scree_add_sealed_archive target)
    _scree_list_objects(objects ${ARGN})
    set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${target}$<CONFIG>.o)
    separate_arguments(machine_flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")

    if(CMAKE_C_COMPILER_TARGET)
        list(APPEND machine_flags --target=${CMAKE_C_COMPILER_TARGET})
    endif()

    add_custom_command(
        OUTPUT ${sealed}
        COMMAND ${CMAKE_C_COMPILER} ${machine_flags} ${SCREE_PARTIAL_LINK_FLAGS} -o ${sealed} ${objects}
        COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${sealed}
        DEPENDS ${ARGN} ${objects}
        COMMENT "Hiding the internals of ${target}"
        COMMAND_EXPAND_LISTS VERBATIM)

    add_library(${target} STATIC ${sealed})
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
endfunction()

# scree_add_library_of_type(<target> STATIC|SHARED OBJECTS <objects>... [LINK <library>...])
function(scree_add_library_of_type target type)
    cmake_parse_arguments(PARSE_ARGV 2 library "" "" "OBJECTS;LINK")

    if(type STREQUAL "STATIC" AND SCREE_CAN_SEAL_ARCHIVES)
        _scree_add_sealed_archive(${target} ${library_OBJECTS})
    else()
        _scree_list_objects(objects ${library_OBJECTS})
        add_library(${target} ${type} ${objects})
    endif()

    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${scree_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${target} PUBLIC ${library_LINK})
    set_target_properties(${target} PROPERTIES VERSION ${scree_VERSION} SOVERSION ${scree_VERSION_MAJOR})
endfunction()

# scree_add_library(<target> OBJECTS <objects>... [LINK <library>...])
#
# A public library, also known as scree::<target>: shared under BUILD_SHARED_LIBS, and otherwise static.
# One that uses src/core lists scree_core_objects, and so has a private copy.
function(scree_add_library target)
    if(BUILD_SHARED_LIBS)
        scree_add_library_of_type(${target} SHARED ${ARGN})
    else()
        scree_add_library_of_type(${target} STATIC ${ARGN})
    endif()

    add_library(scree::${target} ALIAS ${target})

    if(SCREE_INSTALL)
        install(TARGETS ${target})
    endif()
endfunction()

if(SCREE_INSTALL)
    install(DIRECTORY ${scree_SOURCE_DIR}/include/scree TYPE INCLUDE)
endif()

# scree_link_objects_first(<library>): for one whose users link both libscree's internals, as the physics does, and
# libscree-io, which wants the sealed library. Taking all of the objects first leaves the linker nothing to want from
# that, so a program has one copy.
function(scree_link_objects_first library)
    target_link_libraries(${library} INTERFACE $<TARGET_OBJECTS:scree_core_objects> $<TARGET_OBJECTS:scree_api_objects>)
endfunction()
