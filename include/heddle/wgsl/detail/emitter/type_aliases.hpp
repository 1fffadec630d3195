// The aliases that stand for types whose spelling is long. Spelling such a type out at each use
// could nest brackets too deeply, or make the text far larger than the module.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <heddle/ast/module.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/wgsl/detail/emitter/printed_names.hpp>
#include <heddle/wgsl/detail/emitter/type_spellings.hpp>

namespace heddle::wgsl::detail::printing {

class type_aliases {
 public:
  explicit type_aliases(const printed_names& names) : names_(names) {}

  bool is_long(const type_spelling& spelling) const {
    constexpr std::size_t longest = 200;
    const auto& [text, symbols, is_wgsl] = spelling;
    return text[0].size() + text[1].size() + text[2].size() + names_.name(symbols[0]).size() +
               names_.name(symbols[1]).size() >
           longest;
  }

  std::string name(ast::type_id id) {
    if (numbers_.get(id) == 0) {
      numbers_[id] = free_number();
      in_use_.push_back(id);
    }
    return spell(numbers_.get(id));
  }

  // The next type that has been named and not yet defined, or null.
  ast::type_id next_to_define() {
    return defined_ == in_use_.size() ? ast::type_id{} : in_use_[defined_++];
  }

 private:
  static std::string spell(std::size_t number) { return concat("Type_", number); }

  std::size_t free_number() {
    if (in_use_.empty()) {
      taken_.insert(names_.all().begin(), names_.all().end());
    }
    do {
      ++last_number_;
    } while (taken_.contains(spell(last_number_)));
    return last_number_;
  }

  const printed_names& names_;
  side_table<ast::type_id, std::size_t> numbers_;
  std::vector<ast::type_id> in_use_;
  boost::unordered_flat_set<std::string_view> taken_;
  std::size_t last_number_ = 0;
  std::size_t defined_ = 0;
};

}  // namespace heddle::wgsl::detail::printing
