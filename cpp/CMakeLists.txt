# For add_subdirectory and FetchContent.
cmake_minimum_required(VERSION 3.20)
project(trickbit LANGUAGES CXX)
include("${CMAKE_CURRENT_LIST_DIR}/trickbitConfig.cmake")
