// The host that Metal's lowerings run on: a module of the reference AST, the options, the result
// that is being made, and the facts about Metal that the tree has no place for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/analysis/value_ranges.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/msl/detail/operation_adapter.hpp>
#include <heddle/msl/detail/workarounds.hpp>
#include <heddle/msl/options.hpp>
#include <heddle/msl/result.hpp>

namespace heddle::msl {

// The most arms that one `else if` chain keeps.
inline constexpr std::size_t longest_chain = 256;

// What `prepare` met in the module. A lowering asks here only where a search of its own would stop
// at many nodes to find nothing.
struct module_census {
  bool deep_expressions = false;  // Past Metal's limit on brackets.
  bool long_chains = false;
  bool loops = false;
  bool unsigned_divisions = false;
  bool composite_stores = false;  // To memory that other invocations see.
  bool repeated_names = false;    // In the module's scope and any one function, taken together.
};

// The last declaration of a name.
struct name_use {
  symbol_id function{};
  bool is_global = false;
};

// As Metal lays a type out.
struct type_layout {
  std::uint32_t size = 0;
  std::uint32_t align = 1;
  bool in_buffer = false;    // It must agree with WGSL's layout.
  bool has_padding = false;  // By WGSL's layout.
  bool has_matrix = false;
};

struct member_form {
  bool is_packed = false;
  std::uint32_t padding_after = 0;
  name_id padding_name{};
  name_id attribute{};
};

// A buffer whose size a function or its callees read, and the bytes that they assume it has.
struct size_use {
  symbol_id buffer{};
  std::uint32_t least_size = 0;
};

// A module variable that an entry point declares: as a parameter if it has an attribute.
struct entry_variable {
  symbol_id variable{};
  name_id attribute{};
};

// What the lowerings find out and decide, beside the tree.
struct facts {
  using member_key = handle<struct member_tag>;

  module_census census;
  side_table<name_id, name_use> name_uses;
  // The calls that are operands, and that may have an effect.
  std::vector<node_id> nested_calls;
  // What the layout of types depends on.
  bool has_buffer_views = false;
  bool has_unsized_types = false;
  bool has_packed_members = false;
  bool packs_all_pointers = false;
  side_table<type_id, type_layout> layouts;
  side_table<member_key, member_form> member_forms;
  // Such as `[[position]]`, of a parameter, an entry point or a function constant.
  side_table<symbol_id, name_id> decorations;
  side_table<symbol_id, slice<size_use>> size_uses;
  pool<size_use> size_use_lists;
  side_table<symbol_id, std::optional<std::uint32_t>> size_indices;
  std::uint32_t size_count = 0;
  // Buffers that the engine supplies and the shader does not declare.
  symbol_id sizes_buffer{};
  symbol_id depth_range{};
  std::vector<symbol_id> vertex_buffers;
  // Declarations that are not in the tree yet.
  std::vector<node_id> new_globals;
  // The function that gives the value of an override or a constant.
  side_table<symbol_id, symbol_id> computing_functions;
  // Of an override that stands for a size such as `n * 2`, and that the engine cannot set.
  side_table<symbol_id, bool> is_size_expression;
  // Of a function that computes only from overrides.
  side_table<symbol_id, bool> is_outlined;
  side_table<name_id, symbol_id> globals_by_name;
  side_table<type_id, name_id> type_spellings;
  side_table<name_id, bool> is_pattern_printed;
  // Memory for text that is being put together.
  std::string scratch_text;
  std::string preamble;
  // What an earlier result's lists of resources were made of.
  std::vector<std::vector<resource>> spare_resources;
  std::vector<std::string> spare_names;
  // In the order of the result's entry points.
  std::vector<symbol_id> entry_points;
  side_table<symbol_id, slice<entry_variable>> entry_variables;
  pool<entry_variable> variable_lists;

  void forget() {
    census = {};
    name_uses.clear();
    nested_calls.clear();
    has_buffer_views = false;
    has_unsized_types = false;
    has_packed_members = false;
    packs_all_pointers = false;
    is_outlined.clear();
    size_use_lists.clear();
    variable_lists.clear();
    layouts.clear();
    member_forms.clear();
    decorations.clear();
    size_uses.clear();
    size_indices.clear();
    size_count = 0;
    sizes_buffer = {};
    depth_range = {};
    vertex_buffers.clear();
    new_globals.clear();
    computing_functions.clear();
    is_size_expression.clear();
    globals_by_name.clear();
    type_spellings.clear();
    is_pattern_printed.clear();
    entry_points.clear();
    entry_variables.clear();
  }
};

constexpr bool is_buffer_space(address_space space) {
  return space >= address_space::uniform && space <= address_space::immediate;
}

// Metal has no type for it, so its variable and a pointer to it are both a pointer to an element.
constexpr bool decays(const ast::type& held) {
  return held.kind == type_kind::buffer || (held.kind == type_kind::array && held.count.value == 0);
}

constexpr bool is_packable(const ast::type& held) {
  return held.kind == type_kind::vector && held.rows == 3 && held.scalar != scalar_kind::boolean;
}

class target : public detail::operation_adapter, public facts {
 public:
  // All three must outlive the target.
  target(ast::module& lowered, const options& settings, result& output)
      : operation_adapter(lowered), settings_(&settings), output_(&output) {}

