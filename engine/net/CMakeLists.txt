# Connections over UDP. ENet stays behind this folder.

find_package(PkgConfig REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet>=1.3.14)

scree_glob(sources .)
add_library(scree_net STATIC ${sources})
target_include_directories(scree_net PUBLIC ..)
target_link_libraries(scree_net PUBLIC scree_core PRIVATE PkgConfig::enet)
