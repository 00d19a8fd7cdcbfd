cmake_minimum_required(VERSION 3.24)
project(hello C)

find_package(Greeting REQUIRED)
add_executable(hello hello.c)
target_link_libraries(hello PRIVATE greet)
install(TARGETS hello)
