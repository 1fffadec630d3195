#include "battery/ast_interpreter.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "battery/ast_operations.hpp"

namespace battery {

namespace {

namespace ast = heddle::ast;
using ast::kind_of;
using ast::node_id;
using heddle::binary_operator;
using heddle::builtin_function;

// A value is its scalars in order. A pointer is one scalar: an index into memory.
using scalars = std::vector<std::int64_t>;

enum class jump : std::uint8_t { none, break_, continue_, return_ };

// No number has these bits.
constexpr std::int64_t unset = INT64_MAX;

class ast_machine {
 public:
  ast_machine(const ast::module& tree, operand_order order, target rules)
      : tree_(tree),
        reversed_(order == operand_order::right_to_left),
        rules_(rules),
        math_(rules) {}

  behaviour run() {
    execute(tree_.root);
    if (!entry_point_) {
      refuse("a module with no entry point");
    }
    std::int64_t count = 1;
    for (const ast::extent size : tree_.signature_of(entry_point_).workgroup_size) {
      count *= std::max<std::int64_t>(value_of(size), 1);
    }
    for (invocation_ = count - 1; invocation_ >= 0; --invocation_) {
      invoke();
    }
    const auto words = std::span(memory_).subspan(buffer_, buffer_size_);
    return {{words.begin(), words.end()}, std::move(log_)};
  }

 private:
  void invoke() {
    for (const ast::symbol_id input : tree_.parameters(entry_point_)) {
      const bool is_index =
          tree_[tree_[input].attributes].builtin == heddle::builtin_value::local_invocation_index;
      define(input, {is_index ? invocation_ : 0});
    }
    execute(bodies_.get(entry_point_));
    is_waiting_ = false;
  }

  std::int64_t value_of(ast::extent size) const {
    const std::int64_t address = addresses_.get(size.override_symbol);
    return address != 0 ? memory_[static_cast<std::size_t>(address)] : size.value;
  }

  std::size_t count_of(ast::type_id type) const {
    if (tree_[type].kind != ast::type_kind::array) {
      return tree_.types.part_count(type);
    }
    return tree_[type].has_runtime_size ? 60
                                        : static_cast<std::size_t>(value_of(tree_[type].count));
  }

  std::size_t size_of(ast::type_id type) const {
    const ast::type_kind kind = tree_[type].kind;
    if (kind == ast::type_kind::scalar || kind == ast::type_kind::pointer ||
        kind == ast::type_kind::atomic) {
      return 1;
    }
    return type ? offset_of(type, count_of(type)) : 0;
  }

  std::size_t offset_of(ast::type_id type, std::size_t part) const {
    if (!tree_[type].structure) {
      return part * size_of(tree_[type].element);
    }
    std::size_t offset = 0;
    for (const ast::member& earlier : tree_.types.members(type).first(part)) {
      offset += size_of(earlier.type);
    }
    return offset;
  }

