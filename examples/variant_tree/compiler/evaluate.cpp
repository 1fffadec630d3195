#include <algorithm>
#include <utility>

#include "variant_tree/compiler/machine.hpp"
#include "variant_tree/compiler/types.hpp"

namespace sl {

namespace {

// A scalar stands for every lane.
const scalar& lane_of(const auto& operand, std::size_t lane) {
  return operand.at(operand.size() == 1 ? 0 : lane).number;
}

}  // namespace

// Which of `count` operands is evaluated at a step.
std::size_t machine::nth(std::size_t step, std::size_t count) const {
  return options_.reverse_operands ? count - 1 - step : step;
}

bool machine::holds(const Expr& condition) {
  return v2::get<bool>(evaluate(condition)[0].number);
}

machine::value machine::combine(BinOp operation, const value& left, const value& right, Loc where) {
  value result(std::max(left.size(), right.size()));
  for (std::size_t lane = 0; lane < result.size(); ++lane) {
    result[lane].number = compute(operation, lane_of(left, lane), lane_of(right, lane), where);
  }
  return result;
}

machine::value machine::evaluate(const Expr& item) {
  descend(item.loc);
  value result = v2::visit([&](const auto& node) { return this->evaluate(node, item); }, item.node);
  --depth_;
  return result;
}

std::vector<machine::value> machine::evaluate_all(const std::vector<ExprP>& operands) {
  std::vector<value> values(operands.size());
  for (std::size_t step = 0; step < operands.size(); ++step) {
    const std::size_t index = nth(step, operands.size());
    values[index] = evaluate(*operands[index]);
  }
  return values;
}

machine::value machine::evaluate(const Unary& node, const Expr& item) {
  if (node.op == UnOp::Deref) {
    return read(item);
  }
  if (node.op == UnOp::AddrOf) {
    const place found = locate(*node.operand);
    if (found.cells.size() > 1 && v2::holds_alternative<Swizzle>(node.operand->node)) {
      throw error(item.loc, "a swizzle has no address");
    }
    return {{static_cast<std::uint32_t>(found.cells.at(0)), found.target, found.target->life}};
  }
  if (node.op == UnOp::PostInc) {
    const place target = locate(*node.operand);
    value before = load(target, item.loc);
    const value one{{convert(1, node.operand->type.base)}};
    store(target, combine(BinOp::Add, before, one, item.loc), item.loc);
    return before;
  }
  value result = evaluate(*node.operand);
  for (cell& lane : result) {
    lane.number = node.op == UnOp::Neg ? negate(lane.number) : scalar(!v2::get<bool>(lane.number));
  }
  return result;
}

machine::value machine::evaluate(const Binary& node, const Expr& item) {
  if (node.op == BinOp::And || node.op == BinOp::Or) {
    const bool first = holds(*node.lhs);
    return {{first == (node.op == BinOp::And) ? holds(*node.rhs) : first}};
  }
  const value early = options_.reverse_operands ? evaluate(*node.rhs) : value{};
  const value left = evaluate(*node.lhs);
  const value right = options_.reverse_operands ? early : evaluate(*node.rhs);
  if (node.lhs->type.ptr) {
    return {{left[0].target == right[0].target && left[0].number == right[0].number}};
  }
  return combine(node.op, left, right, item.loc);
}

machine::value machine::evaluate(const Assign& node, const Expr& item) {
  const value early = options_.reverse_operands ? evaluate(*node.value) : value{};
  const place target = locate(*node.target);
  value result = options_.reverse_operands ? early : evaluate(*node.value);
  if (node.op) {
    result = combine(*node.op, load(target, item.loc), result, item.loc);
  }
  store(target, result, item.loc);
  return result;
}

machine::value machine::evaluate(const Ternary& node, const Expr& /*item*/) {
  return evaluate(holds(*node.cond) ? *node.yes : *node.no);
}

// The language has no `out`, so an `inout` argument need not be set until the callee reads it.
machine::value machine::evaluate(const Call& node, const Expr& item) {
  const std::size_t count = node.args.size();
  if (count != node.callee->params.size()) {
    throw error(item.loc, "this call has the wrong number of arguments");
  }
  std::vector<value> arguments(count);
  std::vector<place> places(count);
  for (std::size_t step = 0; step < count; ++step) {
    const std::size_t index = nth(step, count);
    if (node.callee->params[index]->storage == Storage::InOut) {
      places[index] = locate(*node.args[index]);
    } else {
      arguments[index] = evaluate(*node.args[index]);
    }
  }
  for (std::size_t index = 0; index < count; ++index) {
    if (places[index].target != nullptr) {
      arguments[index] = copy_of(places[index]);
    }
  }
  value result = invoke(*node.callee, arguments, item.loc);
  for (std::size_t index = 0; index < count; ++index) {
    if (places[index].target != nullptr) {
      store(places[index], arguments[index], item.loc);
    }
  }
  return result;
}

machine::value machine::evaluate(const BuiltinCall& node, const Expr& item) {
  if (node.fn == Builtin::Barrier) {
    result_.log.emplace_back("barrier");
    return {};
  }
  const std::vector<value> arguments = evaluate_all(node.args);
  const auto less = [&](const scalar& left, const scalar& right) {
    return v2::get<bool>(compute(BinOp::Lt, left, right, item.loc));
  };
  value result = zero_of(item.type);
  for (std::size_t lane = 0; lane < result.size(); ++lane) {
    const scalar& first = lane_of(arguments.at(0), lane);
    const scalar& second = lane_of(arguments.at(1), lane);
    scalar& chosen = result[lane].number;
    chosen =
        node.fn == Builtin::Min ? std::min(first, second, less) : std::max(first, second, less);
    if (node.fn == Builtin::Clamp) {
      chosen = std::min(chosen, lane_of(arguments.at(2), lane), less);
    }
  }
  return result;
}

machine::value machine::evaluate(const Construct& node, const Expr& item) {
  value result = zero_of(item.type);
  if (node.args.empty()) {
    return result;
  }
  value parts;
  for (const value& argument : evaluate_all(node.args)) {
    parts.insert(parts.end(), argument.begin(), argument.end());
  }
  if (parts.size() != result.size() && (parts.size() != 1 || !is_numeric(item.type))) {
    throw error(item.loc, "the arguments do not fill the type");
  }
  if (!is_numeric(item.type)) {
    return parts;
  }
  for (std::size_t lane = 0; lane < result.size(); ++lane) {
    result[lane].number = convert(lane_of(parts, lane), item.type.base);
  }
  return result;
}

}  // namespace sl
