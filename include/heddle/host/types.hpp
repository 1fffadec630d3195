// The Types tier: what `ast::import` asks about types, symbols, operations and entry points. The
// answers describe the host's own program. Making it fit WGSL is the import's work.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/variant2/variant.hpp>

#include <heddle/core/small_stack.hpp>
#include <heddle/host/builtin_function.hpp>
#include <heddle/host/interface.hpp>
#include <heddle/host/operators.hpp>
#include <heddle/host/semantics.hpp>
#include <heddle/host/type_vocabulary.hpp>
#include <heddle/host/typing.hpp>

namespace heddle {

enum class type_family : std::uint8_t {
  void_,
  numeric,  // A scalar, a vector or a matrix.
  array,
  structure,  // An interface block is one too.
  pointer,
  address,  // A 64-bit number that says where a buffer is. It converts to and from `u64`.
  sampler,
  comparison_sampler,
  texture,
  combined_texture,  // A texture with its sampler, which compares if the texture holds depths.
  atomic,            // Of `scalar`. Only for a language that has such types.
  unsupported
};

// Fields that a family does not use stay at their defaults.
struct type_facts {
  type_family family{};
  scalar_kind scalar{};  // Of a numeric type, or what a sampled texture yields.
  std::uint8_t rows = 1;
  std::uint8_t columns = 1;
  std::uint32_t count = 0;  // Members, or elements. An array with none is sized at run time.
  address_space space{};    // Of a pointer, or of an array whose elements are separate buffers.
  access_mode access{};     // Of a pointer or a storage texture.
  texture_kind texture{};
  texture_dimension dimension{};
  texel_format format{};
  bool is_unbounded = false;  // An array at an address, whose end no shader can know.
  // Of a struct, or of an unsupported type for the message. Two structs are one if they have the
  // same name and `same_type` says so.
  std::string name{};
};

constexpr bool is_pointer_or_address(type_family family) {
  return family == type_family::pointer || family == type_family::address;
}

// A scalar, a vector or a matrix. With no scalar, it is void.
constexpr type_facts numeric_facts(scalar_kind scalar, int rows = 1, int columns = 1) {
  return {scalar == scalar_kind::none ? type_family::void_ : type_family::numeric, scalar,
          static_cast<std::uint8_t>(rows), static_cast<std::uint8_t>(columns)};
}

constexpr type_facts array_facts(std::size_t count) {
  return {.family = type_family::array, .count = static_cast<std::uint32_t>(count)};
}

constexpr type_facts struct_facts(std::string_view name, std::size_t member_count) {
  return {.family = type_family::structure,
          .count = static_cast<std::uint32_t>(member_count),
          .name = std::string(name)};
}

struct member_facts {
  std::string name{};
  std::optional<std::uint32_t> offset{};  // In a buffer. Without it, the variable's layout decides.
  bool row_major = false;                 // In a buffer, of every matrix in the member.
  heddle::attributes attributes{};        // In a stage's input or output.
};

// A value as its scalars, in the order of members, elements and columns. A boolean is 0 or 1, and
// no scalars at all mean zero. A 64-bit integer that no double equals cannot be given so.
using constant_scalars = std::vector<double>;

// How a buffer places what has no offset of its own. `std430` is also WGSL's layout, and
// `scalar` aligns everything as its scalars are.
enum class memory_layout : std::uint8_t { std430, std140, scalar };

template <class Symbol>
struct symbol_facts {
  // A resource's group and binding, or an input's or output's location or built-in; for a function,
  // those of its result. A constant with an `id` is an override. The parts of an input or output
  // that is an array, a matrix or a struct take one location each, unless a member has its own.
  heddle::attributes attributes{};
  // Only where `storage` does not tell: a `uniform` that is in `storage` or `immediate` memory.
  address_space space{};
  memory_layout layout{};
  // What a module variable or an override starts as, if no declaration says.
  std::optional<constant_scalars> initial_value{};
  // Its declaration gives a name to the place that the initialiser is, and reads nothing.
  bool names_place = false;
  // For a field of a nameless block that has a symbol of its own: the block's variable.
  Symbol block{};
  std::uint32_t field = 0;
  // If not empty, a use of the symbol is refused with "... is not supported".
  std::string unsupported{};
};

struct entry_point_facts {
  shader_stage stage{};
  std::array<std::uint32_t, 3> workgroup_size{1, 1, 1};
  // The `id` of the override that gives a dimension in its place.
  std::array<std::optional<std::uint32_t>, 3> workgroup_size_ids{};
};

namespace operations {

struct member {
  std::uint32_t index = 0;
};

struct swizzle {
  std::uint8_t count = 0;
  std::array<std::uint8_t, 4> components{};
};

// An operation spelled over WGSL's: "$0 - $1 * floor($0 / $1)".
//
//   $0 ... $9              the operands, each evaluated once and in order
//   $0, $0.sampler         the two halves of a combined texture
//   &$0                    an operand's address: "arrayLength(&$0)"
//   1, 0.5, true           a number takes the scalar type of what it meets; 1u, 1i and 1f do not
//   + - * / % << >> & | ^ == != < <= > >= ! ~ ( ) .xyzw .member [n]    with C's precedence
//   floor(x)               any of WGSL's built-in functions
//   i32(x) u32(x) f32(x) f16(x) bool(x)    conversions that keep the shape
//   vec2(...) vec3(...) vec4(...)          a vector of the scalar type of the first argument
//   result(...) bitcast(x)                 construct, and cast to, the type of the node
//   bits(x)                a cast to `u32` that keeps the shape
//   let t = x; $1 = y; z                   steps before the value; `$1` is an `out` argument
//
// A scalar that meets a vector is repeated, and the value is converted to the type of the node.
struct formula {
  std::string text{};
};

// The `dereference` of an address. It yields the buffer that is there, which is a struct.
struct buffer_at {
  memory_layout layout{};
  std::uint32_t align = 16;  // Of the address.
  access_mode access = access_mode::read_write;
};

// A statement that makes the invocation a helper, in a language whose `discard` ends it.
struct demote {};

// Refused with "`what` is not supported".
struct unsupported {
  std::string what{};
};

}  // namespace operations

// Operators take what C-like shading languages take: a scalar beside a vector or a matrix, a signed
// shift count, `^` on booleans, and `==` on whole values where the node's type is a scalar. An
// increment is `add` or `subtract`. An atomic function takes a place, or a pointer, of plain
// integer type, and the import makes that variable or member atomic. A compare-exchange whose node
// has that integer type never fails spuriously, and yields the old value.
using operation =
    boost::variant2::variant<operations::unsupported, unary_operator, binary_operator,
                             builtin_function, operations::member, operations::swizzle,
                             operations::formula, operations::buffer_at, operations::demote>;

// Whether the adapter is asked which operation a node of this kind is.
constexpr bool has_operation(category kind) {
  return kind == category::member || kind == category::swizzle || kind == category::unary ||
         kind == category::binary || kind == category::compound_assignment ||
         kind == category::increment || kind == category::intrinsic || kind == category::opaque;
}

// A `construct` node follows GLSL: it converts, repeats one scalar, takes as many components as it
// needs, resizes a matrix, or joins a texture and a sampler. With no argument it makes zero.
//
// Optional: `module_variables()`, a range of the module's variables that no node declares. Without
// it, such a variable is imported only if it is used.
template <class Host>
concept types_tier = semantics_tier<Host> && compares_types<Host> &&
                     requires(Host& host, node_of<Host> node, symbol_of<Host> symbol,
                              type_of<Host> type, std::size_t index) {
                       { host.describe_type(type) } -> std::same_as<type_facts>;
                       // A member's type; with index 0, an array's element or a pointer's target.
                       { host.part_type(type, index) } -> std::convertible_to<type_of<Host>>;
                       { host.describe_member(type, index) } -> std::same_as<member_facts>;
                       {
                         host.describe_symbol(symbol)
                       } -> std::same_as<symbol_facts<symbol_of<Host>>>;
                       // Takes the node of a function that `is_entry_point`.
                       { host.describe_entry_point(node) } -> std::same_as<entry_point_facts>;
                       // Takes a node that `has_operation`, a call of a function with no body,
                       // or the dereference of an address.
                       { host.describe_operation(node) } -> std::same_as<operation>;
                       // Takes an expression that `is_constant`. A literal must have a value,
                       // and an override must have none.
                       {
                         host.constant_value(node)
                       } -> std::convertible_to<std::optional<constant_scalars>>;
                     };

using scalar_buffer = small_stack<double, 16>;

// Adds the scalars of an expression to `scalars`. Returns false if it has no `constant_value`. A
// host saves an allocation if it has `append_constant`, with the last two parameters.
template <types_tier Host>
constexpr bool read_constant(Host& host, node_of<Host> expression, scalar_buffer& scalars) {
  if (!host.is_constant(expression)) {
    return false;
  }
  if constexpr (requires { host.append_constant(expression, scalars); }) {
    return host.append_constant(expression, scalars);
  } else {
    const std::optional<constant_scalars> value = host.constant_value(expression);
    if (value) {
      scalars.append(*value);
    }
    return value.has_value();
  }
}

// Empty for a condition that is null, or that has no `constant_value`.
template <types_tier Host>
constexpr std::optional<bool> constant_truth(Host& host, node_of<Host> condition) {
  scalar_buffer value;
  if (!condition || !read_constant(host, condition, value)) {
    return std::nullopt;
  }
  return !value.empty() && value[0] != 0;
}

}  // namespace heddle
