# Runs after the first project() call of a downstream check.
include_guard(GLOBAL)

# A toolchain file's variables hide those of the command line, so the SDK is added only now.
list(PREPEND CMAKE_PREFIX_PATH "${SUPERBUILD_SDK}")
if(CMAKE_FIND_ROOT_PATH OR CMAKE_SYSROOT OR CMAKE_CROSSCOMPILING)
  list(PREPEND CMAKE_FIND_ROOT_PATH "${SUPERBUILD_SDK}")
endif()

foreach(_superbuild_file IN LISTS SUPERBUILD_INCLUDES)
  include("${_superbuild_file}")
endforeach()
