cmake_minimum_required(VERSION 3.24)
project(right NONE)
install(FILES CMakeLists.txt DESTINATION share)
