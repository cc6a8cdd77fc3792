# The layers of the project, and a search for #include lines that break them.

# A folder uses only folders on lines above its own.
set(layers
    "include/scree"
    "src/core"
    "src/polygon"
    "src/mesh"
    "src/world src/fracture"
    "src/map src/brush src/terrain src/structure"
    "src/io src/gpu"
    "engine/physics engine/render engine/platform engine/net engine/program"
    "rules"
    "apps/cli apps/sandbox apps/game apps/server apps/web"
    "examples tests bench")

# What is built on the library proves its API, and so sees little of its inside.
set(closed_to_engine "^src/(polygon|world|fracture|map|brush|terrain|structure|io)$")
set(open_to_rules "^(include/scree|src/core|engine/physics|engine/net)$")
set(open_to_apps "^(include/scree|src/core|engine/.*|rules)$")
set(open_to_examples "^include/scree$")

# libscree needs the C library, the system's threads and the compiler's own headers, and nothing else.
set(libscree_folders "^(include/scree|src/(core|polygon|mesh|world|fracture|map|brush|terrain|structure))$")
set(system_headers
    assert ctype errno float inttypes limits math stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib
    string pthread sched unistd windows intrin immintrin arm_neon wasm_simd128 sanitizer/asan_interface)
list(TRANSFORM system_headers APPEND .h)
set(optional_headers scree/io.h scree/gpu.h)

# Gives the folder of the table that holds a path, and its line; or "" and -1.
function(locate path folder_variable line_variable)
    set(line 0)

    foreach(layer IN LISTS layers)
        string(REPLACE " " "|" choices "${layer}")

        if(path MATCHES "^(${choices})/")
            set(${folder_variable} ${CMAKE_MATCH_1} PARENT_SCOPE)
            set(${line_variable} ${line} PARENT_SCOPE)
            return()
        endif()

        math(EXPR line "${line} + 1")
    endforeach()

    set(${folder_variable} "" PARENT_SCOPE)
    set(${line_variable} -1 PARENT_SCOPE)
endfunction()

# Gives the path from the root of the file that an #include names, or "" if it is not the project's.
function(resolve root file header variable)
    cmake_path(GET file PARENT_PATH own_folder)
    string(REGEX MATCH "^[^/]+" top_folder ${file})
    set(${variable} "" PARENT_SCOPE)

    foreach(base ${own_folder} ${top_folder} include src engine apps tests bench .)
        cmake_path(SET path NORMALIZE ${base}/${header})

        if(EXISTS ${root}/${path} AND NOT IS_DIRECTORY ${root}/${path})
            set(${variable} ${path} PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

# Gives the reason why a file may not include a header, or "".
function(judge_include root file header variable)
    locate(${file} user user_line)
    resolve(${root} ${file} ${header} path)
    locate("${path}" used used_line)
    set(reason "")

    if(user MATCHES "${libscree_folders}" AND header IN_LIST optional_headers)
        set(reason "libscree stands without the optional libraries")
    elseif(user MATCHES "${libscree_folders}" AND NOT path AND NOT header IN_LIST system_headers)
        set(reason "libscree has no dependencies")
    elseif(header MATCHES "^SDL" AND NOT user STREQUAL "engine/platform")
        set(reason "SDL stays behind engine/platform")
    elseif(header MATCHES "^enet/" AND NOT user STREQUAL "engine/net")
        set(reason "ENet stays behind engine/net")
    elseif(NOT path OR used STREQUAL user)
        # Another project's header, or the folder's own.
    elseif(used_line LESS 0 OR used_line GREATER_EQUAL user_line)
        set(reason "${path} is not in a layer above ${user}")
    elseif((user MATCHES "^engine/" AND used MATCHES "${closed_to_engine}")
           OR (user STREQUAL "rules" AND NOT used MATCHES "${open_to_rules}")
           OR (user MATCHES "^apps/" AND NOT used MATCHES "${open_to_apps}")
           OR (user STREQUAL "examples" AND NOT used MATCHES "${open_to_examples}"))
        set(reason "${used} is closed to ${user}")
    endif()

    set(${variable} "${reason}" PARENT_SCOPE)
endfunction()

# Gives a line for each breach in the tree.
function(find_breaches root variable)
    foreach(top include src engine rules apps examples tests bench)
        list(APPEND patterns ${root}/${top}/*.c ${root}/${top}/*.h ${root}/${top}/*.cpp)
    endforeach()

    file(GLOB_RECURSE files RELATIVE ${root} ${patterns})
    list(FILTER files EXCLUDE REGEX "/(node_modules|build)/")
    set(breaches "")

    if(NOT files)
        list(APPEND breaches "${root} holds no source files")
    endif()

    foreach(file ${files})
        locate(${file} folder line)

        if(line LESS 0)
            list(APPEND breaches "${file}: its folder is in no layer")
            continue()
        endif()

        file(READ ${root}/${file} text)
        string(REGEX MATCHALL "\n[ \t]*#[ \t]*include[ \t]*[\"<][^\">]+" headers "\n${text}")
        list(TRANSFORM headers REPLACE ".*[\"<]" "")

        foreach(header ${headers})
            judge_include(${root} ${file} ${header} reason)

            if(reason)
                list(APPEND breaches "${file} includes ${header}: ${reason}")
            endif()
        endforeach()
    endforeach()

    set(${variable} "${breaches}" PARENT_SCOPE)
endfunction()
