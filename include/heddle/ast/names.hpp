// Interned identifiers: equal text has equal handles.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <heddle/ast/handles.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::ast {

// Keeps its own copy of each name. A view of one lasts until `clear`.
class name_table {
 public:
  name_id intern(std::string_view text) {
    if (const name_id known = find(text)) {
      return known;
    }
    const std::string_view kept = keep(text);
    const name_id name = texts_.add(kept);
    ids_.emplace(kept, name);
    return name;
  }

  // Null if the text was never interned.
  name_id find(std::string_view text) const {
    const auto found = ids_.find(text);
    return found == ids_.end() ? name_id{} : found->second;
  }

  // A name that nothing has yet: `stem`, or else `stem_1`, `stem_2` and so on.
  name_id fresh(std::string_view stem) {
    const name_id taken = find(stem);
    if (!taken) {
      return intern(stem);
    }
    while (true) {
      const std::string text = concat(stem, stem.ends_with('_') ? "" : "_", ++last_suffix_[taken]);
      if (!find(text)) {
        return intern(text);
      }
    }
  }

  std::string_view operator[](name_id name) const { return texts_[name]; }
  std::size_t size() const { return texts_.size(); }

  void clear() {
    ids_.clear();
    texts_.clear();
    last_suffix_.clear();
    chunks_.clear();
    room_ = 0;
  }

 private:
  static constexpr std::size_t chunk_size = 4096;

  std::string_view keep(std::string_view text) {
    if (text.size() > room_) {
      room_ = std::max(text.size(), chunk_size);
      next_ = chunks_.emplace_back(std::make_unique_for_overwrite<char[]>(room_)).get();
    }
    const std::string_view kept(next_, text.size());
    next_ = std::copy(text.begin(), text.end(), next_);
    room_ -= text.size();
    return kept;
  }

  boost::unordered_flat_map<std::string_view, name_id> ids_;
  arena<name_id, std::string_view> texts_;
  side_table<name_id, std::uint32_t> last_suffix_;
  std::vector<std::unique_ptr<char[]>> chunks_;
  char* next_ = nullptr;
  std::size_t room_ = 0;
};

}  // namespace heddle::ast
