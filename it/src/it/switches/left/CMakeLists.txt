cmake_minimum_required(VERSION 3.24)
project(left NONE)
install(FILES CMakeLists.txt DESTINATION share)