  scalars flatten(ast::constant_id id) const {
    const ast::constant& whole = tree_[id];
    const auto parts = tree_.constants.stored_parts(id);
    if (parts.empty()) {
      return scalars(size_of(whole.type), whole.integer());
    }
    scalars all;
    for (std::size_t index = 0; index < tree_.types.part_count(whole.type); ++index) {
      const scalars part = flatten(parts[index % parts.size()]);
      all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  }

  scalars load(std::int64_t address, ast::type_id type) const {
    const auto part = std::span(memory_).subspan(static_cast<std::size_t>(address), size_of(type));
    math_.undefined_if(std::ranges::count(part, unset) != 0, "a read of an unset variable");
    return {part.begin(), part.end()};
  }

  scalars store(std::int64_t address, const scalars& value) {
    auto index = static_cast<std::size_t>(address);
    for (const std::int64_t number : value) {
      if (index - buffer_ < buffer_size_) {
        if (is_helper_) {
          return {};
        }
        log_.push_back(heddle::concat("word ", index - buffer_, " = ", number));
      }
      memory_.at(index++) = number;
    }
    return {};
  }

  // WGSL has no recursion, so each name keeps one address.
  void define(ast::symbol_id named, scalars value) {
    const ast::symbol& symbol = tree_[named];
    value.resize(size_of(symbol.type), value.empty() && rules_ == target::unguarded ? unset : 0);
    if (addresses_.get(named) == 0) {
      addresses_[named] = static_cast<std::int64_t>(memory_.size());
      memory_.resize(memory_.size() + value.size());
    }
    store(addresses_.get(named), value);
    if (symbol.space == heddle::address_space::storage) {
      buffer_ = static_cast<std::size_t>(addresses_.get(named));
      buffer_size_ = value.size();
      std::iota(memory_.end() - static_cast<std::ptrdiff_t>(buffer_size_), memory_.end(), 0);
    }
  }

  bool holds(node_id condition) { return evaluate(condition)[0] != 0; }

  jump execute(node_id id) {
    if (!id) {
      return jump::none;
    }
    const std::span<const node_id> parts = tree_.children(id);
    switch (tree_[id].kind()) {
      case kind_of<ast::module_root>:
      case kind_of<ast::block>:
        return execute_all(parts);
      case kind_of<ast::branch>:
        return execute(parts[holds(parts[0]) ? 1 : 2]);
      case kind_of<ast::loop>:
        return execute_loop(parts);
      case kind_of<ast::switch_statement>:
        return execute_switch(parts);
      case kind_of<ast::return_statement>:
        returned_ = evaluate(parts[0]);
        return jump::return_;
      case kind_of<ast::break_statement>:
        return jump::break_;
      case kind_of<ast::continue_statement>:
        return jump::continue_;
      case kind_of<ast::break_if>:
        return holds(parts[0]) ? jump::break_ : jump::none;
      case kind_of<ast::discard>:
        log_.emplace_back("discard");
        is_helper_ = rules_ == target::wgsl;
        return jump::none;
      default:
        execute_plain(id);
        return is_waiting_ ? jump::return_ : jump::none;
    }
  }

  void execute_plain(node_id id) {
    if (const auto* function = tree_[id].try_as<ast::function>()) {
      bodies_[function->symbol] = tree_.child(id, 0);
      if (!entry_point_ &&
          tree_.signature_of(function->symbol).stage != heddle::shader_stage::none) {
        entry_point_ = function->symbol;
      }
    } else if (const auto* declaration = tree_[id].try_as<ast::declaration>()) {
      define(declaration->symbol, evaluate(tree_.child(id, 0)));
    } else if (!tree_[id].is<ast::type_declaration>()) {
      evaluate(tree_[id].is<ast::expression_statement>() ? tree_.child(id, 0) : id);
    }
  }

  jump execute_all(std::span<const node_id> statements) {
    jump outcome = jump::none;
    for (std::size_t index = 0; index < statements.size() && outcome == jump::none; ++index) {
      outcome = execute(statements[index]);
    }
    return outcome;
  }

  jump execute_loop(std::span<const node_id> parts) {
    execute(parts[0]);
    while (!parts[1] || holds(parts[1])) {
      if (++loop_passes_ > (rules_ == target::unguarded ? unguarded_loop_budget : 1'000'000)) {
        refuse("an endless loop");
      }
      const jump outcome = execute(parts[2]);
      if (outcome == jump::return_) {
        return outcome;
      }
      if (outcome == jump::break_ || execute(parts[3]) == jump::break_) {
        break;
      }
    }
    return jump::none;
  }

  jump execute_switch(std::span<const node_id> parts) {
    const scalars selector = evaluate(parts[0]);
    node_id chosen;
    for (const node_id clause : parts.subspan(1)) {
      const std::span<const node_id> slots = tree_.children(clause);
      const bool matches = std::any_of(slots.begin(), slots.end() - 1,
                                       [&](node_id label) { return evaluate(label) == selector; });
      if (matches || (!chosen && tree_[clause].as<ast::case_clause>().is_default)) {
        chosen = slots.back();
      }
    }
    const jump outcome = execute(chosen);
    return outcome == jump::break_ ? jump::none : outcome;
  }

  // The value of an expression. A place is read here.
  scalars evaluate(node_id id) {
    if (!id || tree_[id].value) {
      return id ? flatten(tree_[id].value) : scalars{};
    }
    const scalars result = designate(id);
    return tree_[id].is_place() ? load(result[0], tree_[id].type) : result;
  }

  // The value of an expression, or the address of a place.
  scalars designate(node_id id) {
    const ast::node& item = tree_[id];
    const std::span<const node_id> parts = tree_.children(id);
    switch (item.kind()) {
      case kind_of<ast::reference>: {
        const ast::symbol_id named = item.as<ast::reference>().symbol;
        const bool is_variable = tree_[named].kind == ast::symbol_kind::variable;
        return is_variable ? scalars{addresses_.get(named)}
                           : load(addresses_.get(named), item.type);
      }
      case kind_of<ast::logical_and>:
        return holds(parts[0]) ? evaluate(parts[1]) : scalars{0};
      case kind_of<ast::logical_or>:
        return holds(parts[0]) ? scalars{1} : evaluate(parts[1]);
      case kind_of<ast::conditional>:
        return evaluate(parts[holds(parts[0]) ? 1 : 2]);
      default:
        return operate(id, operands_of(id));
    }
  }

  // A first operand that is used as a place gives its address, and then any value that is read.
  std::vector<scalars> operands_of(node_id id) {
    const ast::node& item = tree_[id];
    const bool reads_target = item.is<ast::compound_assignment>() || item.is<ast::increment>();
    const bool takes_place = reads_target || item.is<ast::assignment>() ||
                             item.is<ast::address_of>() ||
                             (item.is_place() && !item.is<ast::dereference>());
    const std::span<const node_id> parts = tree_.children(id);
    std::vector<scalars> operands(parts.size());
    for (std::size_t step = 0; step < parts.size(); ++step) {
      const std::size_t slot = reversed_ ? parts.size() - 1 - step : step;
      operands[slot] = slot == 0 && takes_place ? designate(parts[0]) : evaluate(parts[slot]);
      if (slot == 0 && reads_target) {
        const scalars old = load(operands[0][0], tree_[parts[0]].type);
        operands[0].insert(operands[0].end(), old.begin(), old.end());
      }
    }
    return operands;
  }

  // Part of a value, or the address of part of what a place or a pointer designates.
  scalars part_of(node_id access, const scalars& whole, std::int64_t index) const {
    const ast::node& object = tree_[tree_.child(access, 0)];
    const bool is_pointer = tree_[object.type].kind == ast::type_kind::pointer;
    const ast::type_id type = is_pointer ? tree_[object.type].element : object.type;
    if (index < 0 || static_cast<std::size_t>(index) >= count_of(type)) {
      refuse("a subscript out of range");
    }
    const std::size_t offset = offset_of(type, static_cast<std::size_t>(index));
    if (is_pointer || tree_[access].is_place()) {
      return {whole[0] + static_cast<std::int64_t>(offset)};
    }
    const auto part = std::span(whole).subspan(offset, size_of(tree_[access].type));
    return {part.begin(), part.end()};
  }

  scalars operate(node_id id, const std::vector<scalars>& operands) {
    const ast::node& item = tree_[id];
    switch (item.kind()) {
      case kind_of<ast::member_access>:
        return part_of(id, operands[0], item.as<ast::member_access>().member);
      case kind_of<ast::index_access>:
        return part_of(id, operands[0], operands[1][0]);
      case kind_of<ast::swizzle>:
        return part_of(id, operands[0], item.as<ast::swizzle>().component(0));
      case kind_of<ast::address_of>:
      case kind_of<ast::dereference>:
        return operands[0];
      case kind_of<ast::load>:
        return load(operands[0][0], item.type);
      case kind_of<ast::load_element>:
        return load(operands[0][0] + operands[1][0], item.type);
      case kind_of<ast::store_element>:
        return store(operands[0][0] + operands[1][0], operands[2]);
      case kind_of<ast::store>:
      case kind_of<ast::assignment>:
        return store(operands[0][0], operands[1]);
      case kind_of<ast::compound_assignment>:
        return update(id, item.as<ast::compound_assignment>().operation, operands[0], operands[1]);
      case kind_of<ast::increment>:
        return update(id, item.as<ast::increment>().operation, operands[0], {1});
      case kind_of<ast::call>:
        return call(item.as<ast::call>().callee, operands);
      case kind_of<ast::intrinsic>:
        return call_builtin(id, operands);
      default:
        return compute(id, operands);
    }
  }

  heddle::scalar_kind scalar_of(node_id parent, std::size_t slot) const {
    return tree_.type_of(tree_.child(parent, slot)).scalar;
  }

  // A scalar beside a vector meets each of its components.
  template <class Function>
  static scalars for_each_component(const scalars& left, const scalars& right, Function function) {
    scalars result(std::max(left.size(), right.size()));
    for (std::size_t index = 0; index < result.size(); ++index) {
      result[index] = function(left[index % left.size()], right[index % right.size()]);
    }
    return result;
  }

  scalars apply(node_id id, binary_operator operation, const scalars& left,
                const scalars& right) const {
    return for_each_component(left, right, [&](std::int64_t first, std::int64_t second) {
      return math_.apply(operation, scalar_of(id, 0), first, second);
    });
  }

  scalars update(node_id id, binary_operator operation, const scalars& place,
                 const scalars& right) {
    return store(place[0], apply(id, operation, {place.begin() + 1, place.end()}, right));
  }

  scalars call(ast::symbol_id callee, const std::vector<scalars>& arguments) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      define(tree_.parameters(callee)[index], arguments[index]);
    }
    execute(bodies_.get(callee));
    return std::exchange(returned_, {});
  }

