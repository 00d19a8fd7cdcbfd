add_library(base SHARED base.c)
set_target_properties(base PROPERTIES VERSION 1.2.3 SOVERSION 1)
