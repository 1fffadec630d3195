// A tree of arena indices that a constant expression can hold, with its table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <boost/hana/define_struct.hpp>

#include <heddle/adapters/described.hpp>

namespace arena_tree {

enum class expr_id : std::uint16_t { none = 0xFFFF };

struct stmt_id {
  int index = -1;
};

using name_id = heddle::handle<struct name_tag>;

enum class base : std::uint8_t { void_, boolean, integer, record };

struct value_type {
  arena_tree::base base{};
  int pointers = 0;

  friend constexpr bool operator==(value_type, value_type) = default;
};

enum class opcode : std::uint8_t { add, multiply, less, assign, store };
enum class prefix : std::uint8_t { address, dereference, logical_not, load };

struct number {
  BOOST_HANA_DEFINE_STRUCT(number, (int, value));
};
struct use {
  BOOST_HANA_DEFINE_STRUCT(use, (name_id, name));
};
struct infix {
  BOOST_HANA_DEFINE_STRUCT(infix, (opcode, code), (expr_id, left), (expr_id, right));
};
struct prefixed {
  BOOST_HANA_DEFINE_STRUCT(prefixed, (prefix, code), (expr_id, operand));
};
struct field {
  BOOST_HANA_DEFINE_STRUCT(field, (expr_id, object), (std::size_t, index));
};
struct element {
  BOOST_HANA_DEFINE_STRUCT(element, (expr_id, array), (expr_id, index));
};
struct call {
  BOOST_HANA_DEFINE_STRUCT(call, (name_id, callee), (std::vector<expr_id>, arguments));
};
struct barrier {};

using expr_kind = std::variant<number, use, infix, prefixed, field, element, call, barrier>;

struct expr {
  BOOST_HANA_DEFINE_STRUCT(expr, (expr_kind, kind), (value_type, type));
};

struct block {
  BOOST_HANA_DEFINE_STRUCT(block, (std::vector<stmt_id>, items));
};
struct declare {
  BOOST_HANA_DEFINE_STRUCT(declare, (name_id, name), (expr_id, value));
};
struct function {
  BOOST_HANA_DEFINE_STRUCT(function, (name_id, name), (stmt_id, body));
};
struct perform {
  BOOST_HANA_DEFINE_STRUCT(perform, (expr_id, effect));
};
struct when {
  BOOST_HANA_DEFINE_STRUCT(when, (expr_id, test), (stmt_id, then), (stmt_id, otherwise));
};
struct repeat {
  BOOST_HANA_DEFINE_STRUCT(repeat, (expr_id, test), (stmt_id, body));
};
struct give {
  BOOST_HANA_DEFINE_STRUCT(give, (expr_id, value));
};
struct leave {};

using stmt = std::variant<block, declare, function, perform, when, repeat, give, leave>;

struct entity {
  std::string name;
  value_type type{};
  heddle::storage where{};
  bool is_mutable = true;
  std::vector<name_id> parameters{};
};

struct program {
  BOOST_HANA_DEFINE_STRUCT(program, (std::vector<expr>, exprs), (std::vector<stmt>, stmts),
                           (std::vector<stmt_id>, items));
  std::vector<entity> names = std::vector<entity>(1);  // The first stands for the null handle.
  std::vector<value_type> fields;                      // Of the only struct.

