// Reads, writes and compares what the host calls a place or a value, however WGSL has to store it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <heddle/ast/import/builtins.hpp>
#include <heddle/ast/import/layouts.hpp>

namespace heddle::ast::detail::importing {

struct operand {
  node_id node{};               // Null if there is no value, or nothing is left to evaluate.
  layout_id layout{};           // Of a place that stores another type than that of its value.
  operations::swizzle lanes{};  // Of a place that is several components of the vector `node`.
  node_id sampler{};            // Of a combined texture.
  node_id column{};             // Of a place that is one column of the row-major matrix `node`.
};

class operands {
 public:
  operands(output& out, layouts& types) : out_(out), tree_(out.tree), types_(types) {}

  operand stored(node_id place, layout_id id) const {
    return {place, types_[id].form == layout_form::plain ? layout_id{} : id};
  }

  type_id type_of(const operand& given) {
    const layout& kept = types_[given.layout];
    type_id whole = given.layout ? kept.numeric : tree_[given.node].type;
    whole = given.column ? tree_[whole].element : whole;
    if (given.lanes.count != 0) {
      return shaped(tree_[whole].scalar, given.lanes.count);
    }
    return kept.source ? types_.value_type(kept.source) : whole;
  }

  operand stabilise(operand given) {
    given.node = out_.stabilise(given.node);
    given.column = given.column ? out_.snapshot(given.column) : node_id{};
    return given;
  }

  operand copy(operand stable) {
    stable.node = out_.copy(stable.node);
    stable.sampler = out_.copy(stable.sampler);
    stable.column = out_.copy(stable.column);
    return stable;
  }

  // A member, element, column or component that exists.
  operand part(const operand& whole, std::size_t index) {
    if (whole.lanes.count != 0) {
      return part(all_lanes(whole), whole.lanes.components[index]);
    }
    if (!whole.layout) {
      return {part_of(out_, whole.node, index)};
    }
    if (types_[whole.layout].form == layout_form::transposed) {
      return in_row_major(whole, make_number(out_, scalar_kind::i32, static_cast<double>(index)));
    }
    const layout& kept = types_[whole.layout];
    if (tree_[kept.stored].kind == type_kind::structure) {
      return stored(part_of(out_, whole.node, kept.positions[index]), kept.parts[index]);
    }
    return kept.parts.empty() ? whole : inside(part_of(out_, whole.node, index), kept);
  }

  operand element(const operand& whole, node_id subscript) {
    if (const scalar_kind scalar = out_.shape(subscript).scalar; !is_in_wgsl(scalar)) {
      subscript = convert(out_, subscript, scalar_kind::u32);
    }
    if (types_[whole.layout].form == layout_form::transposed && whole.lanes.count == 0) {
      return in_row_major(whole, subscript);
    }
    const std::uint32_t count =
        whole.lanes.count != 0 ? whole.lanes.count : tree_.types.part_count(tree_[whole.node].type);
    const bool is_known = tree_[subscript].value && is_integer(out_.shape(subscript).scalar);
    if (const auto index = static_cast<std::uint64_t>(tree_[tree_[subscript].value].integer());
        is_known && index < count) {
      return part(whole, index);
    }
    if (types_[whole.layout].form == layout_form::spread && whole.lanes.count == 0) {
      return element({load(whole)}, subscript);
    }
    if (whole.lanes.count != 0) {
      const std::vector<double> lanes(whole.lanes.components.begin(), whole.lanes.components.end());
      const node_id order = make_literal(out_, shaped(scalar_kind::i32, count), lanes);
      return element(all_lanes(whole), out_.make(index_access{}, {order, subscript}));
    }
    const node_id found = out_.make(index_access{}, {whole.node, subscript});
    return whole.layout ? inside(found, types_[whole.layout]) : operand{found};
  }

  operand swizzle(operand vector, operations::swizzle lanes) {
    if (lanes.count == 1) {
      return part(vector, lanes.components[0]);
    }
    if (!tree_[vector.node].is_place() || tree_.type_of(vector.node).rows == 1) {
      return {select_components(out_, load(vector), lanes)};
    }
    for (std::uint8_t& component : lanes.components) {
      component = vector.lanes.count == 0 ? component : vector.lanes.components[component % 4];
    }
    vector.lanes = lanes;
    return vector;
  }

