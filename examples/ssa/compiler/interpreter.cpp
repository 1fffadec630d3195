// Runs a program. A value is its scalars in order, and a pointer or a reference is the index of a
// word of memory. There is no recursion in the IR, so each value and variable needs one slot.
#include <algorithm>
#include <numeric>
#include <span>
#include <unordered_map>

#include "ssa/compiler/arithmetic.hpp"
#include "ssa/compiler/ir.hpp"

namespace ssa {

namespace {

class machine {
 public:
  run_result run(const module& program) {
    const instruction* entry_point = nullptr;
    for (const instruction* const item : program.root()->nested) {
      if (item->code == opcode::var) {
        execute(*item);
      } else if (item->is_entry_point && entry_point == nullptr) {
        entry_point = item;
      }
    }
    if (entry_point == nullptr) {
      throw error({}, "there is no entry point");
    }
    enter(*entry_point, entry_point->nested[0]);
    for (std::size_t steps = 0; !frames_.empty(); ++steps) {
      if (steps == max_steps) {
        throw error(frames_.back().owner->where, "the program runs for too long");
      }
      step();
    }
    const auto buffer = std::span(memory_).subspan(buffer_start_, buffer_size_);
    return {{buffer.begin(), buffer.end()}, std::move(writes_)};
  }

 private:
  using words = std::vector<std::uint32_t>;

  static constexpr std::size_t max_steps = 10'000'000;

  // A block that is running, and the `if`, `loop`, `switch` or `call` that entered it.
  struct frame {
    const instruction* owner = nullptr;
    const instruction* block = nullptr;
    std::size_t next = 0;
  };

  words given(const instruction& item, std::size_t index) const {
    const operand& use = *item.operands[index];
    if (use.used->bits) {
      return {*use.used->bits};
    }
    const auto found = values_.find(use.used);
    if (found == values_.end()) {
      throw error(use.where, "'%" + use.used->name + "' has no value here");
    }
    return found->second;
  }

  static const type& type_of(const instruction& item, std::size_t index) {
    return *item.operands[index]->used->type;
  }

  void enter(const instruction& owner, const instruction* block) {
    if (block != nullptr) {
      frames_.push_back({&owner, block});
    }
  }

  void step() {
    frame& top = frames_.back();
    if (top.next != top.block->nested.size()) {
      execute(*top.block->nested[top.next++]);
    } else if (top.owner->code == opcode::loop) {
      repeat();
    } else {
      frames_.pop_back();
    }
  }

  void repeat() {
    frame& top = frames_.back();
    const std::vector<instruction*>& blocks = top.owner->nested;
    top = {top.owner, top.block == blocks[0] && blocks[1] != nullptr ? blocks[1] : blocks[0]};
  }

  // Leaves blocks until the innermost belongs to one of the two kinds.
  void unwind_to(const instruction& jump, opcode first, opcode second) {
    while (frames_.back().owner->code != first && frames_.back().owner->code != second) {
      if (frames_.back().owner->code == opcode::call || frames_.size() == 1) {
        throw error(jump.where, "this jump has no target");
      }
      frames_.pop_back();
    }
  }

  void execute(const instruction& item) {
    switch (item.code) {
      case opcode::if_:
        return enter(item, item.nested[given(item, 0)[0] != 0 ? 0 : 1]);
      case opcode::loop:
        return enter(item, item.nested[0]);
      case opcode::switch_:
        return enter(item, chosen_block(item));
      case opcode::call:
        return call(item);
      case opcode::return_:
        return leave_function(item);
      case opcode::continue_:
        unwind_to(item, opcode::loop, opcode::loop);
        return repeat();
      case opcode::break_:
      case opcode::break_if:
        if (item.code == opcode::break_ || given(item, 0)[0] != 0) {
          unwind_to(item, opcode::loop, opcode::switch_);
          frames_.pop_back();
        }
        return;
      case opcode::store:
        return store(item, given(item, 0)[0], given(item, 1));
      case opcode::store_element:
        return store(item, part_address(item), given(item, 2));
      default:
        values_[item.result] = evaluate(item);
    }
  }

  const instruction* chosen_block(const instruction& item) const {
    const std::uint32_t selector = given(item, 0)[0];
    const auto matches = [&](const operand* label) { return label->used->bits == selector; };
    const instruction* fallback = nullptr;
    for (const instruction* const clause : item.nested) {
      if (std::ranges::any_of(clause->operands, matches)) {
        return clause->nested[0];
      }
      fallback = clause->is_default ? clause->nested[0] : fallback;
    }
    return fallback;
  }

