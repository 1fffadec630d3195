// Renaming on glslang's tree, in which every reference and call holds its own copy of the name.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/adapters/glslang/factories.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::glsl {

template <class Adapter>
class naming_members {
  using node = factory_adapter::node;
  using symbol = factory_adapter::symbol;

 public:
  void set_name(symbol id, std::string_view text) {
    find_uses();
    if (host().storage(id) == storage::function) {
      rename_function(id, std::string(text));
      return;
    }
    const std::string own(text);
    detail::field(&host().model(id), &detail::symbol_fields::name) = own.c_str();
    for (const node use : uses_.get(id)) {
      detail::field(use, &detail::symbol_fields::name) = own.c_str();
    }
  }

 private:
  friend Adapter;
  naming_members() = default;

  factory_adapter& host() { return static_cast<Adapter&>(*this); }
  const factory_adapter& host() const { return static_cast<const Adapter&>(*this); }

  // One walk serves a whole run of `rename`. It is repeated once a factory has made a use.
  void find_uses() {
    if (found_at_ == host().uses_made()) {
      return;
    }
    found_at_ = host().uses_made();
    uses_.clear();
    const auto note = [&](node item) {
      if (const symbol named = host().symbol_of(item)) {
        uses_[named].push_back(item);
      }
    };
    for_each_node(host(), host().root(), note);
    for (const node object : host().linker_objects()) {
      note(object);
    }
  }

  void rename_function(symbol id, const std::string& text) {
    const std::string_view old = host().model(id).getAsAggregate()->getName();
    const std::string mangled = concat(text, old.substr(old.find('(')));
    if (host().is_entry_point(&host().model(id))) {
      host().unit().setEntryPointName(text.c_str());
      host().unit().setEntryPointMangledName(mangled.c_str());
    }
    host().remangle(id, mangled);
    const pool_scope scope(host().unit());
    for (const node use : uses_.get(id)) {
      use->getAsAggregate()->setName(mangled.c_str());
    }
  }

  side_table<symbol, std::vector<node>> uses_;
  std::optional<std::size_t> found_at_;
};

}  // namespace heddle::glsl
