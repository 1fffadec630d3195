// Makes one function for each type that a lowering must handle part by part.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl::detail {

class type_functions {
 public:
  explicit type_functions(target& host) : host_(host), tree_(host.tree()), build_(host.build()) {}

  // `key` is the type, or a pointer to it. The name starts with `verb`.
  symbol_id function_for(type_id key, std::string_view verb, type_id result = {}) {
    if (!functions_.get(key)) {
      functions_[key] = host_.add_function(concat(verb, '_', describe(subject(key))), result);
      asked_.push(key);
    }
    return functions_[key];
  }

  // `define(key, function, statements)` fills the body, and may ask for more functions.
  template <class Define>
  void define_all(Define define) {
    small_stack<node_id> nodes;
    for (std::size_t index = 0; index != asked_.size();) {
      const type_id key = asked_[index++];
      const node_id function = tree_[functions_[key]].declaration;
      define(key, function, nodes);
      host_.prepend(host_.child(function, 0), nodes.from(0));
      nodes.clear();
    }
    // A function calls only those of shallower types.
    std::ranges::sort(asked_, {},
                      [&](type_id key) { return std::pair(tree_[subject(key)].depth, key); });
    for (const type_id key : asked_) {
      nodes.push(tree_[functions_[key]].declaration);
    }
    host_.prepend(host_.root(), nodes.from(0));
  }

  // These functions name nothing of the user's but types, and `legalise_names` looks after those.
  symbol_id named(symbol_id local, std::string_view name) const {
    host_.set_name(local, name);
    host_.census.repeated_names = true;
    return local;
  }

  symbol_id add_parameter(node_id function, std::string_view name, type_id held) const {
    return named(host_.add_parameter(function, name, held), name);
  }

  // Adds `statement_for(part_of)` for each part of a value of this type, in a loop if it is an
  // array. `part_of(whole)` selects the part.
  template <class Statement>
  void for_each_part(type_id whole, small_stack<node_id>& statements, Statement statement_for) {
    const std::uint32_t count = tree_.types.part_count(whole);
    if (tree_[whole].kind == type_kind::array) {
      const symbol_id index =
          named(build_.local(ast::symbol_kind::variable, "i", ast::u32_type), "i");
      const node_id step = statement_for(
          [&](node_id array) { return build_.element_of(array, build_.reference_to(index)); });
      statements.push(make_loop(index, count, step));
      return;
    }
    for (std::uint32_t part = 0; part < count; ++part) {
      statements.push(statement_for([&](node_id object) {
        return tree_[whole].structure ? build_.member_of(object, part)
                                      : build_.element_of(object, host_.make_unsigned(part));
      }));
    }
  }

 private:
  type_id subject(type_id key) const {
    return tree_[key].kind == type_kind::pointer ? tree_[key].element : key;
  }

  std::string_view describe(type_id id) const {
    if (tree_[id].structure) {
      return host_.name(tree_.types.structure_of(id).symbol);
    }
    return tree_[id].kind == type_kind::matrix ? "matrix" : "array";
  }

  node_id make_loop(symbol_id index, std::uint32_t count, node_id statement) const {
    const node_id first = build_.declare(index, host_.make_unsigned(0));
    const node_id limit = host_.make_unsigned(count);
    const node_id test =
        host_.make_binary(build_.reference_to(index), binary_operator::less, limit);
    const node_id update =
        build_.statement(ast::increment{binary_operator::add}, {build_.reference_to(index)});
    return build_.statement(ast::loop{}, {first, test, host_.make_block({&statement, 1}), update});
  }

  target& host_;
  ast::module& tree_;
  ast::builder build_;
  side_table<type_id, symbol_id> functions_;
  small_stack<type_id> asked_;
};

}  // namespace heddle::msl::detail
