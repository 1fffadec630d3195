if(NOT TARGET heddle_glslang)
  return()
endif()

find_package(Vulkan ${heddle_glslang_need})
if(NOT Vulkan_FOUND)
  message(STATUS "Vulkan was not found: the glslang tests are left out")
  return()
endif()

heddle_add_tests(heddle_glslang heddle_random_programs Vulkan::Vulkan)
target_sources(test_glslang PRIVATE vulkan_runner.cpp)
