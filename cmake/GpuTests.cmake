# The environment of a test that uses Vulkan.

# Older validation layers, Debian 12's among them, miss hazards in dynamic rendering. scripts/test installs
# conda-forge's in the default place where it can.
set(SCREE_VALIDATION_PREFIX ${scree_SOURCE_DIR}/build-tools/validation CACHE PATH
    "Where a newer Vulkan validation layer than the system's may be installed")

set(SCREE_GPU_ENVIRONMENT VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC=true)

# The older layer and the newer driver leak their own C++ objects. scree's come from malloc, so their leaks still show.
file(WRITE ${scree_BINARY_DIR}/cxx_leaks.txt "leak:operator new\n")
set(SCREE_EXCUSE_CXX_LEAKS LSAN_OPTIONS=print_suppressions=0:suppressions=${scree_BINARY_DIR}/cxx_leaks.txt)

# The newer layer brings the C++ library that it was built for. The rest of its prefix, such as its own libX11,
# must not take the place of the system's.
if(EXISTS ${SCREE_VALIDATION_PREFIX}/share/vulkan/explicit_layer.d)
    file(MAKE_DIRECTORY ${scree_BINARY_DIR}/validation)

    foreach(library libVkLayer_khronos_validation.so libstdc++.so.6 libgcc_s.so.1)
        file(CREATE_LINK ${SCREE_VALIDATION_PREFIX}/lib/${library} ${scree_BINARY_DIR}/validation/${library} SYMBOLIC)
    endforeach()

    list(APPEND SCREE_GPU_ENVIRONMENT VK_LAYER_PATH=${SCREE_VALIDATION_PREFIX}/share/vulkan/explicit_layer.d
                LD_LIBRARY_PATH=${scree_BINARY_DIR}/validation SCREE_TEST_NEWER_VALIDATION=1)
else()
    list(APPEND SCREE_GPU_ENVIRONMENT ${SCREE_EXCUSE_CXX_LEAKS})
endif()

# The layer and the driver have threads of their own, whose atomics ThreadSanitizer cannot see.
if(SCREE_SANITIZERS MATCHES thread)
    file(WRITE ${scree_BINARY_DIR}/driver_races.txt "race:libVkLayer_khronos_validation.so\nrace:libvulkan_lvp.so\n")
    list(APPEND SCREE_GPU_ENVIRONMENT TSAN_OPTIONS=suppressions=${scree_BINARY_DIR}/driver_races.txt)
endif()

# scree_use_gpu(<test>...): gives tests of the caller's folder the best validation that there is.
function(scree_use_gpu)
    set_property(TEST ${ARGN} APPEND PROPERTY ENVIRONMENT ${SCREE_GPU_ENVIRONMENT})
    set_property(TEST ${ARGN} APPEND PROPERTY LABELS gpu)
endfunction()

# Debian 12's lavapipe gets multiview wrong, so the renderer avoids it there. scripts/test installs a newer one too.
set(SCREE_LAVAPIPE_PREFIX ${scree_SOURCE_DIR}/build-tools/lavapipe CACHE PATH
    "Where a newer lavapipe than the system's may be installed")

file(GLOB SCREE_NEWER_DRIVER ${SCREE_LAVAPIPE_PREFIX}/share/vulkan/icd.d/lvp_icd.*.json)

# scree_repeat_on_newer_driver(<test>...): adds <test>-newer-driver for each of these from scree_add_test.
function(scree_repeat_on_newer_driver)
    foreach(test ${ARGN})
        string(REPLACE / _ program ${test})
        add_test(NAME ${test}-newer-driver COMMAND test_${program})
        set_property(TEST ${test}-newer-driver PROPERTY ENVIRONMENT SCREE_TEST_NEWER_DRIVER=1 ${SCREE_EXCUSE_CXX_LEAKS}
                     VK_DRIVER_FILES=${SCREE_NEWER_DRIVER} VK_ICD_FILENAMES=${SCREE_NEWER_DRIVER})
        scree_use_gpu(${test}-newer-driver)

        if(NOT SCREE_NEWER_DRIVER)
            set_tests_properties(${test}-newer-driver PROPERTIES DISABLED ON)
        endif()
    endforeach()
endfunction()

find_program(SCREE_XVFB_RUN xvfb-run)
find_program(SCREE_XDOTOOL xdotool)

# scree_add_window_test(<name> <command>...): runs on an X server of its own, where xdotool can be the user.
# Such tests take turns, since two servers that start at once may pick the same number.
function(scree_add_window_test name)
    add_test(NAME ${name}
             COMMAND ${SCREE_XVFB_RUN} --auto-servernum "--server-args=-screen 0 800x600x24 -noreset" ${ARGN})
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK xvfb)

    # SDL is kept from the real desktop, its message buses included.
    set_property(TEST ${name} PROPERTY ENVIRONMENT SDL_VIDEODRIVER=x11 DBUS_SESSION_BUS_ADDRESS=disabled:
                                                   DBUS_SYSTEM_BUS_ADDRESS=disabled:)
    scree_use_gpu(${name})

    if(NOT SCREE_XVFB_RUN OR NOT SCREE_XDOTOOL)
        set_tests_properties(${name} PROPERTIES DISABLED ON)
    endif()
endfunction()
