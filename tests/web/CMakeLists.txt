# The npm package and the page. Each FOLDER/NAME.test.js is a test, under Node's own runner.

pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)

# The native side of the parity tests.
scree_glob(native_sources parity/native)
add_executable(play_natively ${native_sources})
target_include_directories(play_natively PRIVATE ${scree_SOURCE_DIR}/src)
target_compile_definitions(play_natively PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(play_natively PRIVATE scree PkgConfig::cjson)

# The two are built by tests, so that building the rest never needs their tools.
add_test(NAME web/build_package COMMAND npm run build WORKING_DIRECTORY ${scree_SOURCE_DIR}/apps/web)
add_test(NAME web/build_page COMMAND npm run build WORKING_DIRECTORY ${scree_SOURCE_DIR}/apps/web/page)
set_tests_properties(web/build_package PROPERTIES FIXTURES_SETUP web_package)
set_tests_properties(web/build_page PROPERTIES FIXTURES_SETUP web_page FIXTURES_REQUIRED web_package)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.test.js)

foreach(file ${files})
    string(REGEX REPLACE "(.*)\\.test\\.js$" "web/\\1" name ${file})
    set(fixtures web_package)

    if(file MATCHES "^page/")
        list(APPEND fixtures web_page)
    endif()

    add_test(NAME ${name} COMMAND node --test --test-reporter=spec ${file} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED "${fixtures}"
                                            ENVIRONMENT SCREE_PLAY_NATIVELY=$<TARGET_FILE:play_natively>)

    # Packing builds the package again, under the feet of whatever else is running it.
    if(file MATCHES "^install/")
        set_tests_properties(${name} PROPERTIES RUN_SERIAL ON)
    endif()
endforeach()
