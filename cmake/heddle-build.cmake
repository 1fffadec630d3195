# The parts of Heddle that a consumer compiles, and only if it uses them. Both the source tree and
# the installed package include this file.

# In a unit as large as the reader, GCC's -O2 leaves even a vector's push_back out of line.
function(heddle_inline_more target)
  target_compile_options(${target} PRIVATE
    "$<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200;--param=max-inline-insns-single=200>")
endfunction()

# `sources` holds the files of heddle::compiled, and `embed` those of heddle_embed.
function(heddle_add_compiled_targets sources embed)
  if(TARGET heddle_compiled)
    return()
  endif()
  file(GLOB files CONFIGURE_DEPENDS ${sources}/*.cpp)
  add_library(heddle_compiled STATIC EXCLUDE_FROM_ALL ${files})
  add_library(heddle::compiled ALIAS heddle_compiled)
  target_link_libraries(heddle_compiled PUBLIC heddle::heddle)
  target_compile_definitions(heddle_compiled PUBLIC HEDDLE_SEPARATE_COMPILATION)
  heddle_inline_more(heddle_compiled)

  add_executable(heddle_embed EXCLUDE_FROM_ALL ${embed}/heddle_embed.cpp)
  target_link_libraries(heddle_embed PRIVATE heddle::compiled)
endfunction()

# heddle_embed with glslang. It is defined only when a shader needs it.
function(heddle_add_glsl_embedder)
  if(NOT TARGET heddle_embed_glsl)
    heddle_find_glslang(REQUIRED)
    get_target_property(sources heddle_embed SOURCES)
    add_executable(heddle_embed_glsl EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(heddle_embed_glsl PRIVATE heddle::compiled heddle::glslang)
    target_compile_definitions(heddle_embed_glsl PRIVATE HEDDLE_EMBEDS_GLSL)
  endif()
endfunction()

# heddle_add_shaders(TARGET FILES a.wgsl... [NAMESPACE shaders] [METAL_VERSION 3.2]
#                    [FORMAT msl|wgsl] [MINIFY] [OPTIONS --point-size...]
#                    [INCLUDE_DIRECTORIES folder...] [DEFINITIONS NAME=VALUE...])
#
# Checks and translates the shaders when TARGET is built, and lets it include NAMESPACE.hpp, in which
# a.wgsl is the constant NAMESPACE::a_wgsl. A cross build sets HEDDLE_EMBED_PROGRAM to a
# heddle_embed, or for GLSL a heddle_embed_glsl, that was built for the build machine.
function(heddle_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MINIFY" "NAMESPACE;METAL_VERSION;FORMAT"
                        "FILES;OPTIONS;INCLUDE_DIRECTORIES;DEFINITIONS")
  if(NOT arg_FILES OR arg_UNPARSED_ARGUMENTS OR NOT "${arg_FORMAT}" MATCHES "^(msl|wgsl)?$"
     OR NOT "${arg_METAL_VERSION}" MATCHES "^([0-9]\\.[0-9])?$")
    message(FATAL_ERROR
            "usage: heddle_add_shaders(TARGET FILES a.wgsl... [NAMESPACE name] [METAL_VERSION 3.2] "
            "[FORMAT msl|wgsl] [MINIFY] [OPTIONS --option...] "
            "[INCLUDE_DIRECTORIES folder...] [DEFINITIONS NAME=VALUE...])")
  endif()
  if(NOT arg_NAMESPACE)
    set(arg_NAMESPACE shaders)
  endif()
  if(NOT arg_FORMAT)
    set(arg_FORMAT msl)
  endif()
  if(arg_METAL_VERSION)
    list(PREPEND arg_OPTIONS --metal-version ${arg_METAL_VERSION})
  endif()
  if(arg_MINIFY)
    list(PREPEND arg_OPTIONS --minify)
  endif()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND arg_OPTIONS -I${folder})
  endforeach()
  list(TRANSFORM arg_DEFINITIONS PREPEND -D)

  set(names "")
  set(paths "")
  set(pairs "")
  foreach(file IN LISTS arg_FILES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER "${name}" name)
    if(name IN_LIST names)
      message(FATAL_ERROR "Two shaders would both be ${arg_NAMESPACE}::${name}. Add ${file} in a "
                          "call of heddle_add_shaders with another NAMESPACE.")
    endif()
    list(APPEND names ${name})
    list(APPEND paths ${file})
    list(APPEND pairs ${name} ${file})
  endforeach()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
  string(REPLACE "::" "_" stem ${arg_NAMESPACE})
  file(MAKE_DIRECTORY ${folder})
  set(program heddle_embed)
  set(depfile "")
  if("${paths};" MATCHES "\\.(vert|frag|comp)(\\.glsl)?;")
    set(program heddle_embed_glsl)
    set(depfile DEPFILE ${folder}/${stem}.hpp.d)
  endif()
  if(HEDDLE_EMBED_PROGRAM)
    set(program ${HEDDLE_EMBED_PROGRAM})
  elseif(depfile)
    heddle_add_glsl_embedder()
  endif()
  add_custom_command(
    OUTPUT ${folder}/${stem}.hpp
    COMMAND ${program} ${folder}/${stem}.hpp ${arg_NAMESPACE} ${arg_FORMAT}
            ${arg_OPTIONS} ${arg_DEFINITIONS} -- ${pairs}
    DEPENDS ${program} ${paths}
    ${depfile}
    COMMENT "Translating the shaders of ${target}"
    VERBATIM)
  # A target of its own lets the call stand in another folder than TARGET does.
  add_custom_target(${target}_${stem} DEPENDS ${folder}/${stem}.hpp)
  add_dependencies(${target} ${target}_${stem})
  target_include_directories(${target} PRIVATE ${folder})
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES heddle::heddle)
endfunction()
