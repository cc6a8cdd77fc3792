# The manual page of the scree command, and its completion in three shells. All are written from what its --help
# prints, so they say what its tables of options do.

file(GLOB sources CONFIGURE_DEPENDS *.cmake *.in)

add_custom_command(
    OUTPUT scree.1 scree.bash _scree scree.fish
    COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:scree_cli>"
            -DVERSION=${scree_VERSION} -P ${CMAKE_CURRENT_SOURCE_DIR}/write.cmake
    DEPENDS scree_cli ${sources}
    COMMENT "Writing the manual page and the completions"
    VERBATIM)

add_custom_target(scree_manual ALL DEPENDS scree.1 scree.bash _scree scree.fish)

set(here ${CMAKE_CURRENT_BINARY_DIR})
set(data ${CMAKE_INSTALL_DATAROOTDIR})

install(FILES ${here}/scree.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${here}/scree.bash DESTINATION ${data}/bash-completion/completions RENAME scree)
install(FILES ${here}/scree.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES ${here}/_scree DESTINATION ${data}/zsh/site-functions)

# Debian's zsh reads site-functions only under /usr/local.
if(EXISTS /etc/debian_version)
    install(FILES ${here}/_scree DESTINATION ${data}/zsh/vendor-completions)
endif()
