// All that Heddle needs to know of the class tree: a table of its classes, and what its symbols and
// types are.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/adapters/described.hpp>

#include "class_tree/compiler/program.hpp"

namespace class_tree {

namespace described {

using heddle::table::absent, heddle::table::node;
using as = heddle::category;
using fn = heddle::builtin_function;

// Heddle spells each of these operators as this language does.
inline constexpr auto operators = heddle::table::by_spelling<operator_table.size()>(
    +[](opcode own) { return syntax_of(own).text; }, is_unary);

inline constexpr auto classes = heddle::table::describe<translation_unit>(
    {.has_else_if = true, .variables_start_as_zero = true, .spells_mentions = true},
    heddle::table::hierarchy<class_tree::node>(
        &class_tree::node::kind, [](auto own) { return decltype(own)::type::tag; },
        builtin_call::tag)
        .located(&class_tree::node::where),
    heddle::table::base<expression>().typed(&expression::type),
    node<translation_unit>(as::module, &translation_unit::items),
    node<function_definition>(as::function, &function_definition::body)
        .naming(&function_definition::target),
    node<type_definition>(as::type_declaration).naming(&type_definition::target),
    node<variable_declaration>(as::declaration, &variable_declaration::initialiser)
        .naming(&variable_declaration::target),
    node<declaration_list>(as::group, &declaration_list::declarations),
    node<block>(as::block, &block::statements),
    node<if_statement>(as::branch, &if_statement::condition, &if_statement::if_true,
                       &if_statement::if_false),
    node<for_statement>(as::loop, &for_statement::initialiser, &for_statement::condition,
                        &for_statement::body, &for_statement::update),
    node<while_statement>(as::loop, absent, &while_statement::condition, &while_statement::body,
                          absent),
    node<do_statement>(as::do_while, &do_statement::body, &do_statement::condition),
    node<switch_statement>(as::switch_, &switch_statement::selector, &switch_statement::cases),
    node<switch_case>(as::case_clause, &switch_case::values, &switch_case::body)
        .default_if(&switch_case::is_default),
    node<expression_statement>(as::expression_statement, &expression_statement::value),
    node<return_statement>(as::return_, &return_statement::value),
    node<break_statement>(as::break_), node<continue_statement>(as::continue_),
    node<literal>(as::literal).value(&literal::value),
    node<variable_reference>(as::reference).naming(&variable_reference::target),
    node<member_access>(as::member, &member_access::object).field(&member_access::field),
    node<subscript>(as::index, &subscript::array, &subscript::index),
    node<address_of>(as::address_of, &address_of::operand),
    node<dereference>(as::dereference, &dereference::operand),
    node<unary>(as::unary, &unary::operand).with(&unary::operation, operators),
    node<binary>(as::binary, &binary::left, &binary::right).with(&binary::operation, operators),
    node<constructor>(as::construct, &constructor::arguments),
    node<logical_and>(as::logical_and, &logical_and::left, &logical_and::right),
    node<logical_or>(as::logical_or, &logical_or::left, &logical_or::right),
    node<conditional>(as::conditional, &conditional::condition, &conditional::if_true,
                      &conditional::if_false),
    node<comma>(as::comma, &comma::operands),
    node<assignment>(as::assignment, &assignment::place, &assignment::value),
    node<compound_assignment>(as::compound_assignment, &compound_assignment::place,
                              &compound_assignment::value)
        .with(&compound_assignment::operation, operators),
    node<increment>(as::increment, &increment::place)
        .with(&increment::operation, operators)
        .postfix_if(&increment::is_postfix),
    node<call>(as::call, &call::arguments).naming(&call::target),
    node<builtin_call>(&builtin_call::arguments)
        .with(&builtin_call::function, {{builtin::barrier, fn::workgroup_barrier},
                                        {builtin::min, fn::min},
                                        {builtin::max, fn::max},
                                        {builtin::clamp, fn::clamp}}));

}  // namespace described

struct meaning {
  using type = const data_type*;
  using optional_members =
      heddle::member_list<heddle::members::is_implicit, heddle::members::has_public_name,
                          heddle::members::for_each_mention, heddle::members::block_field_of,
                          heddle::members::field_name>;
  program& source;

