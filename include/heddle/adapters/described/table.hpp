// The table that describes a tree: which struct is which category, and which member is which slot.
//
//   using namespace heddle::table;
//   constexpr auto shader_tree = describe<Program>(
//       heddle::glsl_language,
//       wrapper<Expr>(&Expr::node).typed(&Expr::type).located(&Expr::loc),
//       node<If>(category::branch, &If::cond, &If::then, &If::otherwise),
//       node<While>(category::loop, absent, &While::cond, &While::body, absent),
//       node<Binary>(&Binary::lhs, &Binary::rhs).with(&Binary::op, {{Add, binary_operator::add}}),
//       node<VarRef>(category::reference).naming(&VarRef::sym));
//
// Each struct that has members must be reflected by Hana, so that the table can be checked against
// it.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include <boost/hana/basic_tuple.hpp>

#include <heddle/adapters/described/detail/links.hpp>
#include <heddle/host/building.hpp>

namespace heddle::table {

// What a struct, or one value of its operator, means. An operator or a built-in function alone
// implies its category.
struct meaning {
  constexpr meaning() = default;
  constexpr meaning(category own) : kind(own) {}
  constexpr meaning(category own, basic_operation which, bool postfix = false)
      : kind(own), operation(which), is_postfix(postfix) {}

  template <class Operation>
    requires requires(Operation which) { category_of(which); }
  constexpr meaning(Operation which)
      : kind(category_of(which)), operation(which), is_implied(true) {}

  category kind = category::opaque;
  basic_operation operation{};
  bool is_postfix = false;
  bool is_implied = false;  // The category came from the operation.
  bool is_unfit = false;    // The operator is one that its kind of node cannot have.
};

inline constexpr meaning pre_increment{category::increment, binary_operator::add};
inline constexpr meaning pre_decrement{category::increment, binary_operator::subtract};
inline constexpr meaning post_increment{category::increment, binary_operator::add, true};
inline constexpr meaning post_decrement{category::increment, binary_operator::subtract, true};

template <class Value>
struct operator_case {
  Value value{};
  meaning means{};
};

// The cases of an enum of `Count` operators, from 0 up, that are spelled as in C: `+`, `<<`, `&&`.
template <std::size_t Count, class Operator>
  requires std::is_enum_v<Operator>
consteval auto by_spelling(std::string_view (*spell)(Operator), bool (*is_unary)(Operator)) {
  std::array<operator_case<Operator>, Count> cases;
  for (std::size_t index = 0; index < Count; ++index) {
    const auto own = static_cast<Operator>(index);
    const std::string_view text = spell(own);
    if (text == "&&" || text == "||") {
      cases[index] = {own, text == "&&" ? category::logical_and : category::logical_or};
    } else {
      cases[index] = {own, is_unary(own) ? meaning(from_name<unary_operator>(text).value())
                                         : meaning(from_name<binary_operator>(text).value())};
    }
  }
  return cases;
}

// What one value of a variable's storage means. A way of passing implies a parameter, and a
// built-in value an input that needs no declaration.
struct variable_kind {
  constexpr variable_kind() = default;
  constexpr variable_kind(storage own, bool can_change = true)
      : where(own), is_mutable(can_change) {}
  constexpr variable_kind(passing own) : where(storage::parameter), mode(own) {}
  constexpr variable_kind(builtin_value own) : where(storage::input), builtin(own) {}

  storage where{};
  bool is_mutable = true;
  passing mode{};
  builtin_value builtin{};
};

// A local that keeps the value of its initialiser. At module scope, it is one for each invocation.
inline constexpr variable_kind read_only{storage::local, false};

template <class Value>
struct storage_case {
  Value value{};
  variable_kind means{};
};

template <class Variable>
struct variable_tag {};

// Stands for a slot of the category that the struct does not have.
inline constexpr detail::no_member absent{};

template <class Slot>
concept slot_member =
    std::is_member_object_pointer_v<Slot> || std::same_as<Slot, detail::no_member>;

template <class Pointer>
concept data_member = std::is_member_object_pointer_v<Pointer>;

}  // namespace heddle::table

