// WGSL refuses a call that reaches one variable by two routes. Such a call goes to a copy of the
// function that has only one:
//
//   swap(&a[i], &a[j]);   =>   swap_1(&a, i, j);
//                              fn swap_1(root: ptr<function, array<i32, 4>>, index: i32, index_1:
//                              i32) {
//                                let p = &(*root)[index];  let q = &(*root)[index_1];  ...
//
// A module variable that the function also names is reached by that name. Calls that alias in the
// same way share a copy.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <heddle/ast/adapter.hpp>
#include <heddle/ast/import/output.hpp>
#include <heddle/ast/import/pointer_routes.hpp>
#include <heddle/transform/clone.hpp>

namespace heddle::ast::detail::importing {

inline bool passes_pointers(const module& tree) {
  return std::ranges::any_of(tree.symbols, [&](const symbol& named) {
    return named.kind == symbol_kind::parameter && tree[named.type].kind == type_kind::pointer;
  });
}

class alias_remover {
 public:
  explicit alias_remover(output& out)
      : out_(out),
        tree_(out.tree),
        host_(out.tree),
        routes_(out.tree),
        most_nodes_(growth_limit * tree_.nodes.size() + free_nodes) {}

  // Each copy follows its original in `out.functions`, and so comes before its callers.
  void run() {
    const std::vector<node_id> originals = std::exchange(out_.functions, {});
    // Callers go first, so that a function is copied before its own calls are rewritten.
    pending_ = originals;
    for (const node_id function : originals) {
      record_uses(function);
    }
    while (!pending_.empty() && !out_.failed()) {
      const node_id function = pending_.back();
      pending_.pop_back();
      rewrite_calls(function);
    }
    for (const node_id function : originals) {
      out_.functions.push_back(function);
      for (const symbol_id copy : copies_.get(host_.symbol_of(function))) {
        out_.functions.push_back(tree_[copy].declaration);
      }
    }
  }

 private:
  // Each function of a chain can double the copies of the next.
  static constexpr std::size_t growth_limit = 16;
  static constexpr std::size_t free_nodes = 1U << 16U;

  // An argument that is passed as a route. `leader` is the first argument with the same root.
  struct alias {
    route path{};
    std::size_t leader = 0;
  };

  void record_uses(node_id function) {
    for_each_node(host_, function, [&](node_id id) {
      if (tree_[id].is<reference>() || tree_[id].is<call>()) {
        if (const symbol_id used = host_.symbol_of(id); tree_[used].at_module_scope) {
          users_[used].push_back(host_.symbol_of(function));
        }
      }
    });
  }

  // Whether an original function, or one that it calls, names a module variable.
  bool reaches(symbol_id function, symbol_id variable) {
    const auto [entry, is_new] = reaching_.try_emplace(variable);
    for (std::vector<symbol_id> open(is_new ? 1 : 0, variable); !open.empty();) {
      const symbol_id used = open.back();
      open.pop_back();
      for (const symbol_id user : users_.get(used)) {
        if (!std::exchange(entry->second[user], true)) {
          open.push_back(user);
        }
      }
    }
    return entry->second.get(function);
  }

  // The root is null for an argument that can stay as it is.
  std::vector<alias> find_aliases(node_id site) {
    std::vector<alias> found;
    std::map<symbol_id, std::pair<std::size_t, std::size_t>> first_and_count;
    for (const node_id argument : tree_.children(site)) {
      route path = routes_.is_pointer(argument) ? routes_.of(argument) : route{};
      auto& [first, count] = first_and_count.try_emplace(path.root, found.size(), 0).first->second;
      ++count;
      found.push_back({std::move(path), first});
    }
    for (alias& each : found) {
      const symbol_id root = each.path.root;
      const bool is_named = tree_[root].at_module_scope && reaches(host_.symbol_of(site), root);
      if (!root || (first_and_count[root].second == 1 && !is_named)) {
        each = {};
      }
    }
    return found;
  }

  void rewrite_calls(node_id function) {
    std::vector<node_id> sites;
    for_each_node(host_, function, [&](node_id id) {
      if (tree_[id].is<declaration>()) {
        routes_.declare(id);
      } else if (tree_[id].is<call>()) {
        sites.push_back(id);
      }
    });
    // Inner calls first, because a subscript may hold one.
    for (auto site = sites.rbegin(); site != sites.rend() && !out_.failed(); ++site) {
      const std::vector<alias> aliases = find_aliases(*site);
      if (std::ranges::any_of(
              aliases, [](const alias& each) { return static_cast<bool>(each.path.root); })) {
        rewrite_call(*site, aliases);
      }
    }
  }

  bool passes_root(const std::vector<alias>& aliases, std::size_t slot) const {
    return aliases[slot].leader == slot && !tree_[aliases[slot].path.root].at_module_scope;
  }

