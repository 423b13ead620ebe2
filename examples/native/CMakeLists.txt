cmake_minimum_required(VERSION 3.20)
project(solve LANGUAGES CXX)

find_package(trickbit REQUIRED)
add_executable(solve solve.cpp)
target_link_libraries(solve PRIVATE trickbit::trickbit)