  node_id address(const operand& place) {
    if (place.layout || place.lanes.count != 0) {
      return out_.refuse(
          "the address of several components, or of a place that has a layout of its own,");
    }
    return raw_address(place.node);
  }

  operand pointee(node_id pointer) {
    if (tree_[pointer].is<address_of>()) {
      return {tree_.child(pointer, 0)};
    }
    return {out_.make(dereference{}, {pointer})};
  }

  // The buffer at an address. With a `size` in bytes, its last array has a length.
  operand buffer_at(source_type_id held, operations::buffer_at how, node_id address,
                    node_id size = {}) {
    layout_rule rule = rule_for(how.layout, true);
    rule.has_atomics = true;
    rule.is_unbounded = !size;
    rule.base_align = how.align;
    const layout_id kept = types_.layout_of(held, rule);
    const type_id contents = types_[kept].stored;
    const type_id pointer = tree_.types.pointer(address_space::storage, contents, how.access);
    if (!size || !tree_[contents].has_runtime_size) {
      const node_id start = call_builtin(out_, builtin_function::buffer_at, {address}, pointer);
      return stored(pointee(start).node, kept);
    }
    // Subscripts are clamped on the understanding that there is an element.
    const member& last = tree_.types.members(contents).back();
    const node_id least = out_.build.integer(u32_type, last.offset + tree_[last.type].size);
    size = out_.declare(symbol_kind::let, "size", u32_type,
                        call_builtin(out_, builtin_function::max, {size, least}));
    const node_id start = call_builtin(out_, builtin_function::buffer_at, {address, size}, pointer);
    return stored(pointee(out_.declare(symbol_kind::let, "buffer", pointer, start)).node, kept);
  }

  node_id load(const operand& given) {
    if (given.lanes.count != 0) {
      return select_components(out_, load(all_lanes(given)), given.lanes);
    }
    if (given.column) {
      return gather(stabilise(given));
    }
    switch (types_[given.layout].form) {
      case layout_form::plain:
        return given.node;
      case layout_form::boolean:
        return convert(out_, given.node, scalar_kind::boolean);
      case layout_form::atomic:
        return call_builtin(out_, builtin_function::atomic_load, {raw_address(given.node)});
      case layout_form::transposed:
        return call_builtin(out_, builtin_function::transpose, {load(flipped(given))});
      case layout_form::spread:
        return gather(stabilise(given));
      default:
        if (types_[given.layout].numeric) {
          return gather(stabilise(given));
        }
        const operand result{out_.declare(symbol_kind::variable, "loaded", type_of(given))};
        store_parts(result, given);
        return result.node;
    }
  }

  void store(const operand& target, const operand& source) {
    const layout_form form = types_[target.layout].form;
    const node_id loaded = load(source);
    const node_id value = coerce(out_, loaded, type_of(target));
    if (target.lanes.count != 0 || target.column || form == layout_form::composite) {
      store_parts(target, {out_.snapshot(value)});
    } else if (form == layout_form::transposed) {
      store(flipped(target), {call_builtin(out_, builtin_function::transpose, {value})});
    } else if (form == layout_form::atomic) {
      out_.emit(
          call_builtin(out_, builtin_function::atomic_store, {raw_address(target.node), value}));
    } else {
      out_.emit(out_.assignment(target.node, coerce(out_, value, tree_[target.node].type)));
    }
  }

  // Whether two whole values are equal, or differ, as one boolean.
  node_id compare(binary_operator operation, const operand& left, const operand& right) {
    const bool equal = operation == binary_operator::equal;
    const type shape = tree_[type_of(left)];
    if (shape.columns == 1 || shape.kind == type_kind::pointer) {
      const node_id first = load(left);
      const node_id each = apply_binary(out_, operation, first, load(right));
      const builtin_function fold = equal ? builtin_function::all : builtin_function::any;
      return tree_[each].type == bool_type ? each : call_builtin(out_, fold, {each});
    }
    const node_id start = make_number(out_, scalar_kind::boolean, equal ? 1 : 0);
    const node_id result =
        out_.declare(symbol_kind::variable, equal ? "equal" : "differ", bool_type, start);
    for_each_part(left, right, [&](const operand& first, const operand& second) {
      const node_id each = compare(operation, first, second);
      const compound_assignment fold{equal ? binary_operator::bit_and : binary_operator::bit_or};
      out_.emit(out_.make(fold, {out_.copy(result), each}));
    });
    return result;
  }

