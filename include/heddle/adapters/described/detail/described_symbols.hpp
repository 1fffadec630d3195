// Joins a table to what the user says of symbols and types, and so gives the Symbols tier and the
// basic members of the Semantics and Types tiers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include <heddle/adapters/described/detail/table_editor.hpp>
#include <heddle/adapters/described/detail/variable_row.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/optional_members.hpp>
#include <heddle/numeric/scalars.hpp>

namespace heddle::detail {

template <const auto& Table, class Root>
using table_access =
    std::conditional_t<std::is_const_v<Root>, table_reader<Table, Root>, table_editor<Table>>;

template <const auto& Table>
struct table_symbols {
  using rows = table_rows<Table>;

  template <class Kind>
  using named_by = member_at<decltype(rows::template get<Kind, fact_name::symbol>)>;

  template <category... Wanted>
  struct can_be {
    template <class Kind>
    using fn = std::bool_constant<(rows::template can_be<Kind>(Wanted) || ...)>;
  };

  using naming_kinds = typename rows::template subjects_with<fact_name::symbol>;

  template <category... Wanted>
  using named_by_any =
      mp11::mp_transform<named_by, mp11::mp_filter_q<can_be<Wanted...>, naming_kinds>>;

  using self_named = mp11::mp_transform<std::add_pointer_t,
                                        typename rows::template subjects_with<fact_name::own_name>>;
  using all =
      mp11::mp_unique<mp11::mp_append<mp11::mp_transform<named_by, naming_kinds>, self_named>>;
  using function =
      mp11::mp_front<mp11::mp_append<self_named, named_by_any<category::function>, all>>;
  using variable = mp11::mp_front<
      mp11::mp_append<named_by_any<category::declaration, category::reference>, all>>;

  template <class Symbol>
  static constexpr bool is_self_named = mp11::mp_contains<self_named, Symbol>::value;
};

template <const auto& Table, class Given, class Root,
          class Meaning = typename meaning_with_table<Table, Given>::type>
class described_symbols : public table_access<Table, Root>, public Meaning {
  using tree = table_access<Table, Root>;
  using rows = table_rows<Table>;

 protected:
  using symbols = table_symbols<Table>;
  using variable = typename symbols::variable;
  using function = typename symbols::function;

 public:
  using node = typename tree::node;
  using symbol = handle_for<typename symbols::all>;
  using type = typename Meaning::type;

  constexpr explicit described_symbols(Root& root) : described_symbols(root, make_meaning(root)) {}

  constexpr described_symbols(Root& root, Given own) : tree(root), Meaning(std::move(own)) {
    if constexpr (has_variable_row) {
      for_each_node(*this, this->root(), [&](node item) {
        if (this->category(item) == category::declaration) {
          is_global_[as_variable(symbol_of(item))] = true;
        }
        return this->category(item) == category::function ? step::skip : step::descend;
      });
    }
  }

  constexpr symbol symbol_of(node item) const {
    symbol found{};
    this->template with_fact<fact_name::symbol>(item, [&](auto own) { found = own; });
    if constexpr (symbols::template is_self_named<function>) {
      // Calls point to it in the same way, even in a tree that is const.
      const auto* const own = this->template get_if<std::remove_pointer_t<function>>(item);
      found = own != nullptr ? const_cast<function>(own) : found;
    }
    return found;
  }

  constexpr std::string_view name(symbol named) const {
    return ask<std::string_view, fact_name::own_name>(
        named, [&](auto own) -> decltype(auto) { return meaning().name(own); });
  }

  constexpr type symbol_type(symbol named) const {
    return ask<type, fact_name::own_type>(named,
                                          [&](auto own) { return meaning().symbol_type(own); });
  }

  constexpr heddle::storage storage(symbol named) const {
    heddle::storage found = heddle::storage::function;
    visit_handle(named, [&]<class Own>([[maybe_unused]] Own own) {
      if constexpr (!symbols::template is_self_named<Own>) {
        found = meaning().storage(own);
      }
    });
    const bool is_global =
        has_variable_row && found == heddle::storage::local && is_global_.get(as_variable(named));
    return is_global ? heddle::storage::invocation : found;
  }