  scalars compute(node_id id, const std::vector<scalars>& operands) const {
    const ast::node& item = tree_[id];
    if (const auto* binary = item.try_as<ast::binary>()) {
      return apply(id, binary->operation, operands[0], operands[1]);
    }
    const auto* unary = item.try_as<ast::unary>();
    if (unary == nullptr && !item.is<ast::construct>()) {
      refuse("this operation");
    }
    const ast::type& result = tree_[item.type];
    scalars all;
    for (std::size_t slot = 0; slot < operands.size(); ++slot) {
      for (const std::int64_t part : operands[slot]) {
        if (unary != nullptr) {
          all.push_back(math_.apply(unary->operation, result.scalar, part));
        } else {
          all.push_back(
              result.is_numeric() ? math_.convert(scalar_of(id, slot), result.scalar, part) : part);
        }
      }
    }
    all.resize(size_of(item.type), all.empty() ? 0 : all[0]);
    return all;
  }

  scalars extreme(node_id id, bool wants_least, const scalars& left, const scalars& right) const {
    return for_each_component(left, right, [&](std::int64_t first, std::int64_t second) {
      return scalar_operations::is_less(scalar_of(id, 0), first, second) == wants_least ? first
                                                                                        : second;
    });
  }

  scalars call_builtin(node_id id, const std::vector<scalars>& operands) {
    const builtin_function function = tree_[id].as<ast::intrinsic>().function;
    switch (function) {
      case builtin_function::select:
        return operands[2].size() == 1 ? operands[operands[2][0] != 0 ? 1 : 0]
                                       : (refuse("a select of each component"), scalars{});
      case builtin_function::min:
      case builtin_function::max:
        return extreme(id, function == builtin_function::min, operands[0], operands[1]);
      case builtin_function::clamp:
        return extreme(id, true, extreme(id, false, operands[0], operands[1]), operands[2]);
      case builtin_function::array_length:
        return {static_cast<std::int64_t>(count_of(tree_.type_of(tree_.child(id, 0)).element))};
      case builtin_function::workgroup_barrier:
        is_waiting_ = invocation_ != 0;
        return {};
      case builtin_function::dpdx:
        log_.emplace_back("derivative");
        return {0};
      default:
        return call_atomic(function, id, operands);
    }
  }

