cmake_minimum_required(VERSION 3.24)
project(data NONE)
install(FILES noise DESTINATION share/${NAME})
