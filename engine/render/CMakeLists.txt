# The renderer. It reads meshes from the inside, so it links the archive that shows them.

find_package(Freetype REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

scree_glob(sources . * batch/pool)
add_library(scree_render STATIC ${sources})
target_include_directories(scree_render PUBLIC ..)
target_link_libraries(scree_render PUBLIC scree_gpu scree_internal PRIVATE Freetype::Freetype PkgConfig::stb)
scree_add_shaders(scree_render FOLDERS shaders */shaders INCLUDE shaders/common ..)

# The font is read at run time, from here or else from where distributions keep it.
find_path(SCREE_FONT_FOLDER DejaVuSans.ttf
          PATHS /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/Library/Fonts $ENV{WINDIR}/Fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF fonts
          DOC "The folder that holds DejaVuSans.ttf and DejaVuSans-Bold.ttf")

if(SCREE_FONT_FOLDER)
    set_property(SOURCE overlay/font.c PROPERTY COMPILE_DEFINITIONS SCREE_FONT_FOLDER="${SCREE_FONT_FOLDER}")
else()
    message(WARNING "DejaVu Sans was not found. Install it (Debian's fonts-dejavu-core) before you run a program.")
endif()