  scalars call_atomic(builtin_function function, node_id id, const std::vector<scalars>& operands) {
    if (heddle::family_of(function) != heddle::builtin_family::atomic) {
      refuse("this built-in function");
    }
    if (function == builtin_function::atomic_store) {
      return store(operands[0][0], operands[1]);
    }
    const std::int64_t old = load(operands[0][0], ast::i32_type)[0];
    if (function == builtin_function::atomic_add) {
      store(operands[0][0], {scalar_operations::wrap(scalar_of(id, 1), old + operands[1][0])});
    } else if (function == builtin_function::atomic_compare_exchange_weak) {
      store(operands[0][0], old == operands[1][0] ? operands[2] : scalars{});
      return {old, old == operands[1][0] ? 1 : 0};
    } else if (function != builtin_function::atomic_load) {
      refuse("this atomic operation");
    }
    return {old};
  }

  const ast::module& tree_;
  bool reversed_;
  target rules_;
  scalar_operations math_;
  scalars memory_{0};  // Address 0 is null.
  heddle::side_table<ast::symbol_id, std::int64_t> addresses_;
  heddle::side_table<ast::symbol_id, node_id> bodies_;
  ast::symbol_id entry_point_;
  std::int64_t invocation_ = 0;
  bool is_waiting_ = false;
  bool is_helper_ = false;
  scalars returned_;
  std::size_t buffer_ = 0;
  std::size_t buffer_size_ = 0;
  std::size_t loop_passes_ = 0;
  std::vector<std::string> log_;
};

}  // namespace

behaviour interpret(const ast::module& tree, operand_order order, target rules) {
  return ast_machine(tree, order, rules).run();
}

}  // namespace battery
