# What cmake --install puts in place. No installed file holds the prefix, so all of it may be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Builds all that is installed, and nothing else.
add_custom_target(scree_installed)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/scree)

# The prefix, as seen from the folder of the .pc files.
file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX}/)
string(REGEX REPLACE "/$" "" pc_prefix ${pc_prefix})
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_LIBDIR BASE_DIRECTORY "\${prefix}" OUTPUT_VARIABLE pc_libdir)
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_INCLUDEDIR BASE_DIRECTORY "\${prefix}" OUTPUT_VARIABLE pc_includedir)

# install_library(<target> <description> <linker flags of what the static library needs>)
function(install_library target description private_flags)
    if(NOT TARGET ${target})
        return()
    endif()

    set(targets ${target})

    if(TARGET ${target}-shared)
        list(APPEND targets ${target}-shared)
    endif()

    # The others need libscree, and look for it beside themselves.
    if(NOT target STREQUAL "scree")
        set(requirements "scree = ${scree_VERSION}")
        set_target_properties(${targets} PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
    endif()

    get_target_property(headers ${target} SCREE_HEADERS)
    configure_file(library.pc.in ${target}.pc @ONLY)

    add_dependencies(scree_installed ${targets})
    install(TARGETS ${targets} EXPORT scree INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/scree)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(NOT WIN32)
    set(system_flags "-pthread -lm")
endif()

install_library(scree "${scree_DESCRIPTION}" "${system_flags}")
install_library(scree-io "File formats for scree" "-lassimp -lmeshoptimizer -lcjson -lexpat -lpng -lz")
install_library(scree-gpu "Compute shaders for scree" "-lvulkan")

# The API only grows, so any later version will do.
write_basic_package_version_file(scree-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(EXPORT scree NAMESPACE scree:: FILE scree-targets.cmake DESTINATION ${package_folder})
install(FILES scree-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/scree-config-version.cmake DESTINATION ${package_folder})

# The programs link scree statically, and hold their own shaders.
foreach(program scree_cli scree_sandbox scree_game scree_server)
    if(TARGET ${program})
        add_dependencies(scree_installed ${program})
        install(TARGETS ${program})
    endif()
endforeach()

install(FILES ../LICENSE ../README.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/scree)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/scree)

# These are made by running the command.
if(TARGET scree_cli AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
    add_subdirectory(manual)
    add_dependencies(scree_installed scree_manual)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(Packages.cmake)
endif()
