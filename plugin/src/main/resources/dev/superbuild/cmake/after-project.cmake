# Runs after each project() call, as CMAKE_PROJECT_INCLUDE.
foreach(_superbuild_file IN LISTS SUPERBUILD_PROJECT_INCLUDE)
  include("${_superbuild_file}")
endforeach()
include("${CMAKE_CURRENT_LIST_DIR}/hook.cmake")
