add_executable(hand_written main.cpp)
target_link_libraries(hand_written PRIVATE heddle::heddle)
heddle_own_target(hand_written)
