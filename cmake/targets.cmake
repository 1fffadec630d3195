# Helpers for Heddle's own targets. Nothing here reaches a consumer.

function(heddle_own_target target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(PROJECT_IS_TOP_LEVEL AND NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic
                           $<$<BOOL:${HEDDLE_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# Adds each folder here that has a CMakeLists.txt.
function(heddle_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
