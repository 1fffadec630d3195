// The module under construction: its names, its errors, and the statements that wait for a block.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/ast/builder.hpp>
#include <heddle/ast/typing/typer.hpp>
#include <heddle/core/characters.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::ast::detail::importing {

constexpr bool starts_well(std::string_view name) {
  return !name.empty() &&
         (is_ascii_letter(name[0]) || (name[0] == '_' && name.size() > 1 && name[1] != '_'));
}

// Bytes outside ASCII are replaced, because WGSL allows only some of them.
inline name_id legal_name(name_table& names, std::string_view wanted) {
  if (starts_well(wanted) && std::ranges::all_of(wanted, is_ascii_word_character)) {
    return names.intern(wanted);
  }
  std::string text(wanted);
  std::ranges::replace_if(text, std::not_fn(is_ascii_word_character), '_');
  return names.intern(starts_well(text) ? text : concat('v', text));
}

// After the first error, what is built may be null and is thrown away.
class output {
 public:
  output(module& target, diagnostics& messages)
      : tree(target),
        build(target),
        messages_(messages),
        typer_(target, objections_, typing::dialect::extended) {
    pending_.reserve(64);
  }

  module& tree;
  builder
      build;  // For statements, literals and references. `make` is for all that has a type rule.
  bool beyond_wgsl = false;
  source_location where{};  // Of what is being imported.
  std::vector<node_id> structures;
  std::vector<node_id> variables;
  std::vector<node_id> functions;

  // What has no location of its own is reported at the last one that was known.
  void move_to(source_location location) { where = location.line != 0 ? location : where; }

  bool failed() const { return failed_; }

  template <class... Parts>
  node_id fail(const Parts&... message) {
    if (!std::exchange(failed_, true)) {
      messages_.error(where, concat(message...));
    }
    return {};
  }

  template <class... Parts>
  node_id refuse(const Parts&... what) {
    return fail(what..., " is not supported");
  }

  // Enables an extension that WGSL lacks, or refuses what needs it.
  template <class... Parts>
  void require(extension needed, const Parts&... what) {
    if (beyond_wgsl) {
      tree.enable(needed);
    } else if (!failed_) {
      refuse(what...);
      messages_[messages_.size() - 1].add_note({}, "only MSL can express it");
    }
  }

  // No two names in a function are the same, nor is one the same as a name at module scope.
  // Statements can therefore move between scopes.
  name_id module_name(std::string_view wanted) { return claim(wanted, module_scope); }
  name_id local_name(std::string_view wanted) { return claim(wanted, scope_); }
  void begin_function() { ++scope_; }

  // Gives the nodes from `first` on the offset of `where`, if the module has the host's source.
  void locate_from(node_id first) {
    const bool is_needed = first != tree.nodes.next_key() && !tree.source.text().empty();
    const std::string_view line = is_needed ? tree.source.line(where.line) : "";
    if (line.empty()) {
      return;
    }
    const std::size_t column = std::clamp<std::size_t>(where.column, 1, line.size());
    const auto start = static_cast<std::size_t>(line.data() - tree.source.text().data());
    for (std::size_t index = first.index(); index <= tree.nodes.size(); ++index) {
      tree[node_id(index)].source_offset = static_cast<std::uint32_t>(start + column - 1);
    }
  }

  void begin_structure() { ++structure_; }

  // A name that no other member of the struct that was begun last has.
  name_id member_name(std::string_view wanted) {
    name_id name = legal_name(tree.names, wanted);
    name = last_structures_.get(name) == structure_ ? tree.names.fresh(tree[name]) : name;
    last_structures_[name] = structure_;
    return name;
  }

  attributes_id keep(const attributes& given) {
    return given == attributes{} ? attributes_id{} : tree.attributes.add(given);
  }

  symbol_id local(symbol_kind kind, std::string_view name, type_id type) {
    return build.local(kind, local_name(name), type);
  }

  type_id structure(std::string_view name, std::span<const member> members) {
    const symbol_id id = tree.symbols.add(
        {.kind = symbol_kind::structure, .at_module_scope = true, .name = module_name(name)});
    tree[id].type = tree.types.add_structure(id, members);
    tree[id].declaration = structures.emplace_back(build.statement(type_declaration{id}));
    return tree[id].type;
  }

  void emit(node_id statement) { pending_.push_back(statement); }
  void emit(const std::vector<node_id>& statements) {
    pending_.insert(pending_.end(), statements.begin(), statements.end());
  }

  // Statements emitted from now on can be taken back with this mark.
  std::size_t mark() const { return pending_.size(); }

  std::vector<node_id> take(std::size_t mark) {
    std::vector<node_id> taken(pending_.begin() + static_cast<std::ptrdiff_t>(mark),
                               pending_.end());
    pending_.resize(mark);
    return taken;
  }

  // Takes statements back, without the braces of a single block.
  std::vector<node_id> take_body(std::size_t mark) {
    std::vector<node_id> taken = take(mark);
    if (taken.size() == 1 && tree[taken[0]].is<ast::block>()) {
      const auto items = tree.children(taken[0]);
      taken.assign(items.begin(), items.end());
    }
    return taken;
  }

  node_id block(node_list statements) const { return build.statement(ast::block{}, statements); }

  void emit_if(node_id condition, node_list statements) {
    emit(build.statement(branch{}, {condition, block(statements), node_id{}}));
  }

  // Emits a declaration, and returns a reference to what it declares.
  node_id declare(symbol_kind kind, std::string_view name, type_id type, node_id value = {}) {
    // What a pointer points to can then be named again; see pointer_routes.hpp.
    if (kind == symbol_kind::let && tree[value].is<address_of>()) {
      stabilise(tree.child(value, 0));
    }
    const symbol_id id = local(kind, name, type);
    emit(build.declare(id, value));
    return build.reference_to(id);
  }

