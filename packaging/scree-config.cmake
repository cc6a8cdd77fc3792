# find_package(scree [COMPONENTS io gpu])
#
# Gives scree::scree, scree::io and scree::gpu. They are the static libraries unless SCREE_SHARED is on, which by
# default follows BUILD_SHARED_LIBS. An optional library is left out if it was not installed, or if it is static
# and what it links is missing. That is an error only if it is named as a component.

if(CMAKE_VERSION VERSION_LESS 3.18)
    set(scree_FOUND FALSE)
    set(scree_NOT_FOUND_MESSAGE "scree needs CMake 3.18 or later.")
    return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.18...3.25)

include("${CMAKE_CURRENT_LIST_DIR}/scree-targets.cmake")

# Gives scree::<name>_static what it links, and sets scree_<name>_MISSING to what could not be found.
function(_scree_find_dependencies name)
    cmake_parse_arguments(PARSE_ARGV 1 needed "" "" "PACKAGES;LIBRARIES;FLAGS")
    set(missing "")
    set(found "")

    if(NOT TARGET scree::${name}_static)
        return()
    endif()

    foreach(package ${needed_PACKAGES})
        find_package(${package} QUIET)
        list(APPEND found ${package}::${package})

        if(NOT TARGET ${package}::${package})
            list(APPEND missing ${package})
        endif()
    endforeach()

    foreach(library ${needed_LIBRARIES})
        string(TOUPPER SCREE_${library}_LIBRARY path)
        find_library(${path} ${library})
        list(APPEND found "${${path}}")

        if(NOT ${path})
            list(APPEND missing ${library})
        endif()
    endforeach()

    if(NOT missing)
        set_property(TARGET scree::${name}_static APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${found} ${needed_FLAGS})
    endif()

    set(scree_${name}_MISSING "${missing}" PARENT_SCOPE)
endfunction()

# Sets scree_<name>_FOUND, and if it is, lets scree::<name> stand for the kind that is wanted.
function(_scree_offer name)
    if(NOT DEFINED SCREE_SHARED)
        set(SCREE_SHARED ${BUILD_SHARED_LIBS})
    endif()

    if(SCREE_SHARED AND TARGET scree::${name}_shared)
        set(chosen scree::${name}_shared)
    elseif(TARGET scree::${name}_static AND NOT scree_${name}_MISSING)
        set(chosen scree::${name}_static)
    else()
        set(scree_${name}_FOUND FALSE PARENT_SCOPE)
        return()
    endif()

    if(NOT TARGET scree::${name})
        add_library(scree::${name} ALIAS ${chosen})
    endif()

    set(scree_${name}_FOUND TRUE PARENT_SCOPE)
endfunction()

function(_scree_require name)
    if(scree_${name}_FOUND)
        return()
    elseif(scree_${name}_MISSING)
        list(JOIN scree_${name}_MISSING ", " missing)
        set(cause "The static scree::${name} needs the development files of ${missing}. Or set SCREE_SHARED.")
    else()
        set(cause "This installation of scree has no component `${name}`.")
    endif()

    set(scree_FOUND FALSE PARENT_SCOPE)
    set(scree_NOT_FOUND_MESSAGE "${cause}" PARENT_SCOPE)
endfunction()

_scree_find_dependencies(scree PACKAGES Threads FLAGS $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
_scree_find_dependencies(io PACKAGES PNG ZLIB EXPAT LIBRARIES cjson assimp meshoptimizer)
_scree_find_dependencies(gpu PACKAGES Vulkan)

foreach(_scree_name scree io gpu)
    _scree_offer(${_scree_name})
endforeach()

foreach(_scree_name scree ${scree_FIND_COMPONENTS})
    if(_scree_name STREQUAL "scree" OR scree_FIND_REQUIRED_${_scree_name})
        _scree_require(${_scree_name})
    endif()
endforeach()

cmake_policy(POP)
