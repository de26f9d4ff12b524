cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

find_package(midfea 0.1 REQUIRED)
add_executable(classify classify.cpp)
target_link_libraries(classify PRIVATE midfea::core)
