# Runs the scree command as a user would.

scree_add_test(cli/commands SOURCES commands.c LINK scree_io_test_support)
add_dependencies(test_cli_commands scree_cli)
target_compile_definitions(test_cli_commands PRIVATE SCREE_PROGRAM="$<TARGET_FILE:scree_cli>")
