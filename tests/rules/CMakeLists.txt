# The rules' tests: a program for each test_*.c of each folder.

scree_glob(sources support)
add_library(scree_rules_test_support STATIC ${sources})
target_link_libraries(scree_rules_test_support PUBLIC scree_rules scree_test_support)

file(GLOB sources CONFIGURE_DEPENDS */test_*.c)

if(SCREE_BUILD_NET)
    target_link_libraries(scree_rules_test_support PUBLIC scree_multiplayer scree_net_test_support)
else()
    list(FILTER sources EXCLUDE REGEX "/(protocol|server|client)/[^/]*$")
endif()

foreach(source ${sources})
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^test_" "" stem ${stem})
    scree_add_test(rules/${stem} SOURCES ${source} LINK scree_rules_test_support)
endforeach()

scree_use_threads(IN_PART rules/blows rules/dealing rules/match rules/replay rules/ships)

if(SCREE_BUILD_NET)
    scree_use_threads(rules/client_loading)
endif()
