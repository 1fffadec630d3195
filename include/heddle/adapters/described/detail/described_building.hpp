// The Building tier of a described tree. The user makes symbols and types, and the table the nodes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <heddle/adapters/described/detail/described_symbols.hpp>
#include <heddle/adapters/described/detail/numbered_names.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/sizes.hpp>

namespace heddle::detail {

template <const auto& Table, class Meaning>
class described_building
    : public described_symbols<Table, Meaning, typename table_rows<Table>::root> {
  using base = described_symbols<Table, Meaning, typename table_rows<Table>::root>;
  using rows = table_rows<Table>;

 public:
  using base::base;
  using typename base::node;
  using typename base::symbol;
  using typename base::type;

  static constexpr bool can_make(category kind, const basic_operation& which) {
    const bool is_bare_statement =
        kind == category::expression_statement && !base::has_kind_for(kind);
    return is_bare_statement || base::has_kind_for({kind, which}) ||
           base::has_kind_for({kind, which, true});
  }

  // The scalars are those that its literals can hold.
  static constexpr bool can_make(scalar_kind scalar) {
    return [&]<class... Kinds>(kind_list<Kinds...>) {
      return (
          holds_scalar<member_at<decltype(rows::template get<Kinds, fact_name::value>)>>(scalar) ||
          ...);
    }(typename rows::template subjects_with<fact_name::value>{});
  }

  constexpr node make_node(category kind, const node_request<type, symbol>& asked,
                           std::span<const node> children) {
    if (kind == category::literal) {
      std::span<const double> scalars = asked.scalars;
      return make_constant(asked.type, scalars);
    }
    if (kind == category::expression_statement && !base::has_kind_for(kind)) {
      return children[0];
    }
    if constexpr (base::symbols::template is_self_named<typename base::function>) {
      if (kind == category::function) {
        const node own = narrow_handle<typename base::function>(asked.symbol);
        this->put(own, 0, children[0]);
        return own;
      }
    }
    const node made =
        kind == category::loop
            ? make_loop_node(children)
            : this->make_described({kind, asked.operation, asked.is_postfix}, children);
    if (made) {
      record(made, asked);
    }
    return made;
  }

  constexpr symbol make_symbol(const symbol_request<type>& asked) {
    const std::string name = fresh_name(asked.stem);
    symbol_request<type> named = asked;
    named.stem = name;
    if constexpr (base::symbols::template is_self_named<typename base::function>) {
      if (asked.where == storage::function) {
        const node own = this->make_described(category::function, std::array{node{}});
        this->template with_fact<fact_name::own_name>(own, [&](auto& text) { text = name; });
        this->template with_fact<fact_name::own_type>(own,
                                                      [&](type& result) { result = asked.type; });
        return this->symbol_of(own);
      }
    }
    const symbol made = this->meaning().make_symbol(named);
    if constexpr (base::has_variable_row) {
      if (const auto variable = base::as_variable(made)) {
        this->meaning().choose_storage(variable, asked);
      }
    }
    // A global is told from a local only once it is declared.
    if (asked.where != storage::invocation && this->storage(made) != asked.where) {
      this->refuse("kind of variable");
    }
    return made;
  }

  constexpr node make_length(type whole) {
    const std::uint32_t length = fixed_length(this->describe_type(whole));
    return length != 0 ? make_unsigned(length) : node{};
  }

  constexpr node make_runtime_length([[maybe_unused]] node place) {
    if constexpr (can_make(category::intrinsic, builtin_function::array_length)) {
      return make_node(category::intrinsic,
                       {.type = unsigned_type(), .operation = builtin_function::array_length},
                       std::array{place});
    } else {
      return {};
    }
  }

  constexpr node make_invocation_count(node entry_point) {
    const auto [x, y, z] = this->describe_entry_point(entry_point).workgroup_size;
    return make_unsigned(x * y * z);
  }

  constexpr type make_structure(std::string_view stem,
                                std::span<const field_request<type>> fields) {
    return this->meaning().make_structure(fresh_name(stem), fields);
  }

  constexpr node make_input(node /*entry_point*/, builtin_value wanted, type held) {
    symbol input{};
    for_each_node(*this, this->root(), [&](node item) {
      const symbol named = this->symbol_of(item);
      if (named && this->storage(named) == storage::input &&
          this->describe_symbol(named).attributes.builtin == wanted) {
        input = named;
      }
    });
    if (!input) {
      input = make_symbol({name_of(wanted), held, storage::input, false, passing::value, wanted});
      if (!this->is_implicit(input)) {
        const std::array declaration{
            make_node(category::declaration, {.symbol = input}, std::array{node{}})};
        this->splice(this->root(), 0, 0, declaration);
      }
    }
    const type own = this->symbol_type(input);
    const node use = make_node(category::reference, {.type = own, .symbol = input}, {});
    return own == held ? use : make_node(category::construct, {.type = held}, std::array{use});
  }

  constexpr void insert_parameter(node item, std::size_t index, symbol added) {
    auto& list = this->meaning().parameters(this->function_at(item));
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(index), base::as_variable(added));
  }

