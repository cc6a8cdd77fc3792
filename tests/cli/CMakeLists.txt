# Runs the scree command as a user would.

add_library(scree_cli_test_support STATIC support/program.c)
add_dependencies(scree_cli_test_support scree_cli)
target_compile_definitions(scree_cli_test_support PRIVATE SCREE_PROGRAM="$<TARGET_FILE:scree_cli>")
target_link_libraries(scree_cli_test_support PUBLIC scree_io_test_support)

scree_add_test(cli/commands SOURCES commands.c LINK scree_cli_test_support)
scree_add_test(cli/csg SOURCES csg.c LINK scree_cli_test_support)
scree_add_test(cli/fracture SOURCES fracture.c LINK scree_cli_test_support)
scree_add_test(cli/structure SOURCES structure.c LINK scree_cli_test_support)
scree_add_test(cli/terrain SOURCES terrain.c LINK scree_cli_test_support)

if(SCREE_BUILD_GPU)
    scree_add_test(cli/gpu SOURCES gpu.c LINK scree_cli_test_support)
    set_property(TEST cli/gpu PROPERTY LABELS gpu)
endif()

# Khronos' validator runs from the build folder, where scripts/test installs it. Without it the test is skipped.
configure_file(validator/package.json validator/package.json COPYONLY)
configure_file(validator/validate.js validator/validate.js COPYONLY)
find_program(SCREE_NODE NAMES node nodejs)

if(SCREE_NODE)
    add_test(NAME cli/valid_glb COMMAND ${SCREE_NODE} validator/validate.js $<TARGET_FILE:scree_cli>)
    set_tests_properties(cli/valid_glb PROPERTIES SKIP_RETURN_CODE 77)
endif()
