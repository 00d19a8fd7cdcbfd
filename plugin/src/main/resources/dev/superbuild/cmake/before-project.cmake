# Runs before each project() call, as CMAKE_PROJECT_INCLUDE_BEFORE.
foreach(_superbuild_file IN LISTS SUPERBUILD_OWN_INCLUDE_BEFORE)
  include("${_superbuild_file}")
endforeach()
include_guard(GLOBAL)

# The last thing that project() runs is a file that is chosen by the project's name, which is not known yet.
function(_superbuild_join_project variable access name)
  if(access STREQUAL "MODIFIED_ACCESS" AND NOT _superbuild_joined)
    set(_superbuild_joined TRUE PARENT_SCOPE)
    set(_superbuild_own_include "${CMAKE_PROJECT_${name}_INCLUDE}" PARENT_SCOPE)
    set("CMAKE_PROJECT_${name}_INCLUDE" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/after-project.cmake" PARENT_SCOPE)
  endif()
endfunction()
variable_watch(PROJECT_NAME _superbuild_join_project)
