// Renaming on glslang's tree, in which every reference and call holds its own copy of the name.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/adapters/glslang/collectives.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::glsl {

class naming_adapter : public collective_adapter {
 public:
  using collective_adapter::collective_adapter;

  void set_name(symbol id, std::string_view text) {
    find_mentions();
    if (storage(id) == storage::function) {
      rename_function(id, std::string(text));
      return;
    }
    const std::string own(text);
    detail::field(&model(id), &detail::symbol_fields::name) = own.c_str();
    for (const node mention : mentions_.get(id)) {
      detail::field(mention, &detail::symbol_fields::name) = own.c_str();
    }
  }

 private:
  // One walk serves a whole run of `rename`. It is repeated once a factory has made a mention.
  void find_mentions() {
    if (found_at_ == mentions_made()) {
      return;
    }
    found_at_ = mentions_made();
    mentions_.clear();
    const auto note = [&](node item) {
      if (const symbol named = symbol_of(item)) {
        mentions_[named].push_back(item);
      }
    };
    for_each_node(*this, root(), note);
    for (const node object : linker_objects()) {
      note(object);
    }
  }

  void rename_function(symbol id, const std::string& text) {
    const std::string_view old = model(id).getAsAggregate()->getName();
    const std::string mangled = concat(text, old.substr(old.find('(')));
    if (is_entry_point(&model(id))) {
      unit().setEntryPointName(text.c_str());
      unit().setEntryPointMangledName(mangled.c_str());
    }
    remangle(id, mangled);
    const pool_scope scope(unit());
    for (const node mention : mentions_.get(id)) {
      mention->getAsAggregate()->setName(mangled.c_str());
    }
  }

  side_table<symbol, std::vector<node>> mentions_;
  std::optional<std::size_t> found_at_;
};

}  // namespace heddle::glsl
