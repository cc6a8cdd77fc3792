# Runs scree-server, and scree-game as its clients, as a user would.

add_library(scree_server_user STATIC support/process.c)
add_dependencies(scree_server_user scree_server)
target_compile_definitions(scree_server_user PUBLIC _XOPEN_SOURCE=700 SERVER_PROGRAM="$<TARGET_FILE:scree_server>")
target_include_directories(scree_server_user SYSTEM PUBLIC ${SCREE_CJSON_INCLUDE_DIR})
target_link_libraries(scree_server_user PUBLIC scree_test_support scree_console ${SCREE_CJSON_LIBRARY})

scree_add_test(server/command_line SOURCES test_command_line.c LINK scree_server_user)

if(SCREE_BUILD_GAME)
    foreach(name matches misconduct partings)
        scree_add_test(server/${name} SOURCES test_${name}.c LINK scree_server_user scree_rules_test_support)
        add_dependencies(test_server_${name} scree_game)
        target_compile_definitions(test_server_${name} PRIVATE GAME_PROGRAM="$<TARGET_FILE:scree_game>")
    endforeach()
endif()

# Sanitizers bring libraries of their own.
if(SCREE_SANITIZERS OR NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    return()
endif()

add_test(NAME server/needs_no_graphics COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:scree_server>
                                               -P ${CMAKE_CURRENT_SOURCE_DIR}/test_libraries.cmake)

add_test(NAME server/builds_alone
         COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${scree_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/alone
                 --build-generator ${CMAKE_GENERATOR} --build-noclean --build-target scree_server
                 --build-options -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_BUILD_TYPE=None
                                 -DSCREE_BUILD_GPU=OFF -DSCREE_BUILD_IO=OFF -DSCREE_BUILD_TESTS=OFF
                                 -DCMAKE_DISABLE_FIND_PACKAGE_Vulkan=ON -DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON
                 --test-command bin/scree-server --listen 127.0.0.1:0 --asteroids 1 --ticks 1)