  // It reuses the memory of an earlier target's facts, and its passes borrow from `memory`.
  target(ast::module& lowered, const options& settings, result& output, facts&& spent,
         heddle::scratch* memory = nullptr)
      : operation_adapter(lowered, memory),
        facts(std::move(spent)),
        settings_(&settings),
        output_(&output) {
    forget();
  }

  const options& settings() const { return *settings_; }
  const safety_measures& safety() const { return settings_->safety; }
  result& output() const { return *output_; }

  // The host of the generic passes, which then share their code with other users of the module.
  ast::adapter& plain() { return *this; }
  value_ranges<ast::adapter>& ranges() { return ranges_; }

  bool needs(workaround which) const { return is_needed(which, settings_->gpu); }

  // Joins characters, strings and numbers, as `concat` does.
  template <class... Parts>
  name_id intern(const Parts&... parts) {
    scratch_text.clear();
    detail::append_to(scratch_text, parts...);
    return tree().names.intern(scratch_text);
  }

  member_form& form_of(type_id owner, std::size_t index) { return member_forms[key(owner, index)]; }
  const member_form& form(type_id owner, std::size_t index) const {
    return member_forms.get(key(owner, index));
  }

  type_layout layout_of(type_id id) const {
    const ast::type& held = tree()[id];
    if (!held.is_numeric()) {
      return layouts.get(id);
    }
    const std::uint32_t scale = held.scalar == scalar_kind::boolean ? 4 : 1;
    return {.size = ast::stride_of(held) / scale,
            .align = held.align / scale,
            .has_padding = held.kind == type_kind::matrix && held.rows == 3,
            .has_matrix = held.kind == type_kind::matrix};
  }

  // Whether something else can see the bytes of this space under another type.
  bool has_visible_layout(address_space space) const {
    return is_buffer_space(space) || (space == address_space::workgroup && has_buffer_views);
  }

  // Whether a pointer to a three-component vector in this space points to a packed one.
  bool packs_pointers(address_space space) const {
    return has_visible_layout(space) || packs_all_pointers;
  }

  bool is_packed(node_id id) const {
    const ast::node& item = tree()[id];
    if (!is_packable(tree()[item.type])) {
      return false;
    }
    if (const auto* access = item.try_as<ast::member_access>()) {
      return form(type_of(child(id, 0)), access->member).is_packed;
    }
    if (item.is<ast::dereference>()) {
      return packs_pointers(item.space);
    }
    return item.is<ast::reference>() && packs_variables(item.space);
  }

  // The context points to module variables, so they are as its pointers expect.
  bool packs_variables(address_space space) const {
    return is_buffer_space(space) || (space == address_space::workgroup && packs_pointers(space));
  }

  std::span<const entry_variable> variables_of(symbol_id function) const {
    return variable_lists[entry_variables.get(function)];
  }

  std::span<const size_use> sizes_used_by(symbol_id function) const {
    return size_use_lists[size_uses.get(function)];
  }

  // The entry point's parameter with this attribute, or null.
  symbol_id find_input(node_id function, name_id attribute) const {
    for (const symbol_id parameter : tree().parameters(symbol_of(function))) {
      if (decorations.get(parameter) == attribute) {
        return parameter;
      }
    }
    return {};
  }

  // A reference to it. It is added if there is none.
  node_id input(node_id function, std::string_view attribute, std::string_view stem, type_id held) {
    const name_id wanted = tree().names.intern(attribute);
    if (const symbol_id known = find_input(function, wanted)) {
      return make_reference(known);
    }
    const symbol_id added = add_parameter(function, stem, held);
    decorations[added] = wanted;
    return make_reference(added);
  }

  // Call `declare_new_globals` afterwards.
  symbol_id add_engine_buffer(address_space space, type_id held, std::string_view stem) {
    const symbol_id added =
        add_global({.space = space, .access = access_mode::read, .type = held}, stem);
    new_globals.push_back(tree()[added].declaration);
    return added;
  }

  void declare_new_globals() {
    prepend(root(), new_globals);
    new_globals.clear();
  }

  // The bytes that the engine has bound to a buffer. Call `declare_new_globals` afterwards.
  node_id binding_size(symbol_id variable) {
    if (!sizes_buffer) {
      sizes_buffer = add_engine_buffer(address_space::uniform, tree().types.array(ast::u32_type),
                                       "buffer_sizes");
    }
    const std::uint32_t index = size_indices.get(variable).value_or(size_count);
    size_count = std::max(size_count, index + 1);
    size_indices[variable] = index;
    return build().element_of(make_reference(sizes_buffer), build().integer(ast::i32_type, index));
  }

 private:
  member_key key(type_id owner, std::size_t index) const {
    return member_key(tree().types.structure_of(owner).members.first + index);
  }

  const options* settings_;
  result* output_;
  value_ranges<ast::adapter> ranges_{*this};
};

}  // namespace heddle::msl
