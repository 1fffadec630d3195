# Defines heddle_glslang where glslang is installed with the headers of its tree.

option(HEDDLE_REQUIRE_GLSLANG "Fail if glslang, or what its tests need, is missing" OFF)
if(HEDDLE_REQUIRE_GLSLANG)
  set(heddle_glslang_need REQUIRED)
else()
  set(heddle_glslang_need QUIET)
endif()

# Debian splits glslang in two, and its CMake package is a fatal error without the programs.
find_program(HEDDLE_GLSLANG_PROGRAM glslangValidator)
if(NOT HEDDLE_GLSLANG_PROGRAM AND NOT HEDDLE_REQUIRE_GLSLANG)
  message(STATUS "glslangValidator was not found: glslang's example and tests are left out")
  return()
endif()

# glslang's package links these without finding them.
find_package(Threads ${heddle_glslang_need})
find_package(SPIRV-Tools CONFIG ${heddle_glslang_need})
find_package(SPIRV-Tools-opt CONFIG ${heddle_glslang_need})
find_package(SPIRV-Tools-link CONFIG ${heddle_glslang_need})
find_package(glslang CONFIG ${heddle_glslang_need})
find_file(HEDDLE_GLSLANG_TREE_HEADER glslang/MachineIndependent/localintermediate.h)

if(NOT glslang_FOUND OR NOT SPIRV-Tools_FOUND OR NOT HEDDLE_GLSLANG_TREE_HEADER)
  if(HEDDLE_REQUIRE_GLSLANG)
    message(FATAL_ERROR "This glslang does not install the headers of its tree")
  endif()
  message(STATUS "glslang's tree headers were not found: its example and tests are left out")
  return()
endif()

add_library(heddle_glslang INTERFACE)
target_link_libraries(heddle_glslang INTERFACE heddle glslang::glslang glslang::SPIRV
                      glslang::glslang-default-resource-limits)
# glslang's headers must see the switch that its library was built with.
if(TARGET glslang::HLSL)
  target_compile_definitions(heddle_glslang INTERFACE ENABLE_HLSL)
endif()