  node_id pointer_to(symbol_id root) {
    const node_id named = out_.build.reference_to(root);
    return tree_[named].is_place() ? out_.make(address_of{}, {named}) : named;
  }

  void rewrite_call(node_id site, const std::vector<alias>& aliases) {
    std::vector<node_id> arguments;
    std::vector<std::uint32_t> key{host_.symbol_of(site).index()};
    for (std::size_t slot = 0; slot < aliases.size(); ++slot) {
      const auto& [root, accesses] = aliases[slot].path;
      if (!root) {
        arguments.push_back(tree_.child(site, slot));
      } else if (passes_root(aliases, slot)) {
        arguments.push_back(pointer_to(root));
      }
      key.insert(key.end(), {tree_[root].at_module_scope ? root.index() : 0,
                             static_cast<std::uint32_t>(root ? aliases[slot].leader + 1 : 0),
                             static_cast<std::uint32_t>(accesses.size())});
      for (const node_id access : accesses) {
        const auto* field = tree_[access].try_as<member_access>();
        key.push_back(field != nullptr ? field->member : 0);
        if (field == nullptr) {
          arguments.push_back(heddle::clone(host_, tree_.child(access, 1)));
        }
      }
    }
    for (const node_id argument : arguments) {
      key.push_back(tree_[argument].type.index());
    }
    symbol_id& callee = known_[key];
    callee = callee ? callee : make_copy(site, aliases);
    host_.splice(site, 0, aliases.size(), arguments);
    host_.set_symbol(site, callee);
  }

  // Adds the parameters that a route needs, and returns the pointer that it leads to.
  node_id follow(const route& path, symbol_id root, std::vector<symbol_id>& parameters) {
    node_id place = out_.build.reference_to(root);
    place = tree_[place].is_place() ? place : out_.make(dereference{}, {place});
    for (const node_id access : path.accesses) {
      if (tree_[access].is<member_access>()) {
        place = out_.make(tree_[access].payload, {place});
        continue;
      }
      const type_id type = tree_[tree_.child(access, 1)].type;
      parameters.push_back(out_.build.local(symbol_kind::parameter, "index", type));
      place = out_.make(index_access{}, {place, out_.build.reference_to(parameters.back())});
    }
    return out_.make(address_of{}, {place});
  }

  symbol_id make_copy(node_id site, const std::vector<alias>& aliases) {
    const symbol_id original = host_.symbol_of(site);
    if (tree_.nodes.size() > most_nodes_) {
      out_.move_to(tree_.locate(tree_[site].source_offset));
      out_.refuse("a program that calls '", tree_[tree_[original].name],
                  "' with pointers that overlap in so many ways");
      return original;
    }
    symbol_map<adapter> symbols;
    std::vector<symbol_id> parameters;
    std::vector<symbol_id> roots(aliases.size());
    std::vector<node_id> lets;
    for (std::size_t slot = 0; slot < aliases.size(); ++slot) {
      const symbol_id old = tree_.parameters(original)[slot];
      const route& path = aliases[slot].path;
      symbol declared = tree_[old];
      declared.kind = path.root ? symbol_kind::let : symbol_kind::parameter;
      symbols[old] = tree_.symbols.add(declared);
      if (!path.root) {
        parameters.push_back(symbols[old]);
        continue;
      }
      if (passes_root(aliases, slot)) {
        const type_id type = tree_[pointer_to(path.root)].type;
        roots[slot] =
            parameters.emplace_back(out_.build.local(symbol_kind::parameter, "root", type));
      }
      const symbol_id passed = roots[aliases[slot].leader];
      lets.push_back(
          out_.build.declare(symbols[old], follow(path, passed ? passed : path.root, parameters)));
    }
    const node_id body = heddle::clone(host_, tree_.child(tree_[original].declaration, 0), symbols);
    host_.splice(body, 0, 0, lets);
    return add_function(original, parameters, body);
  }

  symbol_id add_function(symbol_id original, std::span<const symbol_id> parameters, node_id body) {
    symbol declared = tree_[original];
    declared.name = tree_.names.fresh(tree_[declared.name]);
    declared.signature =
        tree_.signatures.add({.parameters = tree_.parameter_lists.add(parameters)});
    const symbol_id copy = tree_.symbols.add(declared);
    tree_[copy].declaration = pending_.emplace_back(out_.build.statement(function{copy}, {body}));
    copies_[original].push_back(copy);
    return copy;
  }

  output& out_;
  module& tree_;
  adapter host_;
  pointer_routes routes_;
  std::size_t most_nodes_;
  std::vector<node_id> pending_;  // Functions whose calls are still to be looked at.
  side_table<symbol_id, std::vector<symbol_id>> users_;
  std::map<symbol_id, side_table<symbol_id, bool>> reaching_;
  std::map<std::vector<std::uint32_t>, symbol_id> known_;
  side_table<symbol_id, std::vector<symbol_id>> copies_;
};

}  // namespace heddle::ast::detail::importing