  constexpr bool is_mutable(symbol named) const {
    return can_be_written(storage(named)) && meaning().is_mutable(as_variable(named));
  }

  constexpr bool is_implicit([[maybe_unused]] symbol named) const {
    if constexpr (offers_member<members::is_implicit, Meaning, variable>) {
      return as_variable(named) && meaning().is_implicit(as_variable(named));
    } else {
      return false;
    }
  }

  constexpr bool has_public_name([[maybe_unused]] symbol named) const {
    if constexpr (offers_member<members::has_public_name, Meaning, variable>) {
      return as_variable(named) && meaning().has_public_name(as_variable(named));
    } else {
      return false;
    }
  }

  constexpr symbol_facts<symbol> describe_symbol(symbol named) const {
    if (!as_variable(named)) {
      return {};
    }
    symbol_facts<variable> own = Meaning::describe_symbol(as_variable(named));
    return {own.attributes,  own.space, own.layout, std::move(own.initial_value),
            own.names_place, own.block, own.field,  std::move(own.unsupported)};
  }

  constexpr std::size_t parameter_count(node item) const {
    return meaning().parameters(function_at(item)).size();
  }

  constexpr symbol parameter(node item, std::size_t index) const {
    return meaning().parameters(function_at(item))[index];
  }

  constexpr heddle::passing passing([[maybe_unused]] node item,
                                    [[maybe_unused]] std::size_t index) const {
    if constexpr (Table.language.has_output_parameters) {
      if (const table::meaning* const means = this->meaning_of(item);
          means != nullptr && means->kind == category::intrinsic) {
        const auto* const builtin = boost::variant2::get_if<builtin_function>(&means->operation);
        const bool shares =
            index == 0 && family_of(*builtin) == builtin_family::atomic &&
            this->describe_type(type_of(this->child(item, 0))).family != type_family::pointer;
        return shares ? heddle::passing::reference : heddle::passing::value;
      }
      if (function_at(item) && index < parameter_count(item)) {
        return meaning().passing(meaning().parameters(function_at(item))[index]);
      }
    }
    return heddle::passing::value;
  }

  constexpr entry_point_facts describe_entry_point(node item) const {
    return meaning().describe_entry_point(function_at(item));
  }

  constexpr bool is_entry_point(node item) const {
    return describe_entry_point(item).stage != shader_stage::none;
  }

  constexpr type type_of(node item) const {
    static_assert(!mp11::mp_empty<typename rows::template subjects_with<fact_name::type>>::value,
                  "heddle: the table must say where an expression keeps its type, with .typed");
    type found{};
    this->template with_fact<fact_name::type>(item, [&](const type& own) { found = own; });
    this->with_label(item, [&]<class Label>(const Label& /*label*/) {
      found = meaning().make_type({type_family::numeric, scalar_for<Label>()}, type{});
    });
    return found;
  }

  // Most languages have one sort of pointer, which is WGSL's pointer to function memory.
  constexpr type_facts describe_type(const type& own) const {
    type_facts facts = Meaning::describe_type(own);
    if (facts.family == type_family::pointer && facts.space == address_space::none) {
      facts.space = address_space::function;
      facts.access = access_mode::read_write;
    }
    return facts;
  }

  static constexpr bool same_type(const type& left, const type& right) { return left == right; }

  // A literal, a named constant, or a sign or a constructor over those.
  constexpr bool is_constant(node item) const {
    const category kind = this->category(item);
    if (kind != category::unary && kind != category::construct) {
      return is_constant_leaf(item);
    }
    for (std::size_t slot = 0; slot < this->child_count(item); ++slot) {
      if (!is_constant_leaf(this->child(item, slot))) {
        return false;
      }
    }
    return true;
  }

