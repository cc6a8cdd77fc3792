# Connections, directly and through a relay that other folders' tests use too.

scree_glob(sources support)
add_library(scree_net_test_support STATIC ${sources})
target_link_libraries(scree_net_test_support PUBLIC scree_net scree_test_support)
target_compile_definitions(scree_net_test_support PRIVATE _POSIX_C_SOURCE=200809L)

file(GLOB sources CONFIGURE_DEPENDS test_*.c)

foreach(source ${sources})
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^test_" "" stem ${stem})
    scree_add_test(net/${stem} SOURCES ${source} LINK scree_net_test_support)
endforeach()

scree_use_threads(net/bad_networks net/relay)