namespace heddle::detail {

enum class fact_name : std::uint8_t {
  meaning,
  slots,
  operators,
  symbol,
  own_name,
  own_type,
  value,
  field,
  lanes,
  is_default,
  is_postfix,
  type,
  location,
  ignored,
  variant,
  dispatch,
  arena,
  symbol_name,
  symbol_type,
  storages,
  binding
};

template <fact_name Name, class Value>
struct fact {
  Value value;
};

template <fact_name Name, class Value>
constexpr const Value& fact_in(const fact<Name, Value>& row) {
  return row.value;
}

template <class Row, fact_name Name>
concept has_fact = requires(const Row& row) { fact_in<Name>(row); };

template <class Pointer>
struct member_pointer;

template <class Member, class Owner>
struct member_pointer<Member Owner::*> {
  using member = Member;
};

template <class Pointer>
using member_at = typename member_pointer<std::remove_cvref_t<Pointer>>::member;

template <class Pointer>
using operator_at = typename without_optional<member_at<Pointer>>::type;

template <class Pointer, std::size_t Count>
struct operator_list {
  Pointer member;
  std::array<table::operator_case<operator_at<Pointer>>, Count> cases;
};

template <class Pointer, std::size_t Count>
struct storage_list {
  Pointer member;
  std::array<table::storage_case<member_at<Pointer>>, Count> cases;
};

template <class TagOfNode, class TagOfClass, class Tag>
struct tag_dispatch {
  TagOfNode of_node;
  TagOfClass of_class;
  Tag last;
};

template <class Pointer, class Id>
struct arena_place {
  Pointer container;
  Id null;
};

}  // namespace heddle::detail

namespace heddle::table {

// One row of a table. Each of its functions adds a fact about `Subject`.
template <class Subject, class... Facts>
struct row : Facts... {
  using subject = Subject;

  // The member that says which operator it is, and what each value means. In a row that has a
  // category, an operator keeps that category. If the member is an empty optional, the node is a
  // plain assignment.
  template <data_member Pointer, std::size_t Count>
  constexpr auto with(Pointer member,
                      const operator_case<detail::operator_at<Pointer>> (&cases)[Count]) const {
    return with(member, std::to_array(cases));
  }

  template <data_member Pointer, std::size_t Count>
  constexpr auto with(
      Pointer member,
      const std::array<operator_case<detail::operator_at<Pointer>>, Count>& cases) const {
    return add<name::operators>(detail::operator_list<Pointer, Count>{member, cases});
  }

  // The symbol that it declares, refers to or calls.
  constexpr auto naming(data_member auto symbol) const { return add<name::symbol>(symbol); }

  // For a function that is its own symbol: its name, and the type that it returns.
  constexpr auto named(data_member auto text, data_member auto result) const {
    return add<name::own_name>(text).template add<name::own_type>(result);
  }

  // A literal's number, or variant of numbers.
  constexpr auto value(data_member auto number) const { return add<name::value>(number); }

  // The index of the member that an access names.
  constexpr auto field(data_member auto index) const { return add<name::field>(index); }

  // A swizzle's list of component numbers.
  constexpr auto lanes(data_member auto list) const { return add<name::lanes>(list); }

  // Without this, the default clause is the one with no value.
  constexpr auto default_if(data_member auto flag) const { return add<name::is_default>(flag); }

  constexpr auto postfix_if(data_member auto flag) const { return add<name::is_postfix>(flag); }

  // An expression's type.
  constexpr auto typed(data_member auto type) const { return add<name::type>(type); }

  // A struct of two numbers: the line and the column.
  constexpr auto located(data_member auto where) const { return add<name::location>(where); }

  // A resource's binding, in group 0.
  constexpr auto bound_at(data_member auto binding) const { return add<name::binding>(binding); }

