# The layering check finds each kind of breach, and no other, in small trees that are made under SCRATCH.

cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/layers.cmake)

file(REMOVE_RECURSE ${SCRATCH})

foreach(folder include/scree src/core src/mesh src/world src/map src/fracture engine/render rules apps/game)
    file(WRITE ${SCRATCH}/${folder}/it.h "")
endforeach()

function(expect breach_count folder header)
    file(WRITE ${SCRATCH}/${folder}/user.c "/* A user. */\n#include ${header}\n")
    find_breaches(${SCRATCH} breaches)
    file(REMOVE ${SCRATCH}/${folder}/user.c)

    list(LENGTH breaches found)

    if(NOT found EQUAL breach_count)
        message(SEND_ERROR "${folder} including ${header} gave ${found} breaches: ${breaches}")
    endif()
endfunction()

expect(0 src/map [["world/it.h"]])
expect(0 src/map [["it.h"]])
expect(0 src/core <math.h>)
expect(0 src/io <png.h>)
expect(0 engine/physics [["mesh/it.h"]])
expect(0 engine/platform <SDL.h>)
expect(0 apps/cli [["core/it.h"]])
expect(0 apps/server [["rules/it.h"]])
expect(0 examples <scree/it.h>)
expect(0 tests/map [["map/it.h"]])

expect(1 src/world [["map/it.h"]])
expect(1 src/world [["../map/it.h"]])
expect(1 src/world <fracture/it.h>)
expect(1 include/scree [["core/it.h"]])
expect(1 src/map <png.h>)
expect(1 src/map <scree/io.h>)
expect(1 src/unheard_of <math.h>)
expect(1 engine/physics [["map/it.h"]])
expect(1 engine/physics [["render/it.h"]])
expect(1 engine/render <SDL2/SDL.h>)
expect(1 rules [["render/it.h"]])
expect(1 rules <enet/enet.h>)
expect(1 apps/cli [["mesh/it.h"]])
expect(1 apps/server [["game/it.h"]])
expect(1 examples [["core/it.h"]])
