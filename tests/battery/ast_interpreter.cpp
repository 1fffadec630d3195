#include "battery/ast_interpreter.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <stdexcept>
#include <utility>

namespace battery {

namespace {

namespace ast = heddle::ast;
using ast::kind_of;
using ast::node_id;
using heddle::binary_operator;

// A value is its scalars in order. A pointer is one scalar: an index into memory.
using scalars = std::vector<std::int64_t>;

enum class jump : std::uint8_t { none, break_, continue_, return_ };

[[noreturn]] void refuse(const std::string& what) {
  throw std::runtime_error("the interpreter cannot run " + what);
}

std::int64_t apply(binary_operator operation, std::int64_t left, std::int64_t right) {
  using enum binary_operator;
  const bool holds =
      (left < right && (operation == less || operation == less_equal)) ||
      (left > right && (operation == greater || operation == greater_equal)) ||
      (left == right ? operation == equal || operation == less_equal || operation == greater_equal
                     : operation == not_equal);
  switch (operation) {
    case add:
      return left + right;
    case subtract:
      return left - right;
    case multiply:
      return static_cast<std::int64_t>(static_cast<std::uint64_t>(left) * right);
    case bit_and:
      return left & right;
    case bit_or:
      return left | right;
    case bit_xor:
      return left ^ right;
    default:
      return heddle::is_comparison(operation) ? static_cast<std::int64_t>(holds)
                                              : (refuse("this operator"), 0);
  }
}

class ast_machine {
 public:
  ast_machine(const ast::module& tree, operand_order order)
      : tree_(tree), reversed_(order == operand_order::right_to_left) {}

  behaviour run() {
    execute(tree_.root);
    if (!entry_point_) {
      refuse("a module with no entry point");
    }
    execute(entry_point_);
    const auto words = std::span(memory_).subspan(buffer_, buffer_size_);
    return {{words.begin(), words.end()}, std::move(log_)};
  }

 private:
  std::size_t size_of(ast::type_id type) const {
    const ast::type& described = tree_[type];
    if (described.kind == ast::type_kind::scalar || described.kind == ast::type_kind::pointer) {
      return 1;
    }
    return type ? offset_of(type, tree_.types.part_count(type)) : 0;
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

  std::int64_t wrap(ast::type_id type, std::int64_t number) const {
    if (type == ast::bool_type) {
      return number != 0 ? 1 : 0;
    }
    if (type != ast::i32_type && type != ast::u32_type) {
      refuse("arithmetic on this type");
    }
    return type == ast::i32_type ? std::int64_t{static_cast<std::int32_t>(number)}
                                 : std::int64_t{static_cast<std::uint32_t>(number)};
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
    return {part.begin(), part.end()};
  }

  scalars store(std::int64_t address, const scalars& value) {
    auto index = static_cast<std::size_t>(address);
    for (const std::int64_t number : value) {
      if (index - buffer_ < buffer_size_) {
        log_.push_back(heddle::concat("word ", index - buffer_, " = ", number));
      }
      memory_.at(index++) = number;
    }
    return {};
  }

  // WGSL has no recursion, so each name keeps one address.
  void define(ast::symbol_id named, scalars value) {
    const ast::symbol& symbol = tree_[named];
    value.resize(size_of(symbol.type));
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
      default:
        execute_plain(id);
        return jump::none;
    }
  }

  void execute_plain(node_id id) {
    if (const auto* function = tree_[id].try_as<ast::function>()) {
      bodies_[function->symbol] = tree_.child(id, 0);
      if (!entry_point_ &&
          tree_.signature_of(function->symbol).stage != heddle::shader_stage::none) {
        entry_point_ = tree_.child(id, 0);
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
      if (++loop_passes_ > 1'000'000) {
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
        operands[0].push_back(load(operands[0][0], tree_[parts[0]].type)[0]);
      }
    }
    return operands;
  }

  // Part of a value, or the address of part of what a place or a pointer designates.
  scalars part_of(node_id access, const scalars& whole, std::int64_t index) const {
    const ast::node& object = tree_[tree_.child(access, 0)];
    const bool is_pointer = tree_[object.type].kind == ast::type_kind::pointer;
    const ast::type_id type = is_pointer ? tree_[object.type].element : object.type;
    if (index < 0 || index >= tree_.types.part_count(type)) {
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
        return update(id, item.as<ast::compound_assignment>().operation, operands[0],
                      operands[1][0]);
      case kind_of<ast::increment>:
        return update(id, item.as<ast::increment>().operation, operands[0], 1);
      case kind_of<ast::call>:
        return call(item.as<ast::call>().callee, operands);
      default:
        return compute(item, operands);
    }
  }

  scalars update(node_id id, binary_operator operation, const scalars& target, std::int64_t right) {
    const ast::type_id type = tree_[tree_.child(id, 0)].type;
    return store(target[0], {wrap(type, apply(operation, target[1], right))});
  }

  scalars call(ast::symbol_id callee, const std::vector<scalars>& arguments) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      define(tree_.parameters(callee)[index], arguments[index]);
    }
    execute(bodies_.get(callee));
    return std::exchange(returned_, {});
  }

  scalars compute(const ast::node& item, const std::vector<scalars>& operands) const {
    if (const auto* binary = item.try_as<ast::binary>()) {
      return {wrap(item.type, apply(binary->operation, operands[0][0], operands[1][0]))};
    }
    if (const auto* unary = item.try_as<ast::unary>()) {
      const std::int64_t operand = operands[0][0];
      const std::int64_t results[] = {-operand, ~operand, 1 - operand};
      return {wrap(item.type, results[static_cast<std::size_t>(unary->operation)])};
    }
    if (item.is<ast::construct>()) {
      scalars all;
      for (const scalars& operand : operands) {
        all.insert(all.end(), operand.begin(), operand.end());
      }
      all.resize(size_of(item.type), all.empty() ? 0 : all[0]);
      return tree_[item.type].kind == ast::type_kind::scalar ? scalars{wrap(item.type, all[0])}
                                                             : all;
    }
    const auto* intrinsic = item.try_as<ast::intrinsic>();
    if (intrinsic == nullptr || intrinsic->function != heddle::builtin_function::select) {
      refuse("this operation");
    }
    return operands[operands[2][0] != 0 ? 1 : 0];
  }

  const ast::module& tree_;
  bool reversed_;
  scalars memory_{0};  // Address 0 is null.
  heddle::side_table<ast::symbol_id, std::int64_t> addresses_;
  heddle::side_table<ast::symbol_id, node_id> bodies_;
  node_id entry_point_;
  scalars returned_;
  std::size_t buffer_ = 0;
  std::size_t buffer_size_ = 0;
  std::size_t loop_passes_ = 0;
  std::vector<std::string> log_;
};

}  // namespace

behaviour interpret(const ast::module& tree, operand_order order) {
  return ast_machine(tree, order).run();
}

}  // namespace battery
