// Every member that can change a result, as the reference quotes it. compile_errors_test.py removes
// and mistypes each in turn.
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <heddle/core/handle.hpp>
#include <heddle/host/audit.hpp>
#include <heddle/host/building.hpp>

using namespace heddle;

// What the passes ask for between them.
template <class Host>
concept has_every_tier = well_formed_adapter<Host> && building_tier<Host> &&
                         collectives_tier<Host> && makes_branches<Host> && makes_loops<Host> &&
                         makes_contexts<Host> && implies_loads<Host> && converts_pointers<Host>;

struct full_adapter {
  using node = handle<struct node_tag>;
  using nodes = std::span<const node>;
  using symbol = handle<struct symbol_tag>;
  using type = handle<struct type_tag>;
  using context = type;
  using optional_members = member_list<
      members::location, members::list_at, members::holds_statement, members::can_hoist_from,
      members::take_root, members::put_root, members::refused_edit, members::has_annotations,
      members::is_implicit, members::uses, members::block_field_of, members::field_name,
      members::for_each_mention, members::module_variables, members::set_name,
      members::member_count, members::member_name, members::set_member_name,
      members::is_builtin_name, members::for_each_builtin_name, members::has_public_name,
      members::is_postfix, members::is_decided, members::operator_fits, members::check_types,
      members::filters, members::pointee, members::make_zero, members::make_borrow,
      members::can_be_field, members::convert_pointer>;

  node root();
  std::size_t child_count(node parent);
  node child(node parent, std::size_t slot);  // Null where an optional child is absent.
  source_location location(node item);        // Optional. Without it, messages have no line.

  node take(node parent, std::size_t slot);  // Detaches a child, which the adapter keeps alive.
  void put(node parent, std::size_t slot, node detached);  // Discards what the slot still holds.
  void splice(node parent, std::size_t first, std::size_t count, nodes detached);

  // All optional. Categories imply the first three.
  slot_range list_at(node parent, std::size_t slot);    // The list that a slot is in.
  bool holds_statement(node parent, std::size_t slot);  // Statements can go before it.
  bool can_hoist_from(node parent, std::size_t slot);   // It runs exactly when its parent does.
  node take_root();                                     // With these, a rebuild can
  void put_root(node detached);                         // replace the root.
  std::string_view refused_edit();  // What had no place since the last call. It fails the pass.

  heddle::category category(node item);
  bool is_default_case(node clause);
  heddle::language language();
  bool has_annotations(node block);  // Optional. It carries something, such as a filter.

  symbol symbol_of(node item);  // What it declares, refers to or calls.
  std::string_view name(symbol named);
  heddle::storage storage(symbol named);
  std::size_t parameter_count(node function);
  symbol parameter(node function, std::size_t index);
  bool is_entry_point(node function);

  // All optional.
  bool is_implicit(symbol named);              // No node declares it, as with a built-in variable.
  std::span<const symbol> module_variables();  // The implicit variables, used or not.
  nodes uses(symbol named);                    // An IR's use list, which validate checks.
  block_field<symbol> block_field_of(symbol named);  // For a block with no instance name.
  std::string_view field_name(symbol block, std::size_t index);
  void for_each_mention(node item, void (*visit)(symbol));  // The structs and constants it names.

  // All optional. rename needs the first.
  void set_name(symbol named, std::string_view text);
  bool has_public_name(symbol named);  // It is found by name from outside the shader.
  std::size_t member_count(node structure);
  std::string_view member_name(node structure, std::size_t index);
  void set_member_name(node structure, std::size_t index, std::string_view text);
  bool is_builtin_name(std::string_view text);  // A declaration could hide it.
  void for_each_builtin_name(node item, void (*visit)(std::string_view));

  bool is_constant(node item);  // Its value is fixed before the shader runs.
  bool is_mutable(symbol named);
  heddle::passing passing(node call_or_function, std::size_t index);
  bool is_postfix(node increment);
  bool is_decided(node logical);  // Optional. A constant left side settles this && or ||.

