// Copies a host's types into a source program, each one once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <heddle/ast/import/program.hpp>
#include <heddle/core/config.hpp>

namespace heddle::ast::detail::importing {

template <class Host>
class type_capture {
 public:
  type_capture(Host& host, source_program& program) : host_(host), program_(program) {}

  source_type_id operator()(const type_of<Host>& type, std::uint32_t depth = 0) {
    type_facts facts = host_.describe_type(type);
    const source_type_id known = is_small(facts) ? numeric(facts) : source_type_id{};
    return known && depth <= max_type_depth ? known : add(type, {std::move(facts)}, depth);
  }

 private:
  HEDDLE_NOINLINE source_type_id add(const type_of<Host>& type, source_type described,
                                     std::uint32_t depth) {
    if (depth > max_type_depth) {
      return intern(too_deep());
    }
    // What atomic functions touch becomes atomic again.
    if (described.family == type_family::atomic) {
      described.family = type_family::numeric;
    }
    if (described.family == type_family::structure) {
      return structure(type, std::move(described), depth);
    }
    if (described.family == type_family::array || described.family == type_family::pointer) {
      described.element = (*this)(host_.part_type(type, 0), depth + 1);
      inherit(described, described.element);
    }
    return intern(std::move(described));
  }

  static source_type refused(std::string what) {
    return {{.family = type_family::unsupported, .name = std::move(what)}};
  }

  static source_type too_deep() {
    return refused(concat("a type nested more than ", max_type_depth, " deep"));
  }

  static auto key_of(const source_type& type) {
    return std::tuple(type.family, type.scalar, type.rows, type.columns, type.count, type.space,
                      type.access, type.texture, type.dimension, type.format, type.element,
                      type.name);
  }

  static bool is_small(const type_facts& type) {
    return type.family == type_family::numeric && type.rows <= 4 && type.columns <= 4;
  }

  // Nearly every node has such a type, so these need no search.
  source_type_id& numeric(const type_facts& type) {
    return numeric_[static_cast<std::size_t>(type.scalar)][type.rows][type.columns];
  }

  source_type_id intern(source_type type) {
    source_type_id& id = is_small(type) ? numeric(type) : interned_[key_of(type)];
    if (!id) {
      id = program_.types.add(std::move(type));
    }
    return id;
  }

  void inherit(source_type& whole, source_type_id part) const {
    whole.depth = std::max(whole.depth, program_[part].depth + 1);
    if (program_[part].family == type_family::unsupported) {
      whole = program_[part];
    } else if (whole.depth > max_type_depth) {
      whole = too_deep();
    }
  }

  source_type_id structure(const type_of<Host>& type, source_type described, std::uint32_t depth) {
    auto& namesakes = structures_[described.name];
    for (const auto& [known, id] : namesakes) {
      if (host_.same_type(known, type)) {
        return id;
      }
    }
    // This is what a member that leads back here finds.
    const source_type_id id = program_.types.add(refused("a struct that refers to itself"));
    namesakes.emplace_back(type, id);
    described.members.reserve(described.count);
    for (std::uint32_t index = 0; index < described.count; ++index) {
      const source_type_id part = (*this)(host_.part_type(type, index), depth + 1);
      described.members.push_back({host_.describe_member(type, index), part});
      inherit(described, part);
      if (described.family == type_family::unsupported) {
        break;
      }
    }
    const bool is_empty = described.family == type_family::structure && described.count == 0;
    program_.types[id] = is_empty ? refused("an empty struct") : std::move(described);
    return id;
  }

  Host& host_;
  source_program& program_;
  std::array<std::array<std::array<source_type_id, 5>, 5>, enum_names<scalar_kind>.size()>
      numeric_{};
  std::map<decltype(key_of(std::declval<source_type>())), source_type_id> interned_;
  std::map<std::string, std::vector<std::pair<type_of<Host>, source_type_id>>> structures_;
};

}  // namespace heddle::ast::detail::importing
