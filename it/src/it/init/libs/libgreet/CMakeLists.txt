cmake_minimum_required(VERSION 3.24)
project(libgreet C)

add_library(greet SHARED greet.c)
install(TARGETS greet EXPORT GreetingConfig INCLUDES DESTINATION include)
install(FILES greet.h DESTINATION include)
install(EXPORT GreetingConfig DESTINATION lib/cmake/Greeting)
