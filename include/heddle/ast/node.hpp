// One node of the reference AST: 32 bytes, with its children in a pool that all nodes share.
//
// The evaluation model:
// - Operands are evaluated left to right, in slot order.
// - A place is read when its parent needs a value; there is no node for that load.
// - A constant expression keeps its source form, and carries its value too.
// - An abstract value takes a concrete type at its outermost node, which is then `converted`. The
//   nodes below keep their abstract types.
// - `p.x` and `p[i]` on a pointer have an implied dereference under them.
#pragma once

#include <cstddef>
#include <cstdint>

#include <boost/variant2/variant.hpp>

#include <heddle/ast/handles.hpp>
#include <heddle/core/pool.hpp>
#include <heddle/host/builtin_function.hpp>
#include <heddle/host/operators.hpp>
#include <heddle/host/type_vocabulary.hpp>

namespace heddle::ast {

// Each payload has the slots of the category with its name; see host/category.hpp. Every body is a
// block, but an `else` may be a branch.

// Declarations stand before their uses, whatever their order in the source.
struct module_root {
  filters_id filters{};
};
struct function {
  symbol_id symbol{};
};
struct type_declaration {
  symbol_id symbol{};
};
struct declaration {
  symbol_id symbol{};
};

// Diagnostic filters on any other statement become a block around it.
struct block {
  filters_id filters{};
};
struct branch {};
// An update that is a block is a `continuing` statement. Otherwise it is that of a `for`.
struct loop {};
struct switch_statement {};
struct case_clause {
  bool is_default = false;
};
// `_ = expression`.
struct expression_statement {};
struct return_statement {};
struct break_statement {};
struct continue_statement {};
struct break_if {};
struct discard {};

struct literal {
  constant_id written{};  // Before any conversion. A folded value may be a composite.
};
struct reference {
  symbol_id symbol{};
};
struct member_access {
  std::uint32_t member = 0;
};
struct index_access {};
struct swizzle {
  std::uint8_t count = 0;
  std::uint8_t components = 0;  // Two bits for each, the first lowest.
  bool uses_rgba = false;

  constexpr unsigned component(std::size_t index) const {
    return (static_cast<unsigned>(components) >> (2 * index)) & 3U;
  }
};
struct address_of {};
struct dereference {
  bool implied = false;
};
struct unary {
  unary_operator operation{};
};
struct binary {
  binary_operator operation{};
};
// With no argument it makes zero. The type as written is `written`, before any conversion; it is
// null where the source leaves it to be inferred, as in `vec3(1, 2, 3)`.
struct construct {
  type_id written{};
};
struct logical_and {};
struct logical_or {};
// Not WGSL: only lowerings and imports make it.
struct conditional {};
struct assignment {};
struct compound_assignment {
  binary_operator operation{};
};
struct increment {
  binary_operator operation{};  // Add or subtract.
};
struct call {
  symbol_id callee{};
};
// The type argument of `bitcast<T>` or `bufferView<T>` follows from the type of the node.
struct intrinsic {
  builtin_function function{};
};
// An operation of the target language, made by a lowering. It counts as an intrinsic.
struct native {
  native_id operation{};
};
struct load {};
struct store {};
struct load_element {};
struct store_element {};

using payload =
    boost::variant2::variant<module_root, function, type_declaration, declaration, block, branch,
                             loop, switch_statement, case_clause, expression_statement,
                             return_statement, break_statement, continue_statement, break_if,
                             discard, literal, reference, member_access, index_access, swizzle,
                             address_of, dereference, unary, binary, construct, logical_and,
                             logical_or, conditional, assignment, compound_assignment, increment,
                             call, intrinsic, native, load, store, load_element, store_element>;

template <class Payload>
concept node_payload = boost::mp11::mp_contains<payload, Payload>::value;

// The case label of a payload: `switch (node.kind()) { case kind_of<binary>: ... }`.
template <node_payload Payload>
inline constexpr std::size_t kind_of = boost::mp11::mp_find<payload, Payload>::value;

// When the value of an expression is known. A later phase compares greater.
enum class phase : std::uint8_t { constant, override_, runtime };

// The payload and the children of a node in a module change only through the module's members.
struct node {
  const ast::payload payload{};
  type_id type{};       // Of the value, or of what a place stores. Null for a statement.
  constant_id value{};  // Null unless the phase is `constant`, and where it is never evaluated.
  std::uint32_t source_offset = no_offset;
  address_space space{};  // Of a place; `none` for a value.
  access_mode access{};   // Of a place.
  ast::phase phase = phase::runtime;
  bool converted = false;
  slice<node_id> children{};

  constexpr bool is_place() const { return space != address_space::none; }
  constexpr std::size_t kind() const { return payload.index(); }

  constexpr node with(ast::payload other) const {
    return {other, type, value, source_offset, space, access, phase, converted, children};
  }

  template <node_payload Payload>
  constexpr bool is() const {
    return kind() == kind_of<Payload>;
  }

  // The node must be of this kind.
  template <node_payload Payload>
  constexpr const Payload& as() const {
    return boost::variant2::unsafe_get<kind_of<Payload>>(payload);
  }

  // Null if the node is of another kind.
  template <node_payload Payload>
  constexpr const Payload* try_as() const {
    return is<Payload>() ? &as<Payload>() : nullptr;
  }
};

static_assert(sizeof(node) == 32);

}  // namespace heddle::ast