  // with_derived_answers gives these.
  bool has_value(node item);    // False for a statement, and for a call that returns nothing.
  bool is_copyable(node item);  // A temporary can hold it: not a texture, or an unsized array.
  bool is_pointer(node item);
  intrinsic_effect effect(node intrinsic);
  bool is_boolean(type own);
  bool is_void(type own);
  std::optional<std::int64_t> integer_value(node item);
  heddle::collective collective(node intrinsic);
  std::string_view operation_name(node intrinsic);  // For messages.
  heddle::variation variation(symbol input, node function);
  std::optional<heddle::storage> pointee(symbol parameter);

  type type_of(node expression);   // A place has the type that it stores.
  type symbol_type(symbol named);  // What it stores or returns.
  bool same_type(type left, type right);
  type_facts describe_type(type own);
  type part_type(type whole, std::size_t index);  // With 0, an element or a pointer's target.
  member_facts describe_member(type structure, std::size_t index);
  symbol_facts<symbol> describe_symbol(symbol named);
  entry_point_facts describe_entry_point(node function);
  operation describe_operation(node item);
  std::optional<constant_scalars> constant_value(node constant);

  // All optional.
  bool operator_fits(node item);  // Its operator is one that its kind of node can have.
  void check_types(node top, diagnostics& messages);  // The language's own typing, for validate.
  diagnostic_filters filters(node scope);  // Of the module, a function or an annotated block.

  static constexpr bool can_make(heddle::category /*kind*/, basic_operation /*which*/) {
    return true;
  }
  static constexpr bool can_make(scalar_kind /*scalar*/) { return true; }
  node make_node(heddle::category kind, const node_request<type, symbol>& wanted, nodes children);
  node make_copy(node original, nodes children);
  symbol make_symbol(const symbol_request<type>& wanted);
  type make_type(const type_facts& wanted, type part);
  type make_structure(std::string_view stem, std::span<const field_request<type>> fields);
  node make_input(node entry_point, builtin_value wanted, type held);
  void insert_parameter(node function, std::size_t index, symbol added);
  void set_symbol(node item, symbol named);

  // with_derived_factories gives these.
  symbol make_temporary(node like, mutability use);
  symbol make_flag();                               // An assignable boolean local.
  node make_declaration(symbol named, node value);  // The value may be null.
  node make_reference(symbol named);
  node make_statement(node expression);          // Evaluates it and drops the value.
  node make_assignment(node place, node value);  // A statement.
  node make_block(nodes statements);
  node make_branch(node condition, node then, node otherwise);  // Blocks; the last may be null.
  node make_not(node operand);
  node make_boolean(bool value);
  node make_loop(node body, node continuing);  // It has no test.
  node make_break();
  node make_operation(node like, node left, node right);  // The `a + b` of `a += b`.
  node make_zero(symbol variable);
  context make_context(std::span<const symbol> variables);  // Declares a struct of them.
  symbol make_holder(const context& record);                // A local of that struct.
  symbol add_holder_parameter(node function, const context& record);
  void pass_holder(node call, symbol holder);
  node make_field(symbol holder, const context& record, std::size_t field);

  // Both optional. The first is the statement that points a field at a buffer or a texture.
  node make_borrow(symbol holder, const context& record, std::size_t field);
  bool can_be_field(symbol variable);

  bool is_variable(symbol named);  // It has memory.
  bool is_place(node item);
  bool is_vector(node item);  // A vector, its place, or a pointer to it.
  void retype(node item, value_form form);
  node make_conversion(heddle::category kind, node operand);  // `&` or `*`.
  node make_memory_operation(heddle::category kind, nodes operands);
  node make_subscript(node swizzle);  // The 1 of `v.y`.
  node make_element(node vector, node subscript);
  node make_step(node increment, node value);       // Its `value + 1`.
  void convert_pointer(node pointer, type wanted);  // Optional. For a conversion with no node.
};

static_assert(has_every_tier<full_adapter>);
