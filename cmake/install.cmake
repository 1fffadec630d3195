# Installs the headers, the CMake and pkg-config packages, and heddlec if it is built.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(heddle_data ${CMAKE_INSTALL_DATADIR}/heddle)
set(heddle_package ${CMAKE_INSTALL_DATADIR}/cmake/heddle)

install(DIRECTORY include/heddle TYPE INCLUDE)
install(DIRECTORY src cmake/embed DESTINATION ${heddle_data})
install(FILES LICENSE README.md TYPE DOC)
install(TARGETS heddle EXPORT heddle-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT heddle-targets NAMESPACE heddle:: DESTINATION ${heddle_package})
if(TARGET heddlec)
  install(TARGETS heddlec)
endif()

configure_package_config_file(cmake/heddle-config.cmake.in heddle-config.cmake
                              INSTALL_DESTINATION ${heddle_package} PATH_VARS heddle_data)
write_basic_package_version_file(heddle-config-version.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/heddle-config.cmake
              ${PROJECT_BINARY_DIR}/heddle-config-version.cmake cmake/heddle-build.cmake
              cmake/heddle-glslang.cmake
        DESTINATION ${heddle_package})

file(RELATIVE_PATH prefix_from_pc_file /prefix/${CMAKE_INSTALL_DATADIR}/pkgconfig /prefix)
configure_file(cmake/heddle.pc.in heddle.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/heddle.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES /build/ /\\.git/)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
