# No #include line under ROOT breaks the layers.

cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/layers.cmake)

find_breaches(${ROOT} breaches)

foreach(breach IN LISTS breaches)
    message(SEND_ERROR "${breach}")
endforeach()