  constexpr void set_symbol(node item, symbol named) {
    this->template with_fact<fact_name::symbol>(
        item, [&]<class Own>(Own& own) { own = narrow_handle<Own>(named); });
  }

  constexpr void set_name(symbol named, std::string_view text) {
    names_.see(text);
    visit_handle(named, [&]<class Own>(Own own) {
      if constexpr (base::symbols::template is_self_named<Own>) {
        own->*rows::template get<std::remove_pointer_t<Own>, fact_name::own_name> = text;
      } else {
        this->meaning().set_name(own, text);
      }
    });
  }

 private:
  constexpr type unsigned_type() {
    return this->meaning().make_type(numeric_facts(scalar_kind::u32), type{});
  }

  constexpr node make_unsigned(double number) {
    return make_node(category::literal, {.type = unsigned_type(), .scalars = {&number, 1}}, {});
  }

  template <class Number>
  static constexpr bool holds_scalar(scalar_kind scalar) {
    if constexpr (variant_like<Number>) {
      return [&]<class... Numbers>(kind_list<Numbers...>) {
        return ((scalar_for<Numbers>() == scalar) || ...);
      }(alternatives_of<Number>{});
    } else {
      return scalar == scalar_for<Number>() || scalar == scalar_kind::boolean ||
             (std::is_floating_point_v<Number> && scalar == scalar_kind::i32);
    }
  }

  constexpr std::string fresh_name(std::string_view stem) {
    if (!std::exchange(has_seen_names_, true)) {
      for_each_node(*this, this->root(), [&](node item) { see_names(item); });
    }
    return names_.fresh(stem);
  }

  constexpr void see_names(node item) {
    const symbol named = this->symbol_of(item);
    if (!named) {
      return;
    }
    names_.see(this->name(named));
    if (this->category(item) != category::reference) {
      names_.see(this->describe_type(this->symbol_type(named)).name);
    }
    const bool is_function = this->category(item) == category::function;
    for (std::size_t index = 0; is_function && index < this->parameter_count(item); ++index) {
      names_.see(this->name(this->parameter(item, index)));
    }
  }

  constexpr void record(node made, const node_request<type, symbol>& asked) {
    if (is_expression(this->category(made))) {
      this->template with_fact<fact_name::type>(made, [&](type& own) { own = asked.type; });
    }
    if (asked.symbol) {
      set_symbol(made, asked.symbol);
    }
    this->template with_fact<fact_name::is_default>(made,
                                                    [&](auto& flag) { flag = asked.is_default; });
    this->template with_fact<fact_name::is_postfix>(made,
                                                    [&](auto& flag) { flag = asked.is_postfix; });
    if (const auto* const member = boost::variant2::get_if<operations::member>(&asked.operation)) {
      this->template with_fact<fact_name::field>(
          made, [&]<class Index>(Index& index) { index = static_cast<Index>(member->index); });
    }
    if (const auto* const swizzle =
            boost::variant2::get_if<operations::swizzle>(&asked.operation)) {
      this->template with_fact<fact_name::lanes>(made, [&](auto& lanes) {
        lanes.assign(swizzle->components.begin(), swizzle->components.begin() + swizzle->count);
      });
    }
  }

  // A struct with no room for an update is a `while`, which needs a test.
  constexpr node make_loop_node(std::span<const node> slots) {
    const node made = this->make_described(category::loop, slots);
    bool has_update = false;
    if (made && !slots[loop_slot::condition]) {
      this->with_link(made, loop_slot::update, [&](auto& /*link*/) { has_update = true; });
      if (!has_update) {
        const type boolean = this->make_type({type_family::numeric, scalar_kind::boolean}, type{});
        this->put(made, loop_slot::condition, make_scalar(boolean, scalar_kind::boolean, 1));
      }
    }
    return made;
  }

  constexpr node make_scalar(type own, scalar_kind scalar, double value) {
    const node made = this->make_described(category::literal, {});
    this->set_number(made, scalar, value);
    record(made, {.type = own});
    return made;
  }

  // Takes as many scalars from the front as the type has. A constructor with no argument is zero.
  constexpr node make_constant(type whole, std::span<const double>& scalars) {
    const type_facts facts = this->describe_type(whole);
    const bool is_numeric = facts.family == type_family::numeric;
    if (is_numeric && facts.rows == 1) {
      const double value = scalars.empty() ? 0 : scalars.front();
      scalars = scalars.subspan(scalars.empty() ? 0 : 1);
      return make_scalar(whole, facts.scalar, value);
    }
    std::vector<node> parts;
    const std::size_t count = is_numeric ? std::size_t{facts.rows} * facts.columns : facts.count;
    for (std::size_t index = 0; index < count && !scalars.empty(); ++index) {
      const type part =
          is_numeric ? this->make_type({type_family::numeric, facts.scalar}, type{})
                     : this->part_type(whole, facts.family == type_family::array ? 0 : index);
      parts.push_back(make_constant(part, scalars));
    }
    return make_node(category::construct, {.type = whole}, parts);
  }

  numbered_names names_;
  bool has_seen_names_ = false;
};

}  // namespace heddle::detail
