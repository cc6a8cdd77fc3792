# The check of references finds each kind of fault, and no other, in a small tree that is made under SCRATCH.

cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/references.cmake)

file(REMOVE_RECURSE ${SCRATCH})
file(WRITE ${SCRATCH}/include/scree/it.h "void scree_it_create(void);\n")
file(WRITE ${SCRATCH}/README.md "# Top\n[Page](docs/page.md)\n")

function(expect fault_count text)
    file(WRITE ${SCRATCH}/docs/page.md "# Page\n\n## Bolts, and `trails`\n\n${text}\n")
    find_faults(${SCRATCH} faults)
    list(LENGTH faults found)

    if(NOT found EQUAL fault_count)
        message(SEND_ERROR "\"${text}\" gave ${found} faults: ${faults}")
    endif()
endfunction()

expect(0 "[a](../README.md#top); [b](#bolts-and-trails) `[` [c](../include/scree)")
expect(0 "`include/scree/it.h`, `scree_it_create` and `scree_it_*`")
expect(0 "```c\nfunctions[0](gone);\n```")

expect(1 "[a](README.md)")
expect(1 "![a](gone.jpg)")
expect(1 "[a](../README.md#page)")
expect(1 "[a](#shell)\n```sh\n# shell\n```")
expect(2 "`[` [a](gone.md); ```c\n``` [b](#gone) ```c\n```")
expect(1 "`src/gone.c`")
expect(1 "`scree_it`")

file(WRITE ${SCRATCH}/docs/lonely.md "# Lonely\n")
expect(1 "")