  constexpr std::optional<constant_scalars> constant_value(node item) const {
    const category kind = this->category(item);
    if (kind == category::construct && this->child_count(item) == 0) {
      return constant_scalars{};
    }
    const basic_operation own = basic_operation_of(item);
    const auto* const sign = boost::variant2::get_if<unary_operator>(&own);
    const bool is_negated = sign != nullptr && *sign == unary_operator::negate;
    const node literal = is_negated ? this->child(item, 0) : item;
    if (!is_a(*this, literal, category::literal)) {
      return std::nullopt;
    }
    return scalar_value(literal, is_negated);
  }

  constexpr bool is_postfix(node item) const {
    bool found = this->meaning_of(item)->is_postfix;
    this->template with_fact<fact_name::is_postfix>(item, [&](bool flag) { found = flag; });
    return found;
  }

  // Only a node that the table itself calls opaque has no meaning.
  constexpr bool operator_fits(node item) const {
    const table::meaning* const means = this->meaning_of(item);
    return means != nullptr && !means->is_unfit;
  }

  constexpr basic_operation basic_operation_of(node item) const {
    const table::meaning* const means = this->meaning_of(item);
    const category kind = means != nullptr ? means->kind : category::opaque;
    operations::member member;
    operations::swizzle swizzle;
    if (kind == category::member) {
      this->template with_fact<fact_name::field>(
          item, [&](auto index) { member.index = static_cast<std::uint32_t>(index); });
      return member;
    }
    if (kind == category::swizzle) {
      this->template with_fact<fact_name::lanes>(item, [&](const auto& lanes) {
        for (; swizzle.count < lanes.size() && swizzle.count < 4; ++swizzle.count) {
          swizzle.components[swizzle.count] = static_cast<std::uint8_t>(lanes[swizzle.count]);
        }
      });
      return swizzle;
    }
    return means != nullptr ? means->operation : basic_operation{};
  }

  operation describe_operation(node item) const {
    operation found = operations::unsupported{
        this->category(item) == category::call ? "a function with no body" : "this operation"};
    const basic_operation own = basic_operation_of(item);
    visit_variant(own, [&]<class Own>([[maybe_unused]] const Own& which) {
      if constexpr (!std::is_empty_v<Own>) {
        found = which;
      }
    });
    return found;
  }

 protected:
  constexpr const Meaning& meaning() const { return *this; }
  constexpr Meaning& meaning() { return *this; }

  static constexpr variable as_variable(symbol named) { return narrow_handle<variable>(named); }
  constexpr function function_at(node item) const {
    return narrow_handle<function>(symbol_of(item));
  }

  static constexpr bool has_variable_row = !std::is_same_v<Given, Meaning>;

 private:
  static constexpr Given make_meaning([[maybe_unused]] Root& root) {
    if constexpr (std::is_default_constructible_v<Given>) {
      return Given{};
    } else {
      return Given{root};
    }
  }

  // Asks the table of a function that is its own symbol, and the user of any other.
  template <class Result, fact_name Name, class Ask>
  static constexpr Result ask(symbol named, Ask ask_user) {
    Result found{};
    visit_handle(named, [&]<class Own>(Own own) {
      if constexpr (symbols::template is_self_named<Own>) {
        found = own->*rows::template get<std::remove_pointer_t<Own>, Name>;
      } else {
        found = ask_user(own);
      }
    });
    return found;
  }

  constexpr bool is_constant_leaf(node item) const {
    return is_a(*this, item, category::literal) ||
           (is_a(*this, item, category::reference) && symbol_of(item) &&
            storage(symbol_of(item)) == heddle::storage::constant);
  }

  constexpr constant_scalars scalar_value(node literal, bool is_negated) const {
    const double number = is_negated ? -this->number_in(literal) : this->number_in(literal);
    const scalar_kind scalar = this->describe_type(type_of(literal)).scalar;
    return {is_integer(scalar)
                ? static_cast<double>(numeric::wrap(
                      static_cast<std::uint64_t>(static_cast<std::int64_t>(number)), scalar))
                : number};
  }

  side_table<variable, bool> is_global_;
};

}  // namespace heddle::detail
