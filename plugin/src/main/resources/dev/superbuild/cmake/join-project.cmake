# An initial cache script that makes project() run hook.cmake, and also what it would have run without the plugin.
set(_superbuild_both "${CMAKE_CURRENT_LIST_DIR}/after-project.cmake")
if(NOT CMAKE_PROJECT_INCLUDE STREQUAL _superbuild_both)
  set(SUPERBUILD_PROJECT_INCLUDE "${CMAKE_PROJECT_INCLUDE}" CACHE INTERNAL "")
  set(CMAKE_PROJECT_INCLUDE "${_superbuild_both}" CACHE STRING "" FORCE)
endif()

# A second way in, for a project or a toolchain file that hides the cache entry above with a variable of its own.
if(SUPERBUILD_PROJECT_NAME)
  set(CMAKE_PROJECT_${SUPERBUILD_PROJECT_NAME}_INCLUDE "${CMAKE_CURRENT_LIST_DIR}/hook.cmake" CACHE STRING "")
endif()
