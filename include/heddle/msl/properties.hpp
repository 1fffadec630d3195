// What the lowerings establish and the emitter needs. Checked mode runs each checker after every
// pass that says it keeps the property.
#pragma once

#include <cstddef>
#include <string_view>

#include <heddle/core/properties.hpp>
#include <heddle/msl/detail/builtin_spellings.hpp>
#include <heddle/msl/detail/metal_forms.hpp>
#include <heddle/msl/detail/reserved_names.hpp>
#include <heddle/msl/detail/searches.hpp>

namespace heddle::msl {

// The guard that establishes `Guarantee` has run, or `options::safety` waives it by name. Checked
// mode checks it at once, since a checker cannot recognise a guard that is in Metal's terms.
template <property Guarantee>
struct unless_waived : holds_of_output {
  static constexpr std::string_view name = Guarantee::name;
};

// No abstract type is left.
struct prepared {
  static constexpr std::string_view name = "prepared";

  static void check(target& host, diagnostics& messages) {
    detail::forbid(host, messages, "this value is still abstract",
                   [](target& in, node_id id) { return in.tree().type_of(id).is_abstract(); });
  }
};

// `target::layouts` is filled, and agrees with WGSL for whatever is in a buffer.
struct laid_out {
  static constexpr std::string_view name = "laid out";

  static void check(target& host, diagnostics& messages) {
    detail::forbid(
        host, messages, "Metal's layout of this buffer is not WGSL's", [](target& in, node_id id) {
          const ast::type& held = in.tree().type_of(id);
          return is_buffer_space(in.tree()[id].space) && held.structure && !held.has_runtime_size &&
                 in.layout_of(in.type_of(id)).size != held.size;
        });
  }
};

// Every compound assignment and increment means in Metal what it means in WGSL.
struct plain_updates {
  static constexpr std::string_view name = "plain updates";

  static void check(target& host, diagnostics& messages) {
    detail::forbid(host, messages, "this update must be spelled out", [](target& in, node_id id) {
      const auto* update = in.tree()[id].try_as<ast::compound_assignment>();
      return update != nullptr && !detail::is_plain_update(in, id, update->operation);
    });
  }
};

constexpr bool needs_buffer_size(builtin_function function) {
  return family_of(function) == builtin_family::buffer && function != builtin_function::buffer_at;
}

// No built-in function asks for the size of a buffer, or views one.
struct explicit_sizes {
  static constexpr std::string_view name = "explicit sizes";

  static void check(target& host, diagnostics& messages) {
    detail::forbid(host, messages, "this needs the size of a buffer", [](target& in, node_id id) {
      const auto* builtin = in.tree()[id].try_as<ast::intrinsic>();
      return builtin != nullptr && needs_buffer_size(builtin->function);
    });
  }
};

// There is no private variable, and a function names only the module variables that
// `target::entry_variables` lists for it.
struct threaded_globals {
  static constexpr std::string_view name = "threaded globals";

  static void check(target& host, diagnostics& messages) {
    for_each_function(host, [&](node_id function) {
      side_table<symbol_id, bool> is_listed;
      for (const entry_variable used : host.variables_of(host.symbol_of(function))) {
        is_listed[used.variable] = true;
      }
      for_each_node<category::reference>(host, function, [&](node_id id) {
        const symbol_id named = host.symbol_of(id);
        if (is_module_variable(host.storage(named)) && !is_listed.get(named)) {
          messages.error(host.location(id), "this module variable is out of Metal's reach");
        }
      });
    });
  }
};

// Each loop is a `for`, a `while`, or a `do` that runs once.
struct plain_loops {
  static constexpr std::string_view name = "plain loops";

  static void check(target& host, diagnostics& messages) {
    detail::forbid(host, messages, "this loop has a continuing block", [](target& in, node_id id) {
      return in.tree()[id].is<ast::loop>() &&
             is_a(in, in.child(id, loop_slot::update), category::block) &&
             !detail::runs_once(in.tree(), id);
    });
  }
};

// Each parameter of an entry point has one of Metal's attributes.
struct metal_interface {
  static constexpr std::string_view name = "Metal interface";

  static void check(target& host, diagnostics& messages) {
    detail::for_each_entry_point(host, [&](node_id function) {
      for (const symbol_id parameter : host.tree().parameters(host.symbol_of(function))) {
        if (!host.decorations.get(parameter)) {
          messages.error(host.location(function),
                         concat("the parameter '", host.name(parameter), "' has no attribute"));
        }
      }
    });
  }
};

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

// Each resource of an entry point has a slot.
struct bound_resources {
  static constexpr std::string_view name = "bound resources";

  static void check(target& host, diagnostics& messages) {
    detail::for_each_entry_point(host, [&](node_id function) {
      for (const entry_variable used : host.variables_of(host.symbol_of(function))) {
        if (!used.attribute && host.tree()[used.variable].space != address_space::workgroup) {
          messages.error(host.location(function),
                         concat('\'', host.name(used.variable), "' has no slot"));
        }
      }
    });
  }
};

// Each override that the engine can set has a function constant.
struct declared_constants {
  static constexpr std::string_view name = "declared constants";

  static void check(target& host, diagnostics& messages) {
    detail::for_each_global(host, [&](symbol_id id) {
      const ast::symbol& named = host.tree()[id];
      if (named.kind == ast::symbol_kind::override_ && !host.child(named.declaration, 0) &&
          !host.decorations.get(id) && !host.computing_functions.get(id)) {
        messages.error(host.location(named.declaration), "this override has no function constant");
      }
    });
  }
};

// Each initialiser at program scope is a literal with no matrix, or chooses a function constant.
struct plain_program_scope {
  static constexpr std::string_view name = "plain program scope";

  static void check(target& host, diagnostics& messages) {
    detail::for_each_global(host, [&](symbol_id id) {
      const ast::node& value = host.tree()[host.child(host.tree()[id].declaration, 0)];
      const bool is_plain = !value.type || value.is<ast::literal>() || value.is<ast::conditional>();
      if (!is_plain || host.layout_of(value.type).has_matrix) {
        messages.error(host.location(host.tree()[id].declaration),
                       "Metal cannot compute this value at program scope");
      }
    });
  }
};

// No declaration has a name that Metal reserves.
struct legal_names {
  static constexpr std::string_view name = "legal names";

  static void check(target& host, diagnostics& messages) {
    detail::forbid(host, messages, "this name is reserved in Metal", [](target& in, node_id id) {
      const std::string_view text = in.name(in.symbol_of(id));
      return !text.empty() && (detail::is_reserved(text) || detail::is_library_name(text));
    });
  }
};

}  // namespace heddle::msl
