#include <algorithm>
#include <numeric>
#include <utility>

#include "variant_tree/compiler/machine.hpp"
#include "variant_tree/compiler/types.hpp"

namespace sl {

namespace {

// What a swizzle, a subscript or a member selects from. Null for any other expression.
const Expr* whole_of(const Expr& part) {
  const auto base = [](const auto& node) -> const Expr* {
    if constexpr (requires { node.base; }) {
      return node.base.get();
    } else {
      return nullptr;
    }
  };
  return v2::visit(base, part.node);
}

// The operand of a dereference. Null for any other expression.
const Expr* pointer_of(const Expr& item) {
  const Unary* const node = v2::get_if<Unary>(&item.node);
  return node != nullptr && node->op == UnOp::Deref ? node->operand.get() : nullptr;
}

bool is_place(const Expr& item) {
  const Expr* base = &item;
  while (const Expr* const whole = whole_of(*base)) {
    base = whole;
  }
  return v2::holds_alternative<VarRef>(base->node) || pointer_of(*base) != nullptr;
}

std::vector<std::size_t> run_of(std::size_t first, std::size_t count) {
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), first);
  return all;
}

template <class Element>
std::vector<Element> pick(const std::vector<Element>& whole,
                          const std::vector<std::size_t>& parts) {
  std::vector<Element> picked;
  picked.reserve(parts.size());
  for (const std::size_t part : parts) {
    picked.push_back(whole.at(part));
  }
  return picked;
}

}  // namespace

machine::value machine::zero_of(const Type& type) {
  if (type.ptr) {
    return {cell{}};
  }
  value cells;
  const auto append = [&](const value& part) {
    cells.insert(cells.end(), part.begin(), part.end());
  };
  if (type.array != 0) {
    const value element = zero_of(element_of(type));
    for (int index = 0; index < type.array; ++index) {
      append(element);
    }
  } else if (type.base == Base::Struct) {
    for (const auto& field : type.def->fields) {
      append(zero_of(field.second));
    }
  } else if (type.base != Base::Void) {
    cells.assign(static_cast<std::size_t>(type.width), {convert(0, type.base)});
  }
  return cells;
}

void machine::define(const Symbol& variable, value initial) {
  object& made = objects_[&variable];
  made = {&variable, std::move(initial), made.life, true};
  in_scope_.push_back(&made);
}

void machine::declare(const Declarator& variable) {
  const Symbol& symbol = *variable.sym;
  if (variable.init) {
    return define(symbol, evaluate(*variable.init));
  }
  value cells = zero_of(symbol.type);
  int index = 0;
  for (cell& part : cells) {
    part.is_set = symbol.storage == Storage::Buffer || symbol.storage == Storage::Uniform;
    v2::visit([&]<class Number>(Number& held) { held = static_cast<Number>(index++); },
              part.number);
  }
  define(symbol, std::move(cells));
}

void machine::leave_scope(std::size_t mark) {
  for (; in_scope_.size() > mark; in_scope_.pop_back()) {
    in_scope_.back()->in_scope = false;
    ++in_scope_.back()->life;
  }
}

machine::place machine::locate(const Expr& item) {
  if (const VarRef* const named = v2::get_if<VarRef>(&item.node)) {
    return locate_variable(*named->sym, item.loc);
  }
  if (const Expr* const pointer = pointer_of(item)) {
    return follow(*pointer, item.loc);
  }
  if (whole_of(item) == nullptr) {
    throw error(item.loc, "this is not a variable or a part of one");
  }
  descend(item.loc);
  const offsets early = options_.reverse_operands ? select(item) : offsets{};
  place found = locate(*whole_of(item));
  found.cells = pick(found.cells, options_.reverse_operands ? early : select(item));
  --depth_;
  return found;
}

machine::place machine::locate_variable(const Symbol& variable, Loc where) {
  object& found = objects_[&variable];
  if (variable.storage == Storage::ThreadId) {
    found = {&variable, zero_of(variable.type)};
    found.cells[0].number = convert(options_.thread_id, variable.type.base);
  } else if (!found.in_scope) {
    throw error(where, "'" + variable.name + "' is used outside its scope");
  }
  return {&found, run_of(0, found.cells.size())};
}

machine::place machine::follow(const Expr& pointer, Loc where) {
  const cell address = evaluate(pointer)[0];
  if (address.target == nullptr) {
    throw error(where, "this pointer is null");
  }
  if (address.life != address.target->life) {
    throw error(where, "this points to the dead local '" + address.target->variable->name + "'");
  }
  const std::size_t size = zero_of(element_of(pointer.type)).size();
  return {address.target, run_of(v2::get<std::uint32_t>(address.number), size)};
}

// Which cells of its base a swizzle, a subscript or a member takes.
machine::offsets machine::select(const Expr& access) {
  if (const Swizzle* const node = v2::get_if<Swizzle>(&access.node)) {
    return {node->lanes.begin(), node->lanes.end()};
  }
  const Type& whole = whole_of(access)->type;
  if (const Member* const node = v2::get_if<Member>(&access.node)) {
    std::size_t first = 0;
    for (int field = 0; field < node->field; ++field) {
      first += zero_of(field_type(whole, field)).size();
    }
    return run_of(first, zero_of(field_type(whole, node->field)).size());
  }
  const std::int32_t index = bits_of(evaluate(*v2::get<Index>(access.node).index)[0].number);
  if (index < 0 || index >= (whole.array != 0 ? whole.array : whole.width)) {
    throw error(access.loc, "this subscript is out of range");
  }
  const std::size_t size = zero_of(element_of(whole)).size();
  return run_of(static_cast<std::size_t>(index) * size, size);
}

machine::value machine::copy_of(const place& from) {
  return pick(from.target->cells, from.cells);
}

machine::value machine::load(const place& from, Loc where) {
  value cells = copy_of(from);
  if (!std::ranges::all_of(cells, &cell::is_set)) {
    throw error(where, "'" + from.target->variable->name + "' is read before it is set");
  }
  return cells;
}

void machine::store(const place& to, const value& stored, Loc where) {
  if (stored.size() != to.cells.size()) {
    throw error(where, "this value does not fit its target");
  }
  for (std::size_t index = 0; index < stored.size(); ++index) {
    to.target->cells[to.cells[index]] = stored[index];
    if (to.target->variable->storage == Storage::Buffer) {
      result_.log.push_back("word " + std::to_string(to.cells[index]) + " = " +
                            text_of(stored[index].number));
    }
  }
}

// The value of a place, or a part of a value that is not in memory.
machine::value machine::read(const Expr& item) {
  if (is_place(item)) {
    return load(locate(item), item.loc);
  }
  const offsets early = options_.reverse_operands ? select(item) : offsets{};
  const value whole = evaluate(*whole_of(item));
  return pick(whole, options_.reverse_operands ? early : select(item));
}

}  // namespace sl
