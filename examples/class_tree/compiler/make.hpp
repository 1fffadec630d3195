// Makes a node from the values of its own members, in the order of their declaration.
#pragma once

#include <concepts>
#include <memory>
#include <utility>

#include <boost/hana/accessors.hpp>
#include <boost/hana/second.hpp>
#include <boost/hana/unpack.hpp>

#include "class_tree/compiler/syntax.hpp"

namespace class_tree {

// The node takes the position of its first single child that has one.
template <std::derived_from<node> Node, class... Values>
std::unique_ptr<Node> make(Values&&... values) {
  auto made = std::make_unique<Node>();
  const auto set = [&]<class Member>(Member& member, auto&& value) {
    member = std::forward<decltype(value)>(value);
    if constexpr (requires { member.get()->where; }) {
      if (made->where.line == 0 && member) {
        made->where = member->where;
      }
    }
  };
  boost::hana::unpack(boost::hana::accessors<Node>(), [&](auto... accessors) {
    (set(boost::hana::second(accessors)(*made), std::forward<Values>(values)), ...);
  });
  return made;
}

template <std::derived_from<expression> Node, class... Values>
std::unique_ptr<Node> make_typed(const data_type* type, Values&&... values) {
  auto made = make<Node>(std::forward<Values>(values)...);
  made->type = type;
  return made;
}

}  // namespace class_tree
