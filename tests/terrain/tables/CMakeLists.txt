# The generator of the mesher's table. To renew it: bin/make_cases > src/terrain/mesher/cases.c

set(mesher ${scree_SOURCE_DIR}/src/terrain/mesher)

add_executable(make_cases make_cases.c ${mesher}/contour.c)
target_include_directories(make_cases PRIVATE ${scree_SOURCE_DIR}/src)

add_test(NAME terrain/tables/cases
         COMMAND ${CMAKE_COMMAND} -DGENERATOR=$<TARGET_FILE:make_cases> -DTABLE=${mesher}/cases.c
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/test_table.cmake)
