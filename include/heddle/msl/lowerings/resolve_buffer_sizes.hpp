// Lowers whatever depends on the size of a buffer, which Metal does not tell a shader.
//
//   arrayLength(&s.tail)   =>   (buffer_sizes[0] - 16u) / 4u
//   fn f(p: ptr<storage, array<u32>>)   =>   fn f(p: ptr<storage, array<u32>>, p_size: u32)
//   bufferView<T>(&b, n)   =>   a cast of the address of byte `n`, kept inside the buffer
//
// An entry point returns at once if a buffer is too short for even one element, so no length is 0.
//
// Needs ordered_effects, and establishes explicit_sizes. Costs one rebuild of the calls,
// subscripts and declarations, if any type is unsized.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include <heddle/msl/detail/slot_allocator.hpp>
#include <heddle/msl/lowerings/lay_out_types.hpp>
#include <heddle/transform/separate_expressions.hpp>

namespace heddle::msl {

namespace detail {

class size_resolver {
 public:
  size_resolver(target& host, diagnostics& messages)
      : host_(host), tree_(host.tree()), messages_(messages) {}

  // Callees come first.
  void resolve(node_id function) {
    function_ = host_.symbol_of(function);
    const std::size_t count = host_.parameter_count(function);
    for (std::size_t index = 0; index < count; ++index) {
      receive(function, host_.parameter(function, index));
    }
    rebuild(host_, function, *this, messages_);
    if (host_.is_entry_point(function) && host_.safety().clamp_indices) {
      refuse_short_buffers(function);
    }
  }

  void rewrite(const ast::declaration& node, const edit_at& at) {
    if (tree_[node.symbol].kind == ast::symbol_kind::let && points_to_region(node.symbol)) {
      named_[node.symbol] = find(at.child(0));
    }
  }

  // Even element 0, which needs no clamp, needs a buffer that is long enough.
  void rewrite(const ast::index_access& /*node*/, const edit_at& at) {
    const ast::type& array = tree_.type_of(at.child(0));
    if (array.has_runtime_size && !array.is_unbounded && host_.safety().clamp_indices) {
      use(at.child(0));
    }
  }

  edit<target> rewrite(const ast::intrinsic& node, const edit_at& at) {
    if (!needs_buffer_size(node.function)) {
      return at.keep();
    }
    if (node.function == builtin_function::array_length) {
      return at.replace(length_of(at.child(0), tree_.type_of(at.child(0)).element));
    }
    return at.replace(node.function == builtin_function::buffer_length ? size_of(use(at.child(0)))
                                                                       : make_view(at));
  }

  void rewrite(const ast::call& node, const edit_at& at) {
    const std::size_t count = host_.child_count(at.node());
    for (std::size_t slot = 0; slot < count; ++slot) {
      const symbol_id parameter = tree_.parameters(node.callee)[slot];
      if (points_to_region(parameter)) {
        const region passed = use(at.child(slot), least_size_for(node.callee, parameter));
        if (named_[parameter].is_passed) {
          host_.append(at.node(), size_of(passed));
        }
      }
    }

    for (std::size_t index = 0; index < host_.sizes_used_by(node.callee).size(); ++index) {
      const size_use inherited = host_.sizes_used_by(node.callee)[index];
      if (tree_[inherited.buffer].at_module_scope) {
        require(inherited);
      }
    }
  }

 private:
  // The bytes from where a pointer points to the end of its buffer or view.
  struct region {
    symbol_id root{};           // The module variable or the parameter that it is part of.
    ast::extent size{};         // A number, or a symbol that holds it. Else it is the binding's.
    std::uint32_t skipped = 0;  // Bytes of `size` that are before the pointer.
    bool is_passed = false;     // `size` is a parameter that callers must supply.
    bool is_bound = true;       // Otherwise it is at an address, and `root` is its size.
  };

  bool points_to_region(symbol_id id) const {
    const ast::type& pointer = tree_[tree_[id].type];
    return pointer.kind == type_kind::pointer && (tree_[pointer.element].has_runtime_size ||
                                                  tree_[pointer.element].kind == type_kind::buffer);
  }