  constexpr name_id add_name(const entity& fresh) {
    names.push_back(fresh);
    return name_id(names.size() - 1);
  }
};

namespace described {

using namespace heddle::table;
using heddle::binary_operator;
using heddle::category;

inline constexpr auto structs = describe<program>(
    {.has_else_if = true, .has_output_parameters = false, .increments_have_values = false},
    arena<expr>(&program::exprs, expr_id::none), arena<stmt>(&program::stmts, stmt_id{}),
    wrapper<expr>(&expr::kind).typed(&expr::type), node<program>(category::module, &program::items),
    node<function>(category::function, &function::body).naming(&function::name),
    node<declare>(category::declaration, &declare::value).naming(&declare::name),
    node<block>(category::block, &block::items),
    node<perform>(category::expression_statement, &perform::effect),
    node<when>(category::branch, &when::test, &when::then, &when::otherwise),
    node<repeat>(category::loop, absent, &repeat::test, &repeat::body, absent),
    node<give>(category::return_, &give::value), node<leave>(category::break_),
    node<number>(category::literal).value(&number::value),
    node<use>(category::reference).naming(&use::name),
    node<field>(category::member, &field::object).field(&field::index),
    node<element>(category::index, &element::array, &element::index),
    node<call>(category::call, &call::arguments).naming(&call::callee),
    node<barrier>(heddle::builtin_function::workgroup_barrier),
    node<infix>(&infix::left, &infix::right)
        .with(&infix::code, {{opcode::add, binary_operator::add},
                             {opcode::multiply, binary_operator::multiply},
                             {opcode::less, binary_operator::less},
                             {opcode::assign, category::assignment},
                             {opcode::store, category::store}}),
    node<prefixed>(&prefixed::operand)
        .with(&prefixed::code, {{prefix::address, category::address_of},
                                {prefix::dereference, category::dereference},
                                {prefix::logical_not, heddle::unary_operator::logical_not},
                                {prefix::load, category::load}}));

}  // namespace described

template <class Program>
struct meaning {
  using type = value_type;
  Program& whole;

  constexpr std::string_view name(name_id id) const { return whole.names[id.index()].name; }
  constexpr void set_name(name_id id, std::string_view text) const {
    whole.names[id.index()].name = text;
  }
  constexpr type symbol_type(name_id id) const { return whole.names[id.index()].type; }
  constexpr heddle::storage storage(name_id id) const { return whole.names[id.index()].where; }
  constexpr bool is_mutable(name_id id) const { return whole.names[id.index()].is_mutable; }
  constexpr auto& parameters(name_id id) const { return whole.names[id.index()].parameters; }
  static constexpr heddle::symbol_facts<name_id> describe_symbol(name_id /*id*/) { return {}; }

  constexpr heddle::entry_point_facts describe_entry_point(name_id id) const {
    return {name(id) == "main" ? heddle::shader_stage::compute : heddle::shader_stage::none};
  }

  constexpr heddle::type_facts describe_type(type own) const {
    using enum heddle::type_family;
    if (own.pointers != 0 || own.base == base::void_) {
      return {own.pointers != 0 ? pointer : void_};
    }
    if (own.base == base::record) {
      return {.family = structure, .count = static_cast<std::uint32_t>(whole.fields.size())};
    }
    return {numeric,
            own.base == base::boolean ? heddle::scalar_kind::boolean : heddle::scalar_kind::i32};
  }

  constexpr type part_type(type own, std::size_t index) const {
    return own.pointers != 0 ? type{own.base, own.pointers - 1} : whole.fields[index];
  }

  static constexpr heddle::member_facts describe_member(type /*own*/, std::size_t /*index*/) {
    return {};
  }

  static constexpr type make_type(const heddle::type_facts& wanted, type part) {
    if (wanted.family == heddle::type_family::numeric) {
      return {wanted.scalar == heddle::scalar_kind::boolean ? base::boolean : base::integer};
    }
    return {part.base, part.pointers + (wanted.family == heddle::type_family::pointer ? 1 : 0)};
  }

  constexpr type make_structure(std::string_view /*name*/,
                                std::span<const heddle::field_request<type>> wanted) const {
    for (const heddle::field_request<type>& member : wanted) {
      whole.fields.push_back(member.type);
    }
    return {base::record};
  }

  constexpr name_id make_symbol(const heddle::symbol_request<type>& wanted) const {
    return whole.add_name({std::string(wanted.stem), wanted.type, wanted.where, wanted.is_mutable});
  }
};

using adapter = heddle::described_adapter<described::structs, meaning<program>>;
using reader = heddle::described_adapter<described::structs, meaning<const program>, const program>;

}  // namespace arena_tree