  // Returns a reference to it.
  node_id declare_global(symbol declared, std::string_view name, node_id value = {}) {
    declared.at_module_scope = true;
    declared.name = module_name(name);
    const symbol_id id = tree.symbols.add(declared);
    variables.push_back(build.declare(id, value));
    return build.reference_to(id);
  }

  node_id temporary(node_id value) {
    return declare(symbol_kind::let, "tmp", tree[value].type, value);
  }

  // The value as it is now, in a form that can be copied.
  node_id snapshot(node_id value) {
    const node& item = tree[value];
    const bool never_changes = item.is<reference>() && item.access != access_mode::read_write;
    return item.is<literal>() || never_changes ? value : temporary(value);
  }

  // A place with its subscripts fixed, or else a snapshot. Either can be copied.
  node_id stabilise(node_id expression) {
    if (!tree[expression].is_place()) {
      return snapshot(expression);
    }
    for (node_id part = expression; !tree[part].is<reference>(); part = tree.child(part, 0)) {
      const std::size_t last = tree.children(part).size() - 1;
      if (tree[part].is<index_access>() || tree[part].is<dereference>()) {
        const node_id fixed = snapshot(tree.child(part, last));
        tree.children(part)[last] = fixed;
      }
      if (tree[part].is<dereference>()) {
        break;
      }
    }
    return expression;
  }

  // Of a stable expression, whose depth is at most that of a type.
  node_id copy(node_id stable) {
    if (!stable) {
      return {};
    }
    if (tree[stable].children.count == 0) {
      return tree.add(tree[stable], {});
    }
    small_stack<node_id, 4> children;
    children.append(tree.children(stable));
    for (node_id& child : children) {
      child = copy(child);
    }
    return tree.add(tree[stable], children.from(0));
  }

  numeric::shape shape(node_id id) const { return shape_of(tree.type_of(id)); }

  // Builds a node by WGSL's rules, and makes a constant result a literal. What WGSL refuses only
  // because an operand is constant, as in `x / 0`, the host asked for at run time, so that operand
  // goes into a temporary.
  node_id make(payload kind, node_list given, type_id type_argument = {}) {
    if (failed_) {
      return {};
    }
    operands_.clear();
    operands_.append(given);
    delay_overrides({.payload = kind});
    node_id made = typer_.make(kind, operands_.from(0), type_argument);
    made = made ? made : make_at_run_time(kind, type_argument);
    return tree[made].value ? build.constant(tree[made].value) : made;
  }

  node_id construct(type_id type, node_list parts) { return make(ast::construct{}, parts, type); }
  node_id assignment(node_id place, node_id value) {
    return make(ast::assignment{}, {place, value});
  }

 private:
  static constexpr std::uint32_t module_scope = 1;

  // WGSL checks an override's value when the pipeline is made, as it would a constant's.
  void delay_overrides(const node& like) {
    const auto is_late = [&](node_id id) { return tree[id].phase == phase::runtime; };
    const auto is_override = [&](node_id id) { return tree[id].phase == phase::override_; };
    const auto first = std::ranges::find_if(operands_, is_override);
    if (first == operands_.end() || like.is<call>()) {
      return;
    }
    const auto delay = [&](std::size_t slot) -> std::optional<numeric::value> {
      if (slot < operands_.size() && is_override(operands_[slot])) {
        operands_[slot] = temporary(operands_[slot]);
      }
      return std::nullopt;
    };
    const scalar_kind scalar = shape(operands_[0]).scalar;
    if (const auto* builtin = like.try_as<intrinsic>()) {
      numeric::check_operands(builtin->function, scalar, delay);
    } else if (const auto* infix = like.try_as<binary>()) {
      numeric::check_operands(infix->operation, scalar, delay);
    } else if (const auto* update = like.try_as<compound_assignment>()) {
      numeric::check_operands(update->operation, scalar, delay);
    }
    if (like.is<index_access>() || std::ranges::none_of(operands_, is_late)) {
      *first = temporary(*first);
    }
  }

  // No rule about constants concerns more than the last four operands.
  HEDDLE_COLD node_id make_at_run_time(payload kind, type_id type_argument) {
    const std::string objection = objections_[0].message;
    node_id made;
    for (std::size_t back = 1; !made && back <= std::min<std::size_t>(operands_.size(), 4);
         ++back) {
      node_id& operand = operands_[operands_.size() - back];
      if (tree[operand].value && !tree.type_of(operand).is_abstract()) {
        operand = temporary(operand);
        made = typer_.make(kind, operands_.from(0), type_argument);
      }
    }
    objections_.clear();
    return made ? made : fail(objection);
  }

  name_id claim(std::string_view wanted, std::uint32_t scope) {
    name_id name = legal_name(tree.names, wanted);
    const std::uint32_t owner = owners_.get(name);
    if (owner == scope || owner == module_scope || (owner != 0 && scope == module_scope)) {
      name = tree.names.fresh(tree[name]);
    }
    owners_[name] = scope;
    return name;
  }

  diagnostics& messages_;
  diagnostics objections_;
  typing::typer typer_;
  small_stack<node_id> operands_;  // Of the node that is being made.
  bool failed_ = false;
  std::vector<node_id> pending_;
  side_table<name_id, std::uint32_t> owners_;  // The last scope that took each name.
  std::uint32_t scope_ = module_scope;
  side_table<name_id, std::uint32_t> last_structures_;  // The last one with a member of each name.
  std::uint32_t structure_ = 0;
};

}  // namespace heddle::ast::detail::importing
