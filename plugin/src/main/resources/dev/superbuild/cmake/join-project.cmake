# An initial cache script that makes the first project() call run hook.cmake, and also all that it would have run
# without the plugin. CMAKE_PROJECT_INCLUDE stays the user's.
set(_superbuild_before "${CMAKE_CURRENT_LIST_DIR}/before-project.cmake")
if(NOT CMAKE_PROJECT_INCLUDE_BEFORE STREQUAL _superbuild_before)
  set(SUPERBUILD_OWN_INCLUDE_BEFORE "${CMAKE_PROJECT_INCLUDE_BEFORE}" CACHE INTERNAL "")
  set(CMAKE_PROJECT_INCLUDE_BEFORE "${_superbuild_before}" CACHE STRING "" FORCE)
endif()

# A second way in, for a project that hides the cache entry above with a variable of its own.
if(SUPERBUILD_PROJECT_NAME)
  set(CMAKE_PROJECT_${SUPERBUILD_PROJECT_NAME}_INCLUDE "${CMAKE_CURRENT_LIST_DIR}/hook.cmake" CACHE STRING "")
endif()
