// glslang's Roles tier.
//
// Making this adapter changes two things in the tree, neither of which affects what it means.
// Global initialisers move to the top of the entry point, which is where glslang runs them, so that
// the module holds only functions. An empty function gets an empty body, which glslang leaves out.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <heddle/adapters/glslang/detail/operators.hpp>
#include <heddle/adapters/glslang/pool_scope.hpp>
#include <heddle/adapters/glslang/tree.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/roles.hpp>

namespace heddle::glsl {

class role_adapter : public tree_adapter {
 public:
  explicit role_adapter(glslang::TIntermediate& unit) : tree_adapter(unit) {
    complete_functions();
    survey();
  }

  heddle::category category(node item) const {
    using enum detail::node_class;
    switch (class_of(item)) {
      case symbol:
        return category::reference;
      case constant:
        return category::literal;
      case binary:
        return binary_category(item);
      case aggregate:
        return item == root() ? category::module
                              : detail::aggregate_category(detail::operator_of(item));
      case unary:
        return detail::unary_category(detail::operator_of(item));
      case selection:
        return is_conditional(item) ? category::conditional : category::branch;
      case branch:
        return detail::branch_category(detail::flow_of(item));
      case loop:
        return detail::tests_first(item) ? category::loop : category::do_while;
      case switch_:
        return category::switch_;
      default:
        return category::opaque;
    }
  }

  // A built-in with one argument is a unary node, which holds no list.
  slot_range list_at(node parent, std::size_t slot) const {
    const std::size_t first = first_list_slot(category(parent));
    if (slot < first || class_of(parent) == detail::node_class::unary) {
      return {};
    }
    return {first, child_count(parent) - first};
  }

  static bool is_default_case(node label) { return detail::flow_of(label) == glslang::EOpDefault; }

  static constexpr heddle::language language() {
    heddle::language rules = glsl_language;
    rules.declares_variables = false;
    rules.has_computed_sizes = true;
    rules.has_buffer_addresses = true;
    return rules;
  }

  bool is_entry_point(node function) const {
    return std::string_view(function->getAsAggregate()->getName()) ==
           unit().getEntryPointMangledName();
  }

  node make_block(std::span<const node> statements) const {
    const pool_scope scope(unit());
    glslang::TIntermAggregate* const block = unit().makeAggregate(root()->getLoc());
    block->setOperator(glslang::EOpSequence);
    block->setType(glslang::TType(glslang::EbtVoid));
    block->getSequence().assign(statements.begin(), statements.end());
    return block;
  }

 protected:
  void mark_conditional(node selection) { void_conditionals_.insert(selection); }

  // The top byte of an id is the depth of its scope. New ones go in the deepest, above every old
  // one, even one that only a specialisation constant's initialiser mentions.
  long long fresh_id() { return ++last_id_; }

  // Of the tree as it was when the adapter was made.
  bool names_specialisation_constant() const { return names_specialisation_constant_; }

 private:
  // A member of a buffer reference is reached through a pointer.
  static heddle::category binary_category(node item) {
    const heddle::category kind = detail::binary_category(detail::operator_of(item));
    const node whole = detail::field(item, &detail::binary_fields::left);
    if (kind == category::member && whole != nullptr &&
        detail::type_in(whole).TType::getBasicType() == glslang::EbtReference) {
      return category::dereference;
    }
    return kind;
  }

  HEDDLE_NOINLINE HEDDLE_PURE bool is_conditional(node selection) const {
    return detail::type_in(selection).getBasicType() != glslang::EbtVoid ||
           void_conditionals_.contains(selection);
  }

  void complete_functions() {
    const auto is_function = [&](node item) { return category(item) == category::function; };
    std::vector<node> functions;
    std::vector<node> initialisers;
    for (std::size_t slot = 0; slot < child_count(root()); ++slot) {
      const node item = child(root(), slot);
      (is_function(item) ? functions : initialisers).push_back(item);
    }
    for (const node function : functions) {
      if (child_count(function) == 0) {
        detail::sequence_of(function).push_back(make_block({}));
      }
      if (is_entry_point(function)) {
        splice(child(function, 0), 0, 0, initialisers);
        splice(root(), 0, child_count(root()), functions);
      }
    }
  }

  // One walk finds what each of the tiers must know.
  void survey() {
    struct surveyor {
      role_adapter& host;

      // `c ? f() : g()` with void calls is the very node that an `if` is. Only its place tells.
      void enter(const glslang::TIntermSelection& selection, const cursor<role_adapter>& at) {
        if (selection.getBasicType() == glslang::EbtVoid &&
            !holds_statement(host, at.parent(), at.slot())) {
          host.mark_conditional(at.node());
        }
      }

      void enter(const glslang::TIntermSymbol& variable, const cursor<role_adapter>& at) {
        host.last_id_ = std::max(host.last_id_, variable.TIntermSymbol::getId());
        host.names_specialisation_constant_ |=
            detail::type_in(at.node()).TType::getQualifier().specConstant;
      }
    };
    walk(*this, surveyor{*this});
  }

  boost::unordered_flat_set<node> void_conditionals_;
  long long last_id_ = 127LL << 56;
  bool names_specialisation_constant_ = false;
};

}  // namespace heddle::glsl
