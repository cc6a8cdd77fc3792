# All that the pages under ROOT refer to is there.

cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/references.cmake)

find_faults(${ROOT} faults)

foreach(fault IN LISTS faults)
    message(SEND_ERROR "${fault}")
endforeach()
