// Runs every local rewrite in one rebuild.
//
// Needs plain_updates, explicit_sizes and what the rewrites need. Establishes metal_operations,
// sound_address_spaces and listed_globals.
#pragma once

#include <cstddef>
#include <string_view>

#include <heddle/core/fuse.hpp>
#include <heddle/msl/lowerings/allow_aliasing.hpp>
#include <heddle/msl/lowerings/arithmetic.hpp>
#include <heddle/msl/lowerings/avoid_driver_faults.hpp>
#include <heddle/msl/lowerings/clamp_indices.hpp>
#include <heddle/msl/lowerings/convert_packed_vectors.hpp>
#include <heddle/msl/lowerings/expand_updates.hpp>
#include <heddle/msl/lowerings/list_globals.hpp>
#include <heddle/msl/lowerings/lower_builtins.hpp>
#include <heddle/msl/lowerings/lower_textures.hpp>
#include <heddle/msl/lowerings/resolve_buffer_sizes.hpp>
#include <heddle/msl/lowerings/zero_variables.hpp>

namespace heddle::msl {

// Each built-in function that is left has a counterpart in Metal.
struct metal_operations {
  static constexpr std::string_view name = "Metal operations";

  static void check(target& host, diagnostics& messages) {
    detail::forbid(host, messages, "Metal has no such function", [](target& in, node_id id) {
      const auto* builtin = in.tree()[id].try_as<ast::intrinsic>();
      return builtin != nullptr && !detail::is_metal_function(builtin->function);
    });
  }
};

// A pointer keeps the address space of what it points to, and nothing writes to constant memory.
struct sound_address_spaces {
  static constexpr std::string_view name = "sound address spaces";

  static void check(target& host, diagnostics& messages) {
    detail::forbid(host, messages, "this pointer changes its address space", changes_space);
    detail::forbid(host, messages, "this writes to read-only memory", [](target& in, node_id id) {
      return is_update(in.category(id)) && in.tree()[in.child(id, 0)].access == access_mode::read;
    });
  }

 private:
  // To Metal, function and private memory are the same.
  static bool differ(address_space left, address_space right) {
    return left != right && (left > address_space::private_ || right > address_space::private_);
  }

  static bool changes_space(target& host, node_id id) {
    const ast::module& tree = host.tree();
    const auto differs_from = [&](type_id wanted, std::size_t slot) {
      const node_id given = host.child(id, slot);
      return given && differ(tree[wanted].space, tree.type_of(given).space);
    };
    switch (host.category(id)) {
      case category::address_of:
        return differ(tree.type_of(id).space, tree[host.child(id, 0)].space);
      case category::dereference:
        return differ(tree[id].space, tree.type_of(host.child(id, 0)).space);
      case category::declaration:
        return differs_from(host.symbol_type(host.symbol_of(id)), 0);
      case category::assignment:
        return differs_from(host.type_of(host.child(id, 0)), 1);
      case category::call:
        for (std::size_t slot = 0; slot < host.child_count(id); ++slot) {
          if (differs_from(host.symbol_type(host.parameter(id, slot)), slot)) {
            return true;
          }
        }
        return false;
      default:
        return false;
    }
  }
};

struct lower_expressions : detail::lowering {
  static constexpr std::string_view name = "lower-expressions";
  static constexpr auto needs =
      properties<plain_updates, explicit_sizes, laid_out, threaded_globals>;
  static constexpr auto establishes =
      properties<metal_operations, sound_address_spaces, listed_globals>;

  static void run(target& host, diagnostics& messages) {
    // Shifts are masked before they are wrapped, and subscripts are clamped as they end up.
    rebuild(host, host.root(),
            fuse(lower_builtins{}, lower_textures{}, guard_division{}, mask_shifts{}, wrap_signed{},
                 clamp_float_to_int{}, spell_operators{}, clamp_indices{}, zero_variables{},
                 list_globals{}, convert_packed_vectors{}, allow_aliasing{},
                 select_boolean_components{}, guard_switch_returns{}),
            messages);
  }
};

}  // namespace heddle::msl