  void receive(node_id function, symbol_id parameter) {
    if (!points_to_region(parameter)) {
      return;
    }
    const ast::type& pointee = tree_[tree_[tree_[parameter].type].element];
    region passed{.root = parameter, .size = pointee.count, .is_passed = pointee.has_runtime_size};
    if (passed.is_passed) {
      passed.size.override_symbol =
          host_.add_parameter(function, concat(host_.name(parameter), "_size"), ast::u32_type);
    }
    named_[parameter] = passed;
  }

  region whole(symbol_id variable) const {
    return {.root = variable, .size = tree_[tree_[variable].type].count};
  }

  // The root is null if the pointer cannot be traced.
  region find(node_id id) const {
    std::uint32_t skipped = 0;
    for (; tree_[id].is<ast::address_of>() || tree_[id].is<ast::dereference>() ||
           tree_[id].is<ast::member_access>();
         id = host_.child(id, 0)) {
      if (const auto* access = tree_[id].try_as<ast::member_access>()) {
        skipped += tree_.types.members(host_.type_of(host_.child(id, 0)))[access->member].offset;
      }
    }
    region found = views_.get(id);
    if (const auto* named = tree_[id].try_as<ast::reference>()) {
      const bool is_buffer = tree_[id].space >= address_space::workgroup;
      found = is_buffer ? whole(named->symbol) : named_.get(named->symbol);
    } else if (heddle::detail::is_call_of(host_.plain(), id, builtin_function::buffer_at)) {
      const symbol_id size = host_.symbol_of(host_.items_of(id).back());
      found = {.root = host_.child_count(id) == 2 ? size : symbol_id{},
               .size = {0, size},
               .is_bound = false};
    }
    found.skipped += skipped;
    return found;
  }

  region use(node_id pointer, std::uint32_t least_size = 0) {
    const region found = find(pointer);
    if (!found.root) {
      messages_.error(host_.location(pointer),
                      "a pointer to an unsized array that is stored or returned is not supported");
      return {.size = {1}};
    }
    if (found.is_bound) {
      require({found.root, least_size});
    }
    return found;
  }

  void require(size_use wanted) {
    const std::span<size_use> uses = host_.size_use_lists[host_.size_uses.get(function_)];
    const auto known = std::ranges::find(uses, wanted.buffer, &size_use::buffer);
    if (known != uses.end()) {
      known->least_size = std::max(known->least_size, wanted.least_size);
    } else if (!tree_[wanted.buffer].at_module_scope || !is_past_every_limit(uses)) {
      host_.size_use_lists.append(host_.size_uses[function_], wanted);
    }
  }

  // No entry point has slots for so many, and bind_resources will say so. Listing more would make a
  // long chain of calls cost its square.
  bool is_past_every_limit(std::span<const size_use> uses) const {
    const auto is_global = [&](size_use used) { return tree_[used.buffer].at_module_scope; };
    return std::cmp_greater(std::ranges::count_if(uses, is_global), 2 * slot_count(table::buffer));
  }

  std::uint32_t least_size_for(symbol_id function, symbol_id parameter) const {
    const std::span<const size_use> uses = host_.sizes_used_by(function);
    const auto known = std::ranges::find(uses, parameter, &size_use::buffer);
    return known == uses.end() ? 0 : known->least_size;
  }

  node_id size_of(const region& bytes) {
    if (bytes.size.value != 0) {
      return host_.make_unsigned(bytes.size.value - bytes.skipped);
    }
    const symbol_id size_override = bytes.size.override_symbol;
    const node_id total = size_override
                              ? host_.convert(host_.make_reference(size_override), ast::u32_type)
                              : host_.binding_size(bytes.root);
    return bytes.skipped == 0 ? total
                              : host_.make_binary(total, binary_operator::subtract,
                                                  host_.make_unsigned(bytes.skipped));
  }

