// The sizes that an engine needs in order to dispatch a kernel whose sizes depend on function
// constants. Nothing is translated again.
//
//   const auto sizes = heddle::msl::sizes_for(metal, metal.entry_points[0], {{"tile", 16}});
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/ast/apply_overrides.hpp>
#include <heddle/msl/detail/size_formulas.hpp>
#include <heddle/msl/options.hpp>
#include <heddle/msl/result.hpp>
#include <heddle/wgsl/reader.hpp>

namespace heddle::msl {

struct threadgroup_allocation {
  std::uint32_t slot = 0;
  std::uint32_t length = 0;  // In elements.
  std::uint64_t bytes = 0;   // For `setThreadgroupMemoryLength:atIndex:`.
};

// True unless there was an error.
struct [[nodiscard]] dispatch_sizes {
  std::array<std::uint32_t, 3> threadgroup_size{};
  std::uint32_t subgroup_size = 0;
  // In the order of the entry point's `threadgroup_arrays`.
  std::vector<threadgroup_allocation> threadgroup_arrays{};
  heddle::diagnostics diagnostics{};

  explicit operator bool() const { return !diagnostics.has_errors(); }
};

// `msl::result`, or `msl::embedded::shader`.
template <class Shader>
concept translated_shader = requires(const Shader& shader) {
  { shader.size_formulas } -> std::convertible_to<std::string_view>;
  shader.entry_points[0].threadgroup_size_names;
  shader.function_constants[0].index;
};

namespace detail {

// Evaluates some of a shader's size formulas by WGSL's rules.
class size_evaluator {
 public:
  size_evaluator(std::string_view formulas, diagnostics& messages) : messages_(messages) {
    wgsl::read(formulas, tree_, messages);
    // Messages do not point into the formulas, which are not what the user wrote.
    tree_.source = {};
  }

  void ask_for(std::string_view name) { is_needed_[find(name)] = true; }

  void evaluate(const std::vector<ast::override_value>& given) {
    tree_.root = root_of_needed(tree_, is_needed_);
    std::vector<ast::override_value> values;
    for (const ast::override_value& value : given) {
      if (find(value.name)) {
        values.push_back(value);
      }
    }
    ast::set_overrides(tree_, values, ast::override_defaults::apply, messages_);
    for (const ast::node_id item : tree_.children(tree_.root)) {
      const auto* declared = tree_[item].try_as<ast::declaration>();
      if (declared != nullptr && !tree_.child(item, 0) && !messages_.has_errors()) {
        messages_.error(
            {}, concat("the override '", tree_[tree_[declared->symbol].name], "' has no value"));
      }
    }
  }

  // The formula's value, or `fixed` if there is none.
  std::uint32_t size(std::string_view name, std::uint32_t fixed) const {
    if (name.empty() || messages_.has_errors()) {
      return fixed;
    }
    const std::int64_t value = tree_[tree_[find(name)].value].integer();
    if (value <= 0) {
      messages_.error({}, concat("the size '", name, "' must be greater than 0, but is ", value));
    }
    return static_cast<std::uint32_t>(value);
  }

 private:
  ast::symbol_id find(std::string_view name) const {
    const ast::name_id wanted = tree_.names.find(name);
    for (std::size_t index = 1; wanted && index <= tree_.symbols.size(); ++index) {
      if (tree_[ast::symbol_id(index)].name == wanted) {
        return ast::symbol_id(index);
      }
    }
    return {};
  }

  ast::module tree_;
  diagnostics& messages_;
  side_table<ast::symbol_id, bool> is_needed_;
};

// Gives each value the name of its function constant.
template <class Constants>
std::vector<ast::override_value> by_name(const Constants& constants,
                                         const std::vector<override_value>& values,
                                         diagnostics& messages) {
  std::vector<ast::override_value> named;
  for (const override_value& given : values) {
    const auto found = std::ranges::find_if(constants, [&](const auto& constant) {
      return constant.name == given.name || std::to_string(constant.index) == given.name;
    });
    if (found == constants.end()) {
      messages.error({}, concat("the shader has no function constant '", given.name, "'"));
    } else {
      named.push_back({std::string(found->name), given.value});
    }
  }
  return named;
}

}  // namespace detail

// `entry` is one of the shader's entry points. Each value names a function constant, or gives its
// index in decimal. One that is left out takes its default.
template <translated_shader Shader>
dispatch_sizes sizes_for(const Shader& shader,
                         const typename decltype(Shader::entry_points)::value_type& entry,
                         const std::vector<override_value>& values = {}) {
  dispatch_sizes sizes;
  detail::size_evaluator formulas(shader.size_formulas, sizes.diagnostics);
  const auto given = detail::by_name(shader.function_constants, values, sizes.diagnostics);
  if (!sizes) {
    return sizes;
  }
  for (const std::string_view name : entry.threadgroup_size_names) {
    formulas.ask_for(name);
  }
  formulas.ask_for(entry.subgroup_size_name);
  for (const auto& array : entry.threadgroup_arrays) {
    formulas.ask_for(array.length_name);
  }
  formulas.evaluate(given);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    sizes.threadgroup_size[axis] =
        formulas.size(entry.threadgroup_size_names[axis], entry.threadgroup_size[axis]);
  }
  sizes.subgroup_size = formulas.size(entry.subgroup_size_name, entry.subgroup_size);
  for (const auto& array : entry.threadgroup_arrays) {
    const std::uint32_t length = formulas.size(array.length_name, array.length);
    const std::uint64_t bytes = ast::round_up(std::uint64_t{length} * array.element_size, 16);
    sizes.threadgroup_arrays.push_back({array.slot, length, bytes});
  }
  return sizes;
}

}  // namespace heddle::msl
