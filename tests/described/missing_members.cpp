// Removes or mistypes each member of an adapter in turn. With MISTAKES defined, each of those must
// give an error that names the member. The members that only save time are not here.
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <boost/mp11/algorithm.hpp>

#include <heddle/host/audit.hpp>
#include <heddle/host/building.hpp>

namespace mp = boost::mp11;

using node = heddle::handle<struct node_tag>;
using symbol = heddle::handle<struct symbol_tag>;
using type = heddle::handle<struct type_tag>;
using nodes = std::span<const node>;
using text = std::string_view;

struct other {};

// A part has one member. Its number stands for it in messages, so that only Heddle can name it.
template <int Line>
struct part {
  using optional = mp::mp_list<>;
  using mistyped = part;
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define MEMBER(member, Result, parameters, Listed) \
  template <>                                      \
  struct part<__LINE__> {                          \
    using optional = Listed;                       \
    Result member parameters;                      \
    struct mistyped {                              \
      Result member(other);                        \
    };                                             \
  }
#define REQUIRED(member, Result, parameters) MEMBER(member, Result, parameters, mp::mp_list<>)
#define OPTIONAL(member, Result, parameters) \
  MEMBER(member, Result, parameters, mp::mp_list<heddle::members::member>)
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
constexpr int first_line = __LINE__ + 1;
REQUIRED(root, node, ());
REQUIRED(child_count, std::size_t, (node));
REQUIRED(child, node, (node, std::size_t));
REQUIRED(take, node, (node, std::size_t));
REQUIRED(put, void, (node, std::size_t, node));
REQUIRED(splice, void, (node, std::size_t, std::size_t, nodes));
REQUIRED(category, heddle::category, (node));
REQUIRED(is_default_case, bool, (node));
REQUIRED(language, heddle::language, ());
REQUIRED(symbol_of, symbol, (node));
REQUIRED(name, text, (symbol));
REQUIRED(storage, heddle::storage, (symbol));
REQUIRED(parameter_count, std::size_t, (node));
REQUIRED(parameter, symbol, (node, std::size_t));
REQUIRED(is_entry_point, bool, (node));
REQUIRED(has_value, bool, (node));
REQUIRED(is_constant, bool, (node));
REQUIRED(is_copyable, bool, (node));
REQUIRED(is_pointer, bool, (node));
REQUIRED(effect, heddle::intrinsic_effect, (node));
REQUIRED(is_mutable, bool, (symbol));
REQUIRED(passing, heddle::passing, (node, std::size_t));
OPTIONAL(is_postfix, bool, (node));
REQUIRED(type_of, type, (node));
REQUIRED(symbol_type, type, (symbol));
REQUIRED(same_type, bool, (type, type));
REQUIRED(is_boolean, bool, (type));
REQUIRED(is_void, bool, (type));
REQUIRED(integer_value, std::optional<std::int64_t>, (node));
REQUIRED(collective, heddle::collective, (node));
REQUIRED(operation_name, text, (node));
REQUIRED(variation, heddle::variation, (symbol, node));
REQUIRED(describe_type, heddle::type_facts, (type));
REQUIRED(part_type, type, (type, std::size_t));
REQUIRED(describe_member, heddle::member_facts, (type, std::size_t));
REQUIRED(describe_symbol, heddle::symbol_facts<symbol>, (symbol));
REQUIRED(describe_entry_point, heddle::entry_point_facts, (node));
REQUIRED(describe_operation, heddle::operation, (node));
REQUIRED(constant_value, std::optional<heddle::constant_scalars>, (node));
REQUIRED(make_temporary, symbol, (node, heddle::mutability));
REQUIRED(make_flag, symbol, ());
REQUIRED(make_declaration, node, (symbol, node));
REQUIRED(make_reference, node, (symbol));
REQUIRED(make_statement, node, (node));
REQUIRED(make_assignment, node, (node, node));
REQUIRED(make_block, node, (nodes));
REQUIRED(make_branch, node, (node, node, node));
REQUIRED(make_not, node, (node));
REQUIRED(make_boolean, node, (bool));
REQUIRED(make_loop, node, (node, node));
REQUIRED(make_break, node, ());
REQUIRED(make_copy, node, (node, nodes));
REQUIRED(make_context, type, (std::span<const symbol>));
REQUIRED(make_holder, symbol, (type));
REQUIRED(add_holder_parameter, symbol, (node, type));
REQUIRED(pass_holder, void, (node, symbol));
REQUIRED(make_field, node, (symbol, type, std::size_t));
REQUIRED(is_variable, bool, (symbol));
REQUIRED(is_place, bool, (node));
REQUIRED(is_vector, bool, (node));
REQUIRED(retype, void, (node, heddle::value_form));
REQUIRED(make_conversion, node, (heddle::category, node));
REQUIRED(make_memory_operation, node, (heddle::category, nodes));
REQUIRED(make_subscript, node, (node));
REQUIRED(make_element, node, (node, node));
REQUIRED(make_step, node, (node, node));
REQUIRED(make_operation, node, (node, node, node));
REQUIRED(make_node, node, (heddle::category, heddle::node_request<type, symbol>, nodes));
REQUIRED(make_symbol, symbol, (heddle::symbol_request<type>));
REQUIRED(make_type, type, (heddle::type_facts, type));
REQUIRED(make_structure, type, (text, std::span<const heddle::field_request<type>>));
REQUIRED(make_input, node, (node, heddle::builtin_value, type));
REQUIRED(insert_parameter, void, (node, std::size_t, symbol));
REQUIRED(set_symbol, void, (node, symbol));
OPTIONAL(location, heddle::source_location, (node));
OPTIONAL(list_at, heddle::slot_range, (node, std::size_t));
OPTIONAL(holds_statement, bool, (node, std::size_t));
OPTIONAL(can_hoist_from, bool, (node, std::size_t));
OPTIONAL(take_root, node, ());
OPTIONAL(put_root, void, (node));
OPTIONAL(refused_an_edit, bool, ());
OPTIONAL(has_annotations, bool, (node));
OPTIONAL(is_implicit, bool, (symbol));
OPTIONAL(uses, nodes, (symbol));
OPTIONAL(block_field_of, heddle::block_field<symbol>, (symbol));
OPTIONAL(field_name, text, (symbol, std::size_t));
OPTIONAL(for_each_mention, void, (node, void (*)(symbol)));
OPTIONAL(set_name, void, (symbol, text));
OPTIONAL(member_count, std::size_t, (node));
OPTIONAL(member_name, text, (node, std::size_t));
OPTIONAL(set_member_name, void, (node, std::size_t, text));
OPTIONAL(is_builtin_name, bool, (text));
OPTIONAL(for_each_builtin_name, void, (node, void (*)(text)));
OPTIONAL(has_public_name, bool, (symbol));
OPTIONAL(is_decided, bool, (node));
OPTIONAL(operator_fits, bool, (node));
OPTIONAL(check_types, void, (node, heddle::diagnostics&));
OPTIONAL(filters, heddle::diagnostic_filters, (node));
OPTIONAL(pointee, std::optional<heddle::storage>, (symbol));
OPTIONAL(make_zero, node, (symbol));
OPTIONAL(make_borrow, node, (symbol, type, std::size_t));
OPTIONAL(can_be_field, bool, (symbol));
OPTIONAL(convert_pointer, void, (node, type));
OPTIONAL(module_variables, std::span<const symbol>, ());
constexpr int part_count = __LINE__ - first_line;
// clang-format on

template <int Index>
struct absent {};

// Part `Wrong` is left out if the number is even, and mistyped if it is odd.
template <int Wrong, int Index>
using part_for = mp::mp_if_c<
    Wrong / 2 != Index, part<first_line + Index>,
    mp::mp_if_c<Wrong % 2 == 0, absent<Index>, typename part<first_line + Index>::mistyped>>;

template <int Wrong, class Indices = std::make_integer_sequence<int, part_count>>
struct adapter;

template <int Wrong, int... Index>
struct adapter<Wrong, std::integer_sequence<int, Index...>> : part_for<Wrong, Index>... {
  using node = ::node;
  using symbol = ::symbol;
  using type = ::type;
  using context = ::type;
  using optional_members =
      mp::mp_rename<mp::mp_append<typename part<first_line + Index>::optional...>,
                    heddle::member_list>;

  static constexpr bool can_make(heddle::category, heddle::basic_operation) { return true; }
  static constexpr bool can_make(heddle::scalar_kind) { return true; }
};

// What the passes ask for between them.
template <class Host>
concept has_every_tier =
    heddle::well_formed_adapter<Host> && heddle::building_tier<Host> &&
    heddle::collectives_tier<Host> && heddle::makes_branches<Host> && heddle::makes_loops<Host> &&
    heddle::makes_contexts<Host> && heddle::implies_loads<Host> && heddle::converts_pointers<Host>;

template <int Wrong>
void run_passes() {
  static_assert(has_every_tier<adapter<Wrong>>);
}

template void run_passes<2 * part_count>();

#ifdef MISTAKES
template <int... Wrong>
void run_each(std::integer_sequence<int, Wrong...> /*all*/) {
  (run_passes<Wrong>(), ...);
}

void run_all() {
  run_each(std::make_integer_sequence<int, 2 * part_count>{});
}
#endif
