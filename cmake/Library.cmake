# Declaring libraries that export scree_* and nothing else.
#
# Hidden visibility does that for a shared library. In an archive a hidden symbol still clashes with the
# user's own of the same name, so on ELF systems the objects are linked into one, whose hidden symbols are
# then made local. Elsewhere a static library is a plain archive.

include(CheckLinkerFlag)

# The number in a shared library's name.
file(STRINGS ${scree_SOURCE_DIR}/include/scree/base.h SCREE_API_VERSION REGEX "^#define SCREE_API_VERSION ")
string(REGEX MATCH "[0-9]+" SCREE_API_VERSION ${SCREE_API_VERSION})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scree_SOURCE_DIR}/include/scree/base.h)

get_property(SCREE_CAN_SHARE GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)

if(SCREE_SHARED AND SCREE_CAN_SHARE)
    set(SCREE_KIND shared)
else()
    set(SCREE_KIND static)
endif()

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

# The linker of a DLL is given a list of what to export, so that the same objects suit the static library.
function(_scree_export_from_dll target)
    set(definition "EXPORTS\n")

    foreach(header ${ARGN})
        file(READ ${header} text)
        string(REGEX MATCHALL "\nSCREE_API [^(]+" declarations "${text}")
        list(TRANSFORM declarations REPLACE ".*[ *\n](scree_[a-z0-9_]+)$" "    \\1\n")
        string(APPEND definition ${declarations})
    endforeach()

    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    file(CONFIGURE OUTPUT ${target}.def CONTENT ${definition})
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
endfunction()

function(_scree_add_static_library target)
    if(SCREE_CAN_SEAL_ARCHIVES)
        _scree_add_sealed_archive(${target} ${ARGN})
    else()
        _scree_list_objects(objects ${ARGN})
        add_library(${target} STATIC ${objects})
    endif()

    # There the plain name belongs to the DLL's import library.
    if(MSVC)
        set_target_properties(${target} PROPERTIES OUTPUT_NAME ${target}-static)
    endif()
endfunction()

function(_scree_add_shared_library target file_name)
    _scree_list_objects(objects ${ARGN})
    add_library(${target} SHARED ${objects})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} SOVERSION ${SCREE_API_VERSION})

    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT SCREE_SANITIZERS AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
        target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
endfunction()

# scree_add_library(<target> HEADERS <header>... OBJECTS <objects>... [LINK <library>...])
#
# A public library, twice from the same objects: <target> is static, and <target>-shared is shared. Users know
# scree-io as scree::io_static and scree::io_shared, and as scree::io, which is the one that SCREE_SHARED picks.
# All but libscree link libscree. One that uses src/core lists scree_core_objects, and so has a private copy.
function(scree_add_library target)
    cmake_parse_arguments(PARSE_ARGV 1 library "" "" "HEADERS;OBJECTS;LINK")
    string(REGEX REPLACE "^scree-" "" name ${target})
    set(static ${target})
    set(shared ${target}-shared)
    set(kinds static)

    _scree_add_static_library(${static} ${library_OBJECTS})

    if(SCREE_CAN_SHARE)
        list(APPEND kinds shared)
        _scree_add_shared_library(${shared} ${target} ${library_OBJECTS})

        if(WIN32)
            _scree_export_from_dll(${shared} ${library_HEADERS})
        endif()
    endif()

    foreach(kind ${kinds})
        set_target_properties(${${kind}} PROPERTIES EXPORT_NAME ${name}_${kind} SCREE_HEADERS "${library_HEADERS}")
        target_include_directories(${${kind}} INTERFACE $<BUILD_INTERFACE:${scree_SOURCE_DIR}/include>)
        add_library(scree::${name}_${kind} ALIAS ${${kind}})

        if(NOT target STREQUAL "scree")
            target_link_libraries(${${kind}} PUBLIC scree::scree_${kind})
        endif()

        # A project that only links scree builds only the kind that it links.
        if(NOT SCREE_INSTALL AND NOT SCREE_BUILD_TESTS AND NOT kind STREQUAL SCREE_KIND)
            set_target_properties(${${kind}} PROPERTIES EXCLUDE_FROM_ALL ON)
        endif()
    endforeach()

    # The installed package finds these anew, on its user's machine.
    target_link_libraries(${static} PUBLIC "$<BUILD_INTERFACE:${library_LINK}>")

    if(SCREE_CAN_SHARE)
        target_link_libraries(${shared} PRIVATE ${library_LINK})
    endif()

    add_library(scree::${name} ALIAS ${${SCREE_KIND}})
endfunction()

# scree_link_objects_first(<library>): for one whose users link both libscree's internals, as the physics does, and
# libscree-io, which wants the sealed library. Taking all of the objects first leaves the linker nothing to want from
# that, so a program has one copy.
function(scree_link_objects_first library)
    target_link_libraries(${library} INTERFACE $<TARGET_OBJECTS:scree_core_objects> $<TARGET_OBJECTS:scree_api_objects>)
endfunction()
