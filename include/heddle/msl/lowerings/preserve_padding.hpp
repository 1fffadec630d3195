// Splits a store to a buffer into stores of the parts, so that it leaves padding alone.
//
//   out.lights[i] = light;   =>   store_Light(&out.lights[i], light);
//   out.normals[i] = n;      =>   wgsl::store<packed_float3>(out.normals[i], n);
//
// Needs plain_updates and ordered_effects. Costs a rebuild of the statements, and adds one function
// for each type that has padding.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/msl/lowerings/expand_updates.hpp>

namespace heddle::msl {

namespace detail {

class store_splitter : public statement_rewrite {
 public:
  explicit store_splitter(target& host) : host_(host), tree_(host.tree()), build_(host.build()) {}

  void rewrite(const ast::assignment& /*node*/, const edit_at& at) {
    const node_id place = at.child(0);
    if (host_.has_visible_layout(tree_[place].space) && would_touch_padding(place)) {
      host_.overwrite(at.node(), store(place, at.child(1)));
    }
  }

  // Writing one function may ask for more.
  void define_functions() {
    for (std::size_t index = 0; index != asked_.size();) {
      define(asked_[index++]);
    }
    std::sort(asked_.begin(), asked_.end(), [&](type_id left, type_id right) {
      return std::pair(tree_[left].element, left) < std::pair(tree_[right].element, right);
    });
    std::vector<node_id> definitions;
    definitions.reserve(asked_.size());
    for (const type_id pointer : asked_) {
      definitions.push_back(tree_[functions_[pointer]].declaration);
    }
    host_.prepend(host_.root(), definitions);
  }

 private:
  bool would_touch_padding(node_id place) const {
    const ast::node& item = tree_[place];
    if (is_packable(tree_[item.type])) {
      return !host_.is_packed(place) && !item.is<ast::swizzle>();
    }
    return host_.layout_of(item.type).has_padding;
  }

  node_id store(node_id place, node_id value) {
    if (!would_touch_padding(place)) {
      return build_.assign(place, value);
    }
    if (is_packable(tree_.type_of(place)) && tree_[place].space == address_space::storage) {
      return host_.make_native({"wgsl::store<packed_$T>($0, $1)", helper::store_packed},
                               host_.type_of(place), {place, value},
                               intrinsic_effect::writes_shared);
    }
    const node_id address = build_.address(place);
    // Any pointer to such a vector here is a pointer to a packed one.
    if (is_packable(tree_.type_of(place))) {
      return build_.assign(build_.pointee(address), value);
    }
    return build_.statement(ast::call{function_for(host_.type_of(address))}, {address, value});
  }

  symbol_id function_for(type_id pointer) {
    if (!functions_.get(pointer)) {
      const type_id stored = tree_[pointer].element;
      const name_id name = tree_.names.fresh(concat("store_", describe(stored)));
      functions_[pointer] = tree_.symbols.add({.kind = ast::symbol_kind::function,
                                               .at_module_scope = true,
                                               .name = name,
                                               .signature = tree_.signatures.add({})});
      asked_.push_back(pointer);
    }
    return functions_[pointer];
  }

  std::string_view describe(type_id id) const {
    if (tree_[id].structure) {
      return host_.name(tree_.types.structure_of(id).symbol);
    }
    return tree_[id].kind == type_kind::matrix ? "matrix" : "array";
  }

  void define(type_id pointer) {
    const symbol_id function = functions_[pointer];
    const type_id stored = tree_[pointer].element;
    const node_id body = host_.make_block({});
    const node_id definition = build_.statement(ast::function{function}, {body});
    tree_[function].declaration = definition;
    const symbol_id to = add_parameter(definition, "destination", pointer);
    const symbol_id from = add_parameter(definition, "value", stored);
    // `part_of` gives the same part of either.
    const auto store_part = [&](auto part_of) {
      const node_id place = part_of(build_.pointee(build_.reference_to(to)));
      return store(place, part_of(build_.reference_to(from)));
    };
    const std::uint32_t count = tree_.types.part_count(stored);
    if (tree_[stored].kind == type_kind::array) {
      const symbol_id index = make_counter(count);
      const node_id step = store_part(
          [&](node_id whole) { return build_.element_of(whole, build_.reference_to(index)); });
      host_.append(body, make_loop(index, count, step));
      return;
    }
    for (std::uint32_t part = 0; part < count; ++part) {
      host_.append(body, store_part([&](node_id whole) {
                     return tree_[stored].structure
                                ? build_.member_of(whole, part)
                                : build_.element_of(whole, host_.make_unsigned(part));
                   }));
    }
  }

  // These functions name nothing of the user's but types, and `legalise_names` looks after those.
  symbol_id add_parameter(node_id function, std::string_view name, type_id held) const {
    const symbol_id added = host_.add_parameter(function, name, held);
    host_.set_name(added, name);
    host_.has.repeated_names = true;
    return added;
  }

  symbol_id make_counter(std::uint32_t count) const {
    const symbol_id index = build_.local(ast::symbol_kind::variable, "i", ast::u32_type);
    host_.set_name(index, "i");
    host_.counters[index] = {.is_counter = true, .greatest = count - 1};
    return index;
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
  // By the type of the pointer that they store through.
  side_table<type_id, symbol_id> functions_;
  std::vector<type_id> asked_;
};

}  // namespace detail

struct preserve_padding : detail::lowering {
  static constexpr std::string_view name = "preserve-padding";
  static constexpr auto needs = properties<plain_updates, ordered_effects, laid_out>;

  static void run(target& host, diagnostics& messages) {
    if (host.has.composite_stores && host.safety().preserve_padding) {
      detail::store_splitter splitter(host);
      rebuild(host, host.root(), splitter, messages);
      splitter.define_functions();
    }
  }
};

}  // namespace heddle::msl