  void call(const instruction& item) {
    const instruction& function = *item.callee->definition;
    for (std::size_t index = 0; index < item.operands.size(); ++index) {
      values_[function.parameters[index]] = given(item, index);
    }
    // A function that ends without a `return` gives zero.
    values_[item.result] = words(item.callee->type->words);
    enter(item, function.nested[0]);
  }

  void leave_function(const instruction& item) {
    unwind_to(item, opcode::call, opcode::function);
    if (!item.operands.empty()) {
      values_[frames_.back().owner->result] = given(item, 0);
    }
    frames_.pop_back();
  }

  void require_pointer(const instruction& item, std::uint32_t address) const {
    if (address == 0) {
      throw error(item.where, "this pointer is null");
    }
  }

  void store(const instruction& item, std::uint32_t address, const words& stored) {
    require_pointer(item, address);
    for (const std::uint32_t word : stored) {
      if (address - buffer_start_ < buffer_size_) {
        writes_.emplace_back(address - buffer_start_, word);
      }
      memory_[address++] = word;
    }
  }

  words load(const instruction& item, std::uint32_t address) const {
    require_pointer(item, address);
    const auto loaded = std::span(memory_).subspan(address, item.result->type->words);
    return {loaded.begin(), loaded.end()};
  }

  // An index that is out of range is clamped.
  std::uint32_t part_offset(const instruction& item, const type& whole) const {
    const std::uint32_t index = std::min(given(item, 1)[0], whole.count - 1);
    std::uint64_t offset = whole.fields.empty() ? index * whole.element->words : 0;
    for (std::uint32_t earlier = 0; !whole.fields.empty() && earlier < index; ++earlier) {
      offset += whole.part(earlier)->words;
    }
    return static_cast<std::uint32_t>(offset);
  }

  std::uint32_t part_address(const instruction& item) const {
    require_pointer(item, given(item, 0)[0]);
    return given(item, 0)[0] + part_offset(item, *type_of(item, 0).element);
  }

  words declare(const instruction& item) {
    const auto size = static_cast<std::uint32_t>(item.result->type->element->words);
    const auto known = values_.find(item.result);
    const auto address =
        known != values_.end() ? known->second[0] : static_cast<std::uint32_t>(memory_.size());
    memory_.resize(std::max<std::size_t>(memory_.size(), address + size));
    store(item, address, item.operands.empty() ? words(size) : given(item, 0));
    if (item.result->type->space == space::storage && item.binding == 0) {
      buffer_start_ = address;
      buffer_size_ = size;
      std::iota(memory_.begin() + address, memory_.end(), 0U);
    }
    return {address};
  }

  words evaluate(const instruction& item) {
    switch (item.code) {
      case opcode::var:
        return declare(item);
      case opcode::let:
      case opcode::address_of:
      case opcode::dereference:
        return given(item, 0);
      case opcode::access:
        return type_of(item, 0).is_address() ? words{part_address(item)} : extract(item);
      case opcode::load:
        return load(item, given(item, 0)[0]);
      case opcode::load_element:
        return load(item, part_address(item));
      case opcode::construct:
        return construct(item);
      case opcode::select:
        return given(item, given(item, 2)[0] != 0 ? 1 : 0);
      default:
        return for_each_component(item);
    }
  }

  words extract(const instruction& item) const {
    const words whole = given(item, 0);
    const auto part =
        std::span(whole).subspan(part_offset(item, type_of(item, 0)), item.result->type->words);
    return {part.begin(), part.end()};
  }

  words construct(const instruction& item) const {
    const type& made = *item.result->type;
    if (made.is_scalar() && !item.operands.empty()) {
      return {convert(type_of(item, 0).kind, made.kind, given(item, 0)[0])};
    }
    words all;
    for (std::size_t index = 0; index < item.operands.size(); ++index) {
      const words part = given(item, index);
      all.insert(all.end(), part.begin(), part.end());
    }
    all.resize(made.words);
    return all;
  }

  words for_each_component(const instruction& item) const {
    words results = given(item, 0);
    const words right = given(item, item.operands.size() - 1);
    for (std::size_t index = 0; index < results.size(); ++index) {
      results[index] = apply(item.code, type_of(item, 0).scalar(), results[index], right[index]);
    }
    return results;
  }

  std::unordered_map<const value*, words> values_;
  words memory_{0};  // Address 0 is null.
  std::vector<frame> frames_;
  std::uint32_t buffer_start_ = 0;
  std::uint32_t buffer_size_ = 0;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> writes_;
};

}  // namespace

run_result interpret(const module& program) {
  return machine().run(program);
}

}  // namespace ssa
