cmake_minimum_required(VERSION 3.24)
project(minimal NONE)

message(FATAL_ERROR "An example is no part of the SDK")
