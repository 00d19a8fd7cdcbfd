cmake_minimum_required(VERSION 3.24)
project(big NONE)
install(FILES noise DESTINATION share)
