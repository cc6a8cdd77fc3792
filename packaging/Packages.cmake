# What cpack makes: an archive, and on Debian and its kin a .deb.

set(CPACK_PACKAGE_VENDOR "The scree authors")
set(CPACK_PACKAGE_CONTACT "The scree authors")
set(CPACK_PACKAGE_DIRECTORY ${scree_BINARY_DIR}/packages)
set(CPACK_OUTPUT_CONFIG_FILE ${scree_BINARY_DIR}/CPackConfig.cmake)
set(CPACK_SOURCE_OUTPUT_CONFIG_FILE ${scree_BINARY_DIR}/CPackSourceConfig.cmake)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/build(-[a-z]+)?/" "/node_modules/")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_RESOURCE_FILE_LICENSE ${scree_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
string(TOLOWER scree-${scree_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)

if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
    set(CPACK_GENERATOR TGZ DEB)
else()
    set(CPACK_GENERATOR TGZ)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A C library that edits 2D maps, brush levels and voxel terrain, and fractures\nmodels, while a game runs.")

# dpkg-shlibdeps names the libraries that are linked. The rest is what it cannot see: the font, a driver, and what
# the static libraries need.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(recommended)

if(SCREE_BUILD_RENDER)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
endif()

if(SCREE_BUILD_IO)
    list(APPEND recommended libpng-dev zlib1g-dev libexpat1-dev libcjson-dev libassimp-dev libmeshoptimizer-dev)
endif()

if(SCREE_BUILD_GPU)
    list(APPEND recommended libvulkan-dev "mesa-vulkan-drivers | vulkan-icd")
endif()

list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

include(CPack)
