// What the steps that prepare glslang's tree for the import have in common. The tree's pool must be
// current.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/adapters/glslang.hpp>
#include <heddle/adapters/glslang/detail/find_word.hpp>
#include <heddle/adapters/glslang/detail/globals.hpp>
#include <heddle/ast/apply_overrides.hpp>
#include <heddle/core/walk.hpp>

namespace heddle::glsl {

// What will be printed from the module.
enum class target : std::uint8_t {
  portable,  // WGSL or MSL. What WGSL cannot say is refused.
  metal
};

struct import_options {
  // The text that the tree's locations refer to. It must outlive the module.
  std::string_view source{};
  glsl::target target{};
  // Specialisation constants to fix, by name or by id.
  std::vector<ast::override_value> overrides{};
};

namespace detail {

struct editor {
  adapter& host;
  const import_options& options;
  diagnostics& messages;
  std::set<ast::extension>& extensions;

  glslang::TIntermediate& unit() const { return host.unit(); }
  bool is_for_metal() const { return options.target == target::metal; }

  // glslang keeps no location for a declaration, so it is looked up in the text.
  source_location locate(std::string_view word, const TIntermNode* otherwise) const {
    const source_location found =
        source_map(options.source).locate(find_word(options.source, word));
    const auto line = static_cast<std::uint32_t>(otherwise->getLoc().line);
    return found.line != 0 ? found : source_location{line, line == 0 ? 0U : 1U};
  }

  void refuse(source_location where, std::string_view what) const {
    messages.error(where, concat(what, " is not supported"));
  }

  // Notes an extension that the module must enable, or refuses what needs it.
  void require(ast::extension needed, std::string_view word, const TIntermNode* near,
               std::string_view what) const {
    if (is_for_metal()) {
      extensions.insert(needed);
    } else if (!messages.has_errors()) {
      refuse(locate(word, near), what);
      messages[messages.size() - 1].add_note({}, "only MSL can express it");
    }
  }

  // Puts `replace(child, parent, slot)` in the place of each child, unless it is null. Children
  // come before their parents, and a replacement is not visited. Returns how deep the tree was.
  template <std::invocable<TIntermNode*, TIntermNode*, std::size_t> Replace>
  std::size_t replace_nodes(TIntermNode* root, Replace replace) const {
    struct replacer {
      adapter& host;
      Replace& replace;
      std::size_t& depth;

      void leave(any_node /*node*/, const cursor<adapter>& at) const {
        depth = std::max(depth, at.depth());
        const adapter::child_view children = host.children(at.node());
        for (std::size_t slot = 0; slot < children.size(); ++slot) {
          TIntermNode* const child = children[slot];
          if (TIntermNode* const other = child ? replace(child, at.node(), slot) : nullptr) {
            host.put(at.node(), slot, other);
          }
        }
      }
    };
    std::size_t depth = 0;
    walk(host, root, replacer{host, replace, depth});
    return depth;
  }

  TIntermNode* reference(adapter::symbol named, const TIntermNode* near) const {
    TIntermNode* const made = host.make_reference(named);
    made->setLoc(near->getLoc());
    return made;
  }

  TIntermNode* call(glslang::TOperator operation, const glslang::TType& result,
                    std::initializer_list<TIntermNode*> operands, const TIntermNode* near) const {
    TIntermNode* const made = new_aggregate(unit(), operation, result, operands);
    made->setLoc(near->getLoc());
    return made;
  }

  template <std::predicate<const glslang::TIntermSymbol&> Test>
  bool has_global(Test test) const {
    return std::ranges::any_of(linker_objects_of(unit()), [&](TIntermNode* object) {
      return test(*object->getAsSymbolNode());
    });
  }

  template <std::predicate<const glslang::TIntermSymbol&> Test>
  void erase_globals(Test test) const {
    std::erase_if(linker_objects_of(unit()),
                  [&](TIntermNode* object) { return test(*object->getAsSymbolNode()); });
  }

  // The variable at the start of a chain of subscripts, members and swizzles, or null.
  glslang::TIntermSymbol* root_of(TIntermNode* place) const {
    while (is_access(host.category(place))) {
      place = host.child(place, 0);
    }
    return place->getAsSymbolNode();
  }
};

}  // namespace detail

}  // namespace heddle::glsl
