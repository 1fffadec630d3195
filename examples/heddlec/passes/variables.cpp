// The passes that move variables, or change how they are reached.
#include <array>

#include <heddle/transform/preserve_lifetimes.hpp>
#include <heddle/transform/ptr_to_ref.hpp>
#include <heddle/transform/ref_to_ptr.hpp>
#include <heddle/transform/thread_context.hpp>

#include "entry.hpp"

namespace heddlec {
namespace {

// WGSL has no struct that holds a pointer, so only private variables can move.
heddle::thread_context private_only(const settings& /*asked*/) {
  return {.policy = heddle::threading::invocation_variables};
}

constexpr std::array on_variables{
    entry<heddle::thread_context, private_only>(
        "Move private variables into a struct that calls pass on"),
    entry<heddle::preserve_lifetimes>("Move locals whose address is taken into such a struct"),
    entry<heddle::ref_to_ptr>("Turn places into pointers, with loads and stores", form::references,
                              form::pointers),
    entry<heddle::ptr_to_ref>("Turn pointer form back into places", form::pointers,
                              form::references)};

}  // namespace

std::span<const named_pass> variable_passes() {
  return on_variables;
}

}  // namespace heddlec
