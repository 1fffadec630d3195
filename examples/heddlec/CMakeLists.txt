find_package(CLI11 CONFIG REQUIRED)

add_executable(heddlec command_line.cpp driver.cpp files.cpp main.cpp msl_info.cpp passes.cpp
               plan.cpp reporter.cpp watcher.cpp)
target_link_libraries(heddlec PRIVATE heddle::compiled CLI11::CLI11)
target_compile_definitions(heddlec PRIVATE HEDDLEC_VERSION="${PROJECT_VERSION}")
heddle_own_target(heddlec)
