# Compiles mistakes.cpp with MISTAKE defined. It must fail, with at most two errors in a few lines
# that hold each text in WANTED.
list(TRANSFORM INCLUDES PREPEND -I)
execute_process(
  COMMAND ${COMPILER} -std=c++20 -fsyntax-only ${INCLUDES} -D${MISTAKE}
          ${CMAKE_CURRENT_LIST_DIR}/mistakes.cpp
  RESULT_VARIABLE status
  ERROR_VARIABLE output)
string(REGEX MATCHALL "error: " errors "${output}")
string(REGEX MATCHALL "\n" lines "${output}")
list(LENGTH errors error_count)
list(LENGTH lines line_count)
if(status EQUAL 0 OR error_count GREATER 2 OR line_count GREATER 50)
  message(FATAL_ERROR "${error_count} errors in ${line_count} lines:\n${output}")
endif()
foreach(text IN LISTS WANTED)
  string(FIND "${output}" "${text}" found)
  if(found EQUAL -1)
    message(FATAL_ERROR "No '${text}' in:\n${output}")
  endif()
endforeach()