  // In the order of `entity_kind`.
  static constexpr std::array storages = [] {
    using enum heddle::storage;
    return std::array{local,  parameter, invocation, input, workgroup,
                      device, uniform,   function,   type};
  }();

  static std::string_view name(entity* e) { return e->name; }
  static type symbol_type(entity* e) { return e->type; }
  static heddle::storage storage(entity* e) { return storages[std::size_t(e->kind)]; }
  static heddle::passing passing(entity* e) { return heddle::passing(e->mode); }
  static bool is_mutable(entity* e) { return e->is_writable(); }
  static bool is_implicit(entity* e) { return e->kind == entity_kind::builtin; }
  static bool has_public_name(entity* e) { return e->is_bound(); }
  static std::vector<entity*>& parameters(entity* e) { return e->parameters; }
  static heddle::block_field<entity*> block_field_of(entity* e) { return {block_of(*e), e->field}; }
  static std::string_view field_name(entity* e, std::size_t i) {
    return i < e->type->fields.size() ? e->type->fields[i].name.c_str() : "";
  }
  static void for_each_mention(node* n, auto f) { std::ranges::for_each(types_named_by(*n), f); }
  static type part_type(type t, std::size_t i) {
    return t->element ? t->element : t->fields[i].type;
  }
  static heddle::member_facts describe_member(type t, std::size_t i) { return {t->fields[i].name}; }
  void set_name(entity* e, std::string_view text) const { source.rename(*e, text); }

  static heddle::entry_point_facts describe_entry_point(entity* e) {
    using enum heddle::shader_stage;
    return {e->workgroup_size != 0 ? compute : none, {e->workgroup_size, 1, 1}};
  }

  static heddle::symbol_facts<entity*> describe_symbol(entity* e) {
    const heddle::attributes bound{.group = 0, .binding = e->binding};
    const heddle::attributes plain{.builtin = is_implicit(e)
                                                  ? heddle::builtin_value::local_invocation_index
                                                  : heddle::builtin_value::none};
    return {.attributes = e->is_bound() ? bound : plain,
            .block = e->instance,
            .field = std::uint32_t(e->field)};
  }

  static heddle::type_facts describe_type(type t) {
    using enum heddle::scalar_kind;
    if (t->element != nullptr) {
      return t->count == 0 ? heddle::type_facts{heddle::type_family::pointer}
                           : heddle::array_facts(t->count);
    }
    return t->kind == type_kind::structure
               ? heddle::struct_facts(t->definition->name, t->fields.size())
               : heddle::numeric_facts(std::array{none, boolean, i32}[std::size_t(t->kind)]);
  }

  // An array of no elements is a pointer.
  type make_type(const heddle::type_facts& wanted, type part) const {
    if (wanted.family == heddle::type_family::numeric) {
      return wanted.scalar == heddle::scalar_kind::boolean ? source.bool_type() : source.int_type();
    }
    return part != nullptr ? source.array_of(part, wanted.count) : source.void_type();
  }

  type make_structure(std::string_view stem,
                      std::span<const heddle::field_request<type>> wanted) const {
    std::vector<field> fields;
    for (const auto& [text, held] : wanted) {
      fields.push_back({std::string(text), held});
    }
    return source.define_record(stem, fields);
  }

  entity* make_symbol(const heddle::symbol_request<type>& wanted) const {
    entity* const made = source.add_temporary(wanted.stem, wanted.type, !wanted.is_mutable);
    made->kind = entity_kind(std::ranges::find(storages, wanted.where) - storages.begin());
    made->mode = parameter_mode(wanted.mode);
    return is_implicit(made) ? source.invocation_id() : made;
  }
};

struct adapter : heddle::described_adapter<described::classes, meaning> {
  explicit adapter(program& whole) : described_adapter(*whole.root, {whole}) {}
};

}  // namespace class_tree