  // Members that point to nodes and are not children, such as a pointer to the parent.
  constexpr auto ignoring(data_member auto... members) const {
    return add<name::ignored>(boost::hana::make_basic_tuple(members...));
  }

  template <detail::fact_name Name, class Value>
  constexpr row<Subject, Facts..., detail::fact<Name, Value>> add(Value added) const {
    return {static_cast<const Facts&>(*this)..., {added}};
  }

 private:
  using name = detail::fact_name;
};

// A struct whose operator gives its category: see `with`.
template <class Kind, slot_member... Slots>
constexpr auto node(Slots... slots) {
  return row<Kind>{}.template add<detail::fact_name::slots>(
      boost::hana::make_basic_tuple(slots...));
}

// A struct, and its members in the order of the category's slots.
template <class Kind, slot_member... Slots>
constexpr auto node(meaning means, Slots... slots) {
  return node<Kind>(slots...).template add<detail::fact_name::meaning>(means);
}

// A struct that has a variant of nodes and data about it. The two are one node.
template <class Wrapper>
constexpr auto wrapper(data_member auto variant) {
  return row<Wrapper>{}.template add<detail::fact_name::variant>(variant);
}

// The root of a class hierarchy. `visit(node, f)` calls `f` with the node as its own class.
template <class Base, class Visit>
constexpr auto hierarchy(Visit visit) {
  return row<Base>{}.template add<detail::fact_name::dispatch>(visit);
}

// The same for classes with a tag, counted from 0 to `last`. `of_node` is a member or a function of
// a node, and `of_class` is a function of a `std::type_identity`.
template <class Base, class TagOfNode, class TagOfClass, class Tag>
constexpr auto hierarchy(TagOfNode of_node, TagOfClass of_class, Tag last) {
  return hierarchy<Base>(detail::tag_dispatch<TagOfNode, TagOfClass, Tag>{of_node, of_class, last});
}

// A class in the middle of a hierarchy that has data of its own.
template <class Base>
constexpr auto base() {
  return row<Base>{};
}

// The container in the root that owns nodes which their parents know by plain pointers.
template <class Node>
constexpr auto arena(data_member auto container) {
  return row<std::type_identity<Node>>{}.template add<detail::fact_name::arena>(
      detail::arena_place<decltype(container), std::nullptr_t>{container, nullptr});
}

// The same where parents know them by index. `null` is the index of no node, and gives the type of
// them all: an enum, an integer, or a struct of one integer.
template <class Node, std::copyable Id>
constexpr auto arena(data_member auto container, Id null) {
  return row<std::type_identity<Node>>{}.template add<detail::fact_name::arena>(
      detail::arena_place<decltype(container), Id>{container, null});
}

// The struct that declarations and references point to: its name, its type, and what each value of
// its storage means. With this row, the adapter's `meaning` says nothing of variables.
template <class Variable, data_member Pointer, std::size_t Count>
constexpr auto variable(data_member auto name, data_member auto type, Pointer storage,
                        const storage_case<detail::member_at<Pointer>> (&cases)[Count]) {
  return row<variable_tag<Variable>>{}
      .template add<detail::fact_name::symbol_name>(name)
      .template add<detail::fact_name::symbol_type>(type)
      .template add<detail::fact_name::storages>(
          detail::storage_list<Pointer, Count>{storage, std::to_array(cases)});
}

template <class Root, class... Rows>
struct description {
  using root = Root;
  using row_types = kind_list<Rows...>;

  heddle::language language;
  boost::hana::basic_tuple<Rows...> rows;
};

template <class Row>
concept table_row = requires { typename Row::subject; };

template <class Table>
concept tree_description = requires { typename std::remove_cvref_t<Table>::row_types; };

// Where several rows can make a node, Heddle takes the first that has room for its children.
template <class Root, table_row... Rows>
constexpr description<Root, Rows...> describe(heddle::language rules, Rows... rows) {
  return {rules, boost::hana::basic_tuple<Rows...>(rows...)};
}

}  // namespace heddle::table
