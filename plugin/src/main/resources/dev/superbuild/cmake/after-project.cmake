# Runs at the end of the first project() call.
foreach(_superbuild_file IN LISTS _superbuild_own_include)
  include("${_superbuild_file}")
endforeach()
include("${CMAKE_CURRENT_LIST_DIR}/hook.cmake")
