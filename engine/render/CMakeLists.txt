# The renderer. It reads meshes from the inside, so it links the archive that shows them.

find_package(Freetype REQUIRED)

scree_glob(sources . description frame graph display material batch overlay passes)
add_library(scree_render STATIC ${sources})
target_include_directories(scree_render PUBLIC ..)
target_link_libraries(scree_render PUBLIC scree_gpu scree_internal PRIVATE Freetype::Freetype)
scree_add_shaders(scree_render FOLDERS shaders overlay/shaders INCLUDE shaders)
