// Runs work on a 256 KB stack, which is all that Heddle may need. Link Threads::Threads.
#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <string>
#include <utility>

#include <pthread.h>

#include "support/catch.hpp"

// Catch2's assertions are not thread-safe, so the work returns what is to be checked.
inline std::string on_small_stack(std::function<std::string()> work) {
  std::packaged_task<std::string()> task(std::move(work));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{256} * 1024);
  pthread_t thread{};
  const auto start = [](void* pointer) -> void* {
    (*static_cast<decltype(task)*>(pointer))();
    return nullptr;
  };
  REQUIRE(pthread_create(&thread, &attributes, start, &task) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return task.get_future().get();
}