  operand call(builtin_function function, std::span<const operand> given, type_id wanted) {
    std::vector<node_id> arguments;
    arguments.reserve(given.size());
    for (const operand& argument : given) {
      const bool by_address = arguments.empty() && takes_pointer_first(function) &&
                              tree_.type_of(argument.node).kind != type_kind::pointer;
      arguments.push_back(by_address ? raw_address(argument.node) : load(argument));
    }
    return {call_builtin(out_, function, std::move(arguments), wanted)};
  }

  std::vector<node_id> load_each(std::span<const operand> given) {
    std::vector<node_id> values;
    values.reserve(given.size());
    for (const operand& item : given) {
      values.push_back(load(item));
    }
    return values;
  }

 private:
  // A struct of structs can have exponentially many members.
  static constexpr std::size_t max_parts = 65536;

  node_id raw_address(node_id place) {
    return tree_[place].is<dereference>() ? tree_.child(place, 0)
                                          : out_.make(address_of{}, {place});
  }

  operand inside(node_id element, const layout& array) {
    return stored(array.is_padded ? part_of(out_, element, 0) : element, array.parts[0]);
  }

  static operand all_lanes(operand vector) {
    vector.lanes = {};
    return vector;
  }

  // A column has no place of its own, so its subscript waits for that of a row.
  operand in_row_major(operand whole, node_id subscript) {
    if (whole.column) {
      return element(element(flipped(whole), subscript), whole.column);
    }
    whole.column = subscript;
    return whole;
  }

  // Loads each part, and constructs the whole.
  node_id gather(const operand& stable) {
    const type_id id = type_of(stable);
    std::vector<node_id> parts(tree_.types.part_count(id));
    for (std::size_t index = 0; index < parts.size(); ++index) {
      parts[index] = load(part(copy(stable), index));
    }
    return out_.construct(id, parts);
  }

  operand flipped(const operand& matrix) const {
    return stored(matrix.node, types_[matrix.layout].parts[0]);
  }

  void store_parts(const operand& target, const operand& source) {
    for_each_part(target, source, [&](const operand& to, const operand& from) { store(to, from); });
  }

  // Calls `function` on matching parts of two operands of one type. For an array it makes a loop.
  template <class Function>
  void for_each_part(operand left, operand right, Function function) {
    const type_id id = type_of(left);
    const std::uint32_t count = tree_.types.part_count(id);
    parts_ = (depth_ == 0 ? 0 : parts_) + (tree_[id].kind == type_kind::array ? 1 : count);
    if (count == 0 || parts_ > max_parts || id != type_of(right)) {
      out_.refuse("this operation on a whole '", type_name(tree_, id), "'");
      return;
    }
    left = stabilise(left);
    right = stabilise(right);
    ++depth_;
    if (tree_[id].kind == type_kind::array) {
      emit_counted_loop(count, [&](node_id counter) {
        const operand first = element(copy(left), out_.copy(counter));
        function(first, element(copy(right), out_.copy(counter)));
      });
    }
    for (std::size_t index = 0; tree_[id].kind != type_kind::array && index < count; ++index) {
      const operand first = part(copy(left), index);
      function(first, part(copy(right), index));
    }
    --depth_;
  }

  template <class Function>
  void emit_counted_loop(std::uint32_t count, Function emit_body) {
    const std::size_t mark = out_.mark();
    const node_id counter =
        out_.declare(symbol_kind::variable, "i", u32_type, make_number(out_, scalar_kind::u32, 0));
    const node_id start = out_.take(mark)[0];
    emit_body(counter);
    const node_id body = out_.block(out_.take(mark));
    const node_id limit = make_number(out_, scalar_kind::u32, count);
    const node_id test = apply_binary(out_, binary_operator::less, out_.copy(counter), limit);
    const node_id step = out_.make(increment{binary_operator::add}, {counter});
    out_.emit(out_.build.statement(loop{}, {start, test, body, step}));
  }

  output& out_;
  module& tree_;
  layouts& types_;
  std::size_t depth_ = 0;
  std::size_t parts_ = 0;  // Visited for the outermost operation so far.
};

}  // namespace heddle::ast::detail::importing
