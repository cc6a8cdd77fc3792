# libscree-io: the file formats.

find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(EXPAT REQUIRED)
find_path(SCREE_CJSON_INCLUDE_DIR cJSON.h PATH_SUFFIXES cjson REQUIRED)
find_library(SCREE_CJSON_LIBRARY cjson REQUIRED)
find_path(SCREE_ASSIMP_INCLUDE_DIR assimp/cimport.h REQUIRED)
find_library(SCREE_ASSIMP_LIBRARY assimp REQUIRED)
find_path(SCREE_MESHOPT_INCLUDE_DIR meshoptimizer.h REQUIRED)
find_library(SCREE_MESHOPT_LIBRARY meshoptimizer REQUIRED)

scree_glob(io_sources . export fbx gltf image level map model optimize rig svg terrain)
scree_add_objects(scree_io_objects ${io_sources})
target_include_directories(scree_io_objects SYSTEM PRIVATE ${SCREE_CJSON_INCLUDE_DIR} ${SCREE_ASSIMP_INCLUDE_DIR}
                                                           ${SCREE_MESHOPT_INCLUDE_DIR})
target_link_libraries(scree_io_objects PRIVATE PNG::PNG ZLIB::ZLIB EXPAT::EXPAT)
target_compile_definitions(scree_io_objects PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:_XOPEN_SOURCE=700>)

scree_add_library(scree-io HEADERS ${scree_SOURCE_DIR}/include/scree/io.h OBJECTS scree_io_objects scree_core_objects
                  LINK PNG::PNG ZLIB::ZLIB EXPAT::EXPAT ${SCREE_CJSON_LIBRARY} ${SCREE_ASSIMP_LIBRARY}
                       ${SCREE_MESHOPT_LIBRARY} ${SCREE_SYSTEM_LIBRARIES})
