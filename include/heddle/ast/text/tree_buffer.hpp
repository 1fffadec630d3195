// Lets a printer be written as plain recursion, and still take a tree of any depth. Past a fixed
// depth a subtree is left as a hole in the text. `finish` prints each hole from the top of the
// stack, and then joins the parts.
//
//   void print(node_id id, std::uint32_t context) {
//     if (const auto level = out.descend(id, context)) {
//       ... write, and call print on the children ...
//     }
//   }
//   print(root, 0);
//   std::string text = out.finish([&](node_id id, std::uint32_t context) { print(id, context); });
//
// A hole gets its indentation back. Any other state that it needs must be in `context`.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <heddle/ast/handles.hpp>
#include <heddle/ast/text/buffer.hpp>
#include <heddle/core/config.hpp>

namespace heddle::ast::text {

class tree_buffer : public buffer {
 public:
  // One level of recursion, for as long as it lives. False if the node was left for later.
  class [[nodiscard]] level {
   public:
    explicit level(tree_buffer& owner) : owner_(owner), entered_(owner.levels_left_-- > 0) {}
    level(const level&) = delete;
    level& operator=(const level&) = delete;
    ~level() { ++owner_.levels_left_; }

    explicit operator bool() const { return entered_; }

   private:
    tree_buffer& owner_;
    bool entered_;
  };

  level descend(node_id node, std::uint32_t context = 0) {
    if (levels_left_ <= 0) [[unlikely]] {
      leave_hole(node, context);
    }
    return level(*this);
  }

  // Fills the holes, and gives the text away.
  template <std::invocable<node_id, std::uint32_t> Print>
  std::string finish(Print print) {
    if (holes_.empty()) {
      return take();
    }
    const part whole{0, size(), 0, holes_.size()};
    // Printing one hole may leave others.
    for (std::size_t index = 0; index != holes_.size();) {
      const hole current = holes_[index];
      const std::size_t begin = size();
      const std::size_t first_hole = holes_.size();
      set_indentation(current.indentation);
      print(current.node, current.context);
      holes_[index++].filling = {begin, size(), first_hole, holes_.size()};
    }
    std::string text = join(whole);
    holes_.clear();
    truncate(0);
    set_indentation(0);
    return text;
  }

 private:
  // A run of the buffer, and the holes in it.
  struct part {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t first_hole = 0;
    std::size_t end_hole = 0;
  };

  struct hole {
    node_id node{};
    std::uint32_t context = 0;
    std::size_t indentation = 0;
    std::size_t offset = 0;
    part filling{};
  };

  HEDDLE_NOINLINE void leave_hole(node_id node, std::uint32_t context) {
    holes_.push_back({node, context, indentation(), size(), {}});
  }

  std::string join(part whole) const {
    std::string text;
    text.reserve(size());
    std::vector<part> open{whole};
    while (!open.empty()) {
      part& rest = open.back();
      const bool has_hole = rest.first_hole != rest.end_hole;
      const std::size_t stop = has_hole ? holes_[rest.first_hole].offset : rest.end;
      text += view().substr(rest.begin, stop - rest.begin);
      rest.begin = stop;
      if (has_hole) {
        open.push_back(holes_[rest.first_hole++].filling);
      } else {
        open.pop_back();
      }
    }
    return text;
  }

  int levels_left_ = 40;
  std::vector<hole> holes_;
};

}  // namespace heddle::ast::text
