// What every type rule works with: the module, the evaluator, and the means to report an error.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <heddle/ast/evaluate.hpp>
#include <heddle/ast/result_types.hpp>
#include <heddle/ast/type_name.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::ast::typing {

using node_span = std::span<const node_id>;

enum class dialect : std::uint8_t {
  wgsl,
  // Variables, members and elements can hold pointers, textures and samplers, as they can in MSL.
  extended
};

namespace detail {

// What a rule that failed returns, whatever its type.
struct failure {
  operator bool() const { return false; }
  operator node_id() const { return {}; }
  operator type_id() const { return {}; }
};

class context {
 public:
  context(module& target, diagnostics& messages, dialect rules)
      : tree(target),
        evaluator(target, messages),
        results(target),
        messages_(messages),
        dialect_(rules) {}

  module& tree;
  ast::evaluator evaluator;
  result_types results;
  // For a wide struct and a name, how far from the end that member is.
  side_table<std::uint64_t, std::uint32_t> members_from_end;

  // Whether a value of this type can be made, read and written whole.
  bool is_copyable(const type& given) const {
    return given.constructible ||
           (dialect_ == dialect::extended && given.kind != type_kind::none && !given.has_atomic &&
            !given.has_runtime_size && !given.has_override_size);
  }

  template <class... Parts>
  HEDDLE_COLD HEDDLE_NOINLINE failure fail(std::uint32_t offset, const Parts&... parts) const {
    report(offset, concat(parts...));
    return {};
  }

  HEDDLE_COLD diagnostic& report(std::uint32_t offset, std::string_view message) const {
    return messages_.error(tree.locate(offset), message);
  }

  std::uint32_t offset_of(node_id id) const { return tree[id].source_offset; }
  std::string quote(type_id id) const { return concat("'", type_name(tree, id), "'"); }
  std::string quote_type_of(node_id id) const { return quote(tree[id].type); }

  // `(f32, vec2<i32>)`.
  std::string list_types(node_span values) const {
    std::string text;
    for (const node_id value : values) {
      text += text.empty() ? "" : ", ";
      append_type_name(text, tree, tree[value].type);
    }
    return concat('(', text, ')');
  }

  phase latest_phase(node_span operands) const {
    phase latest = phase::constant;
    for (const node_id operand : operands) {
      latest = std::max(latest, tree[operand].phase);
    }
    return latest;
  }

  // Adds a node, and evaluates it if it is constant.
  // It is inlined so that the node is built in place, and its few operands need no loop.
  HEDDLE_INLINE node_id add(node fresh, node_span operands) {
    fresh.children = tree.child_lists.add(operands);
    const node_id id = tree.nodes.add(fresh);
    return fresh.phase != phase::constant || evaluator.evaluate(id) ? id : node_id{};
  }

  // For a node that has rules about its constant operands.
  node_id add_checked(const node& fresh, node_span operands) {
    const node_id id = add(fresh, operands);
    return fresh.phase == phase::constant || evaluator.check(id) ? id : node_id{};
  }

 private:
  diagnostics& messages_;
  dialect dialect_;
};

}  // namespace detail

}  // namespace heddle::ast::typing
