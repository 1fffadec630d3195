// Splits an array of resources into one resource for each element.
//
//   uniform sampler2D layers[2];        uniform sampler2D layers_0, layers_1;
//   c = texture(layers[i], uv);    =>   c = i == 0 ? texture(layers_0, uv) : texture(layers_1, uv);
//
// Needs ordered_effects, since a subscript is then evaluated ahead of the other operands.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <heddle/adapters/glslang/import/editor.hpp>
#include <heddle/adapters/glslang/import/large_arrays.hpp>
#include <heddle/transform/clone.hpp>

namespace heddle::glsl::detail {

class resource_splitter {
 public:
  explicit resource_splitter(const editor& edit) : edit_(edit), host_(edit.host) {}

  bool is_needed() const { return edit_.has_global(is_split); }

  void run() {
    for (const glslang::TIntermSymbol* const global : globals_of(edit_.unit())) {
      if (global->getQualifier().isUniformOrBuffer()) {
        const attributes given = attributes_of(global->getQualifier());
        taken_.emplace(given.group.value_or(0), given.binding.value_or(0));
      }
    }
    edit_.replace_nodes(
        host_.root(), [&](TIntermNode* item, TIntermNode* parent, std::size_t slot) {
          const bool is_whole = host_.has_value(item) || host_.category(item) == category::call ||
                                host_.category(item) == category::intrinsic;
          return is_whole && !is_used_in_place(parent, slot) ? expand(item, 0) : nullptr;
        });
  }

 private:
  // Each bounds how much the choices can add to a shader.
  static constexpr int max_choices = 128;
  static constexpr int max_nesting = 4;
  static constexpr std::size_t max_copied_nodes = std::size_t{1} << 18U;

  struct position {
    TIntermNode* parent = nullptr;
    std::size_t slot = 0;
  };

  static bool is_split(const glslang::TIntermSymbol& variable) {
    return is_sized_resource_array(variable.getType());
  }

  // Whether an operand is a place or a handle, for which no choice can stand.
  bool is_used_in_place(TIntermNode* parent, std::size_t slot) const {
    const category kind = host_.category(parent);
    if (is_access(kind) || is_update(kind)) {
      return slot == 0;
    }
    if (kind != category::call && kind != category::intrinsic && kind != category::construct) {
      return false;
    }
    return !host_.is_copyable(host_.child(parent, slot)) || operator_of(parent) == EOpArrayLength ||
           (kind != category::construct && host_.passing(parent, slot) != passing::value);
  }

  // A subscript of such an array, among what an expression uses in place.
  std::optional<position> find_subscript(TIntermNode* whole) const {
    std::vector<TIntermNode*> open{whole};
    while (!open.empty()) {
      TIntermNode* const parent = open.back();
      open.pop_back();
      for (std::size_t slot = 0; slot < host_.child_count(parent); ++slot) {
        TIntermNode* const child = host_.child(parent, slot);
        if (child == nullptr || !is_used_in_place(parent, slot)) {
          continue;
        }
        const glslang::TIntermSymbol* const array = is_a(host_, child, category::index)
                                                        ? host_.child(child, 0)->getAsSymbolNode()
                                                        : nullptr;
        if (array != nullptr && is_split(*array)) {
          return position{parent, slot};
        }
        open.push_back(child);
      }
    }
    return std::nullopt;
  }

  TIntermNode* expand(TIntermNode* whole, int nesting) {
    while (const std::optional<position> found = find_subscript(whole)) {
      TIntermNode* const access = host_.child(found->parent, found->slot);
      const std::optional<std::int64_t> known = adapter::integer_value(host_.child(access, 1));
      if (!known) {
        return choose(whole, *found, nesting);
      }
      host_.put(found->parent, found->slot, element(access, static_cast<int>(*known)));
    }
    return whole;
  }

  // A subscript that is out of range chooses the last element.
  TIntermNode* choose(TIntermNode* whole, position found, int nesting) {
    TIntermNode* const access = host_.child(found.parent, found.slot);
    const int count = host_.type_of(host_.child(access, 0))->getOuterArraySize();
    if (count > max_choices || nesting == max_nesting || copied_ > max_copied_nodes) {
      if (!edit_.messages.has_errors()) {
        edit_.refuse(host_.location(access), "choosing at run time among so many resources");
      }
      return whole;
    }
    TIntermNode* const subscript = host_.child(access, 1);
    const adapter::symbol chosen = host_.make_temporary(subscript, mutability{});
    std::vector<TIntermNode*> arms;
    for (int index = 0; index < count && !edit_.messages.has_errors(); ++index) {
      host_.put(found.parent, found.slot, element(access, index));
      for_each_node(host_, whole, [&](TIntermNode* /*item*/) { ++copied_; });
      arms.push_back(expand(clone(host_, whole), nesting + 1));
    }
    if (edit_.messages.has_errors()) {
      return whole;
    }
    TIntermNode* const choice = search(chosen, arms, 0, access);
    return edit_.call(EOpComma, *host_.type_of(choice),
                      {host_.make_assignment(edit_.reference(chosen, access), subscript), choice},
                      access);
  }

  // Halves the range with each test, which keeps both the nesting and the time small.
  TIntermNode* search(adapter::symbol chosen, std::span<TIntermNode* const> arms, std::size_t first,
                      const TIntermNode* near) const {
    if (arms.size() == 1) {
      return arms[0];
    }
    const std::size_t half = arms.size() / 2;
    const std::array limit{static_cast<double>(first + half)};
    const std::array<TIntermNode*, 2> sides{
        edit_.reference(chosen, near),
        new_constant(edit_.unit(), *host_.symbol_type(chosen), limit)};
    const std::array<TIntermNode*, 3> slots{
        new_binary(edit_.unit(), binary_operator::less, glslang::TType(glslang::EbtBool), sides),
        search(chosen, arms.first(half), first, near),
        search(chosen, arms.subspan(half), first + half, near)};
    return host_.make_node(category::conditional, {.type = host_.type_of(arms[0])}, slots);
  }

  TIntermNode* element(TIntermNode* access, int index) {
    const glslang::TIntermSymbol& array = *host_.child(access, 0)->getAsSymbolNode();
    adapter::symbol& known = elements_[{array.getId(), index}];
    if (!known) {
      glslang::TType own(array.getType(), 0);
      if (index != 0) {
        own.getQualifier().layoutBinding = binding_for(attributes_of(own.getQualifier()), index);
      }
      known = host_.add_variable(concat(array.getName(), '_', index), own);
    }
    return edit_.reference(known, access);
  }

  // It follows from the array's own binding wherever it can, so that two stages agree.
  std::uint16_t binding_for(const attributes& array, int index) {
    constexpr std::uint32_t first = 200;
    constexpr std::uint32_t spacing = 16;
    const std::uint32_t usual =
        first + spacing * array.binding.value_or(0) + static_cast<std::uint32_t>(index);
    std::uint32_t binding = usual < sampler_binding_offset ? usual : first;
    while (!taken_.emplace(array.group.value_or(0), binding).second) {
      ++binding;
    }
    return static_cast<std::uint16_t>(binding);
  }

  const editor& edit_;
  adapter& host_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> taken_;
  std::map<std::pair<long long, int>, adapter::symbol> elements_;
  std::size_t copied_ = 0;
};

}  // namespace heddle::glsl::detail
