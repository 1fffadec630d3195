// Finds the statements that a program needs, by marking from those that have effects.
//
// A live statement makes live the statement around it and the locals that it reads. A live local
// makes live its declaration and the stores to it. So a counter that only feeds itself is dead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/core/handle.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/names.hpp>
#include <heddle/transform/detail/observable_effects.hpp>
#include <heddle/transform/detail/statement_lists.hpp>

namespace heddle::detail {

enum class necessity : std::uint8_t {
  needed,
  dead,
  value_only  // Nothing reads what it stores, but computing the value has an effect.
};

template <class Host>
class liveness {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  explicit liveness(Host& host) : host_(host), exits_(host), effects_(host) {
    for_each_function(host, [&](node function) { add_function(function); });
    mark();
  }

  necessity of(node statement) const {
    const vertex_id id = statements_.get(statement);
    if (!id) {
      return necessity::needed;
    }
    const vertex& own = vertices_[id];
    if (!own.is_live) {
      return necessity::dead;
    }
    const bool is_read = !own.target || (vertices_[own.target].is_live && !own.is_overwritten);
    return is_read || !own.can_shed_store ? necessity::needed : necessity::value_only;
  }

  step enter(any_node /*node*/, const cursor<Host>& at) {
    const node item = at.node();
    frame own = frames_.empty() ? frame{} : frames_.top();
    own.reaches_next = true;
    own.opens_statement = is_statement(at);
    if (own.opens_statement && !open_statement(own, at)) {
      return step::skip;
    }
    if (host_.category(item) == category::case_clause) {
      frames_.top().reaches_next = has(exits_.of(item), behaviour::next);
    }
    own.is_in_loop = own.is_in_loop || is_loop(host_.category(item));
    frames_.push(own);
    if (own.statement) {
      add_node(own, item);
    }
    return step::descend;
  }

  void leave(any_node /*node*/, const cursor<Host>& at) {
    const frame own = frames_.pop();
    if (own.opens_statement && own.variable) {
      add_store(own, at);
    }
  }

 private:
  struct vertex;
  struct edge;
  using vertex_id = handle<vertex>;
  using edge_id = handle<edge>;

  // A statement or a local.
  struct vertex {
    edge_id needs{};
    vertex_id target{};  // The local that a statement stores to.
    bool is_live = false;
    bool is_overwritten = false;
    bool can_shed_store = false;
  };

  struct edge {
    vertex_id to{};
    edge_id next{};
  };

  struct local {
    vertex_id own{};
    // The last store, if nothing has read it yet, with its block and the number of jumps before it.
    vertex_id unread{};
    node block{};
    std::size_t jumps = 0;
    bool is_unread_in_loop = false;
    bool is_output = false;
  };

  struct frame {
    vertex_id statement{};
    node core{};
    symbol variable{};  // The local that the statement declares or stores to.
    node stored{};      // The reference to it in the target.
    bool opens_statement = false;
    bool reaches_next = true;  // Whether the next item of this list can be reached.
    bool is_in_loop = false;
    bool is_unreachable = false;
  };

  void add_function(node function) {
    for (std::size_t index = 0; index < host_.parameter_count(function); ++index) {
      locals_[host_.parameter(function, index)].is_output =
          passing_of(host_, function, index) != passing::value;
    }
    stored_.clear();
    has_opaque_ = false;
    walk(host_, host_.child(function, 0), *this);
    for (const auto& [variable, store] : stored_) {
      const local& known = locals_.get(variable);
      if (has_opaque_) {
        roots_.push_back(store);
        vertices_[store].can_shed_store = false;
      } else if (known.unread == store && !known.is_unread_in_loop) {
        vertices_[store].is_overwritten = true;
      }
    }
  }

  // Declarators are statements of their own only where some of them can go.
  bool is_statement(const cursor<Host>& at) const {
    if (!at.parent() || host_.category(at.node()) == category::case_clause) {
      return false;
    }
    const category above = host_.category(at.parent());
    if (above == category::group) {
      return frames_.top().opens_statement && frames_.top().core == at.parent();
    }
    return is_statement_slot(above, at.slot());
  }