  node_id length_of(node_id array, type_id held) {
    const std::uint32_t stride = ast::stride_of(tree_[tree_[held].element]);
    const node_id size = size_of(use(array));
    return host_.make_binary(size, binary_operator::divide, host_.make_unsigned(stride));
  }

  // With one element, if it ends in an unsized array.
  std::uint32_t least_size_of(type_id viewed) const {
    if (!tree_[viewed].structure || !tree_[viewed].has_runtime_size) {
      return tree_[viewed].size;
    }
    const ast::member& last = tree_.types.members(viewed).back();
    return last.offset + tree_[last.type].size;
  }

  symbol_id declare_before(const edit_at& at, std::string_view stem, node_id value) const {
    const symbol_id added = host_.build().local(ast::symbol_kind::let, stem, ast::u32_type);
    at.insert_before(host_.make_declaration(added, value));
    return added;
  }

  node_id make_view(const edit_at& at) {
    const ast::type pointer = tree_.type_of(at.node());
    const std::uint32_t least = least_size_of(pointer.element);
    const region buffer = use(at.child(0), least);
    node_id offset = host_.make_native(
        {"wgsl::view_offset($0, $1, $2, $3)", helper::view_offset}, ast::u32_type,
        {host_.convert(at.take(1), ast::u32_type), size_of(buffer), host_.make_unsigned(least),
         host_.make_unsigned(tree_[pointer.element].align)});
    region viewed;
    // Expressions have been flattened if there is such a view, so statements can go before it.
    if (tree_[pointer.element].has_runtime_size) {
      const symbol_id start = declare_before(at, "view_offset", offset);
      const node_id wanted = host_.child_count(at.node()) == 3
                                 ? host_.convert(at.take(2), ast::u32_type)
                                 : size_of(buffer);
      const node_id size = host_.make_native(
          {"wgsl::view_size($0, $1, $2, $3)", helper::view_size}, ast::u32_type,
          {wanted, host_.make_reference(start), size_of(buffer), host_.make_unsigned(least)});
      viewed = {.root = buffer.root, .size = {0, declare_before(at, "view_size", size)}};
      offset = host_.make_reference(start);
    }
    const std::string_view cast =
        pointer.space == address_space::workgroup
            ? "reinterpret_cast<$T>(reinterpret_cast<threadgroup uchar*>($0) + $1)"
            : "reinterpret_cast<$T>($0 + $1)";
    const node_id view = host_.make_native({cast}, host_.type_of(at.node()), {at.take(0), offset});
    if (viewed.root) {
      views_[view] = viewed;
    }
    return view;
  }

  void refuse_short_buffers(node_id function) {
    small_stack<node_id> guards;
    for (size_use& used : host_.size_use_lists[host_.size_uses.get(function_)]) {
      used.least_size = std::max(used.least_size, tree_[tree_[used.buffer].type].size);
      const region bytes = whole(used.buffer);
      if (used.least_size > bytes.size.value) {
        const node_id size = size_of(bytes);
        const node_id is_short =
            host_.make_binary(size, binary_operator::less, host_.make_unsigned(used.least_size));
        guards.push(host_.make_if(is_short, host_.make_empty_return(function)));
      }
    }
    host_.prepend(host_.child(function, 0), guards.from(0));
  }

  target& host_;
  ast::module& tree_;
  diagnostics& messages_;
  symbol_id function_{};
  side_table<symbol_id, region> named_;
  side_table<node_id, region> views_;
};

}  // namespace detail

struct resolve_buffer_sizes : detail::lowering {
  static constexpr std::string_view name = "resolve-buffer-sizes";
  static constexpr auto needs = properties<ordered_effects, laid_out>;
  static constexpr auto establishes = properties<explicit_sizes>;

  static void run(target& host, diagnostics& messages) {
    if (!host.has_unsized_types) {
      return;
    }
    detail::size_resolver resolver(host, messages);
    for_each_function(host, [&](node_id function) { resolver.resolve(function); });
    host.declare_new_globals();
  }
};

}  // namespace heddle::msl
