// Removes statements that never run, and those whose results nothing uses.
//
//   var unused = a * b;
//   var x = f();                       var x = f();
//   x = 1;                        =>   x = 2;
//   x = 2;                             return x;
//   if false { x = buffer[0]; }
//   return x;
//
// What writes memory that others can see, works with other invocations or may never end stays.
// An entry point that loses its only use of a resource gets `_ = &buffer;` in its place.
//
// Needs: the Building tier. Guarantees: the same effects in the same order, and the same resources
// for each entry point. Costs: a fixed number of walks.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/transform/detail/branch_pruner.hpp>
#include <heddle/transform/detail/liveness.hpp>
#include <heddle/transform/detail/static_uses.hpp>
#include <heddle/transform/normal_forms.hpp>
#include <heddle/transform/separate_expressions.hpp>

namespace heddle {

namespace detail {

template <class Host>
class dead_code_sweeper {
 public:
  using node = node_of<Host>;

  explicit dead_code_sweeper(Host& host) : host_(host), live_(host) {}

  step enter(any_node /*node*/, const cursor<Host>& at) const {
    return at.parent() && is_expression(host_.category(at.parent())) ? step::skip : step::descend;
  }

  edit<Host> rewrite(any_node /*node*/, const edit_cursor<Host>& at) const {
    switch (live_.of(at.node())) {
      case necessity::dead:
        return remove(at);
      case necessity::value_only: {
        const node store = core_of(host_, at.node());
        const node value = host_.take(store, host_.child_count(store) - 1);
        return at.replace(builder(host_).statement(value));
      }
      default:
        return at.keep();
    }
  }

 private:
  // A dead body has been emptied by now, and its slot still needs it.
  edit<Host> remove(const edit_cursor<Host>& at) const {
    const category above = host_.category(at.parent());
    if (above == category::branch && at.slot() == branch_slot::otherwise) {
      return at.replace({});
    }
    const bool is_body = above == category::branch || is_loop(above);
    return is_body && host_.category(at.node()) == category::block ? at.keep() : at.drop();
  }

  Host& host_;
  liveness<Host> live_;
};

// Whether a statement is a block whose braces mean nothing.
template <class Host>
bool is_plain_block(Host& host, node_of<Host> item) {
  if (host.category(item) != category::block || has_annotations(host, item)) {
    return false;
  }
  for (std::size_t slot = 0; slot < host.child_count(item); ++slot) {
    if (is_declaring(host.category(host.child(item, slot)))) {
      return false;
    }
  }
  return true;
}

// Without declarations, blocks are all that shows where a local starts, so they stay.
template <class Host>
void flatten_blocks(Host& host) {
  using node = node_of<Host>;
  for_each_node(host, host.root(), [&](node item) {
    if (host.category(item) == category::block && host.language().declares_variables) {
      expand_statements(
          host, item, [&](node inner) { return is_plain_block(host, inner); },
          [&](node inner) { return take_children(host, inner); });
    }
    return is_expression(host.category(item)) ? step::skip : step::descend;
  });
}

}  // namespace detail

struct remove_dead_code {
  static constexpr std::string_view name = "remove-dead-code";
  static constexpr auto preserves = properties<simple_loops, ordered_effects, single_declarators>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  // Without this, a resource whose uses were all dead drops out of a derived pipeline layout.
  bool keeps_resources = true;

  template <optimising_host Host>
  void run(Host& host, diagnostics& messages) const {
    std::optional<detail::static_uses<Host>> resources;
    if (keeps_resources) {
      resources.emplace(host);
    }
    rebuild(host, host.root(), detail::branch_pruner<Host>(host), messages);
    rebuild(host, host.root(), detail::dead_code_sweeper<Host>(host), messages);
    detail::flatten_blocks(host);
    if (resources) {
      resources->restore(messages);
    }
  }
};

}  // namespace heddle