  // Returns false if the statement cannot be reached. A declaration counts even then, since a later
  // clause or a continuing block may name it.
  bool open_statement(frame& own, const cursor<Host>& at) {
    const vertex_id around = std::exchange(own.statement, vertices_.add({}));
    statements_[at.node()] = own.statement;
    add_edge(own.statement, around);
    own.core = core_of(host_, at.node());
    find_target(own);
    own.is_unreachable = own.is_unreachable || !frames_.top().reaches_next;
    if (host_.category(at.parent()) != category::branch &&
        !has(exits_.of(at.node()), behaviour::next)) {
      frames_.top().reaches_next = false;
    }
    return !own.is_unreachable || is_declaring(host_.category(at.node()));
  }

  void find_target(frame& own) const {
    const category kind = host_.category(own.core);
    own.stored = is_update(kind) ? access_root(host_, host_.child(own.core, 0)) : node{};
    own.variable = {};
    if (kind == category::declaration) {
      own.variable = host_.symbol_of(own.core);
    } else if (is_a(host_, own.stored, category::reference)) {
      const symbol named = host_.symbol_of(own.stored);
      const bool is_own = is_function_scope(host_.storage(named)) && !locals_.get(named).is_output;
      own.variable = is_own ? named : symbol{};
    }
  }

  void add_node(const frame& own, node item) {
    const category kind = host_.category(item);
    const bool is_store = own.variable && item == own.core;
    if (kind == category::type_declaration ||
        (!is_store && !own.is_unreachable && effects_.is_observable(item))) {
      roots_.push_back(own.statement);
    }
    has_opaque_ = has_opaque_ || kind == category::opaque;
    if (kind == category::break_ || kind == category::continue_ || kind == category::break_if) {
      ++jumps_;
    }
    if (!own.variable || item != own.stored) {
      for_each_use(host_, item, [&](symbol used) {
        add_edge(own.statement, vertex_of(used));
        locals_[used].unread = {};
      });
    }
  }

  void add_store(const frame& own, const cursor<Host>& at) {
    const vertex_id target = vertex_of(own.variable);
    const category kind = host_.category(own.core);
    const bool is_whole = kind == category::assignment && host_.child(own.core, 0) == own.stored;
    const bool can_shed = is_whole || (kind == category::declaration &&
                                       host_.category(at.parent()) != category::group);
    vertices_[own.statement].target = target;
    vertices_[own.statement].can_shed_store = can_shed;
    add_edge(target, own.statement);
    if (!can_shed) {
      add_edge(own.statement, target);
    }
    stored_.emplace_back(own.variable, own.statement);
    if (kind == category::declaration || effects_.is_address_taken(own.variable)) {
      return;
    }
    local& known = locals_[own.variable];
    const node block = at.parent();
    const bool is_in_block = host_.category(at.parent()) == category::block;
    if (is_whole && is_in_block && known.unread && known.block == block && known.jumps == jumps_) {
      vertices_[known.unread].is_overwritten = true;
    }
    known = {target, own.statement, block, jumps_, own.is_in_loop};
  }

  vertex_id vertex_of(symbol named) {
    if (!locals_.get(named).own) {
      locals_[named].own = vertices_.add({});
    }
    return locals_.get(named).own;
  }

  void add_edge(vertex_id from, vertex_id to) {
    if (to) {
      vertices_[from].needs = edges_.add({to, vertices_[from].needs});
    }
  }

  void mark() {
    while (!roots_.empty()) {
      const vertex_id id = roots_.back();
      roots_.pop_back();
      if (std::exchange(vertices_[id].is_live, true)) {
        continue;
      }
      for (edge_id out = vertices_[id].needs; out; out = edges_[out].next) {
        const vertex& next = vertices_[edges_[out].to];
        if (!next.is_overwritten || next.target != id) {
          roots_.push_back(edges_[out].to);
        }
      }
    }
  }

  Host& host_;
  behaviours<Host> exits_;
  observable_effects<Host> effects_;
  arena<vertex_id, vertex> vertices_;
  arena<edge_id, edge> edges_;
  side_table<node, vertex_id> statements_;
  side_table<symbol, local> locals_;
  std::vector<vertex_id> roots_;
  std::vector<std::pair<symbol, vertex_id>> stored_;  // In this function.
  small_stack<frame> frames_;
  std::size_t jumps_ = 0;
  bool has_opaque_ = false;
};

}  // namespace heddle::detail
