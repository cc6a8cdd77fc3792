# The tests of libscree-io, which reach it through scree/io.h alone.

find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)

scree_glob(io_support_sources support)
add_library(scree_io_test_support STATIC ${io_support_sources})
target_include_directories(scree_io_test_support SYSTEM PUBLIC ${SCREE_CJSON_INCLUDE_DIR} ${SCREE_ASSIMP_INCLUDE_DIR})
target_compile_definitions(scree_io_test_support PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(scree_io_test_support PUBLIC scree_test_support scree-io PNG::PNG ZLIB::ZLIB)

scree_glob(io_tests .)

foreach(source ${io_tests})
    cmake_path(GET source STEM stem)
    scree_add_test(io/${stem} SOURCES ${source} LINK scree_io_test_support)
endforeach()

scree_use_threads(io/threads)
