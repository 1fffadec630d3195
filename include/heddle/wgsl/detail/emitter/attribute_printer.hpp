// Prints attributes. Each is followed by what separates it from the next token.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <heddle/wgsl/detail/emitter/expression_printer.hpp>

namespace heddle::wgsl::detail::printing {

class attribute_printer : public expression_printer {
 public:
  using expression_printer::expression_printer;

 protected:
  void attributes(ast::attributes_id id) {
    if (id) {
      attributes(tree_[id]);
    }
  }

  void attributes(const heddle::attributes& all) {
    numbered("group", all.group);
    numbered("binding", all.binding);
    numbered("id", all.id);
    numbered("location", all.location);
    numbered("blend_src", all.blend_source);
    numbered("align", all.align);
    numbered("size", all.size);
    worded("builtin", name_of(all.builtin), name_of(all.depth));
    worded("interpolate", name_of(all.interpolation), name_of(all.sampling));
    if (all.invariant) {
      out_.write("@invariant ");
    }
  }

  void filters(ast::filters_id id) {
    for_each_filter(id, [&](severity level, std::string_view rule) {
      worded("diagnostic", name_of(level), rule);
    });
  }

  template <class Visit>
  void for_each_filter(ast::filters_id id, Visit visit) const {
    const ast::diagnostic_filters& all = tree_.filters[id];
    if (all.derivative_uniformity) {
      visit(*all.derivative_uniformity, "derivative_uniformity");
    }
    if (all.subgroup_uniformity) {
      visit(*all.subgroup_uniformity, "subgroup_uniformity");
    }
  }

  // Those of a function stand on a line above it.
  void function_attributes(const ast::signature& function) {
    const std::size_t start = out_.size();
    filters(function.filters);
    if (function.must_use) {
      out_.write("@must_use ");
    }
    if (function.stage != shader_stage::none) {
      out_.write('@', name_of(function.stage), ' ');
    }
    if (function.stage == shader_stage::compute) {
      std::size_t count = function.workgroup_size.size();
      while (count > 1 && function.workgroup_size[count - 1] == ast::extent{1}) {
        --count;
      }
      sizes("workgroup_size", std::span(function.workgroup_size).first(count));
    }
    if (function.subgroup_size != ast::extent{}) {
      sizes("subgroup_size", {&function.subgroup_size, 1});
    }
    if (!minify_ && out_.size() != start) {
      out_.truncate(out_.size() - 1);
      line();
    }
  }

 private:
  void close_attribute() { separator(')'); }

  void number(std::uint32_t value) {
    out_.integer(value);
    if (ast::needs_unsigned_suffix(value)) {
      out_.write('u');
    }
  }

  void numbered(std::string_view name, std::optional<std::uint32_t> value) {
    if (value) {
      out_.write('@', name, '(');
      number(*value);
      close_attribute();
    }
  }

  void worded(std::string_view name, std::string_view first, std::string_view second) {
    if (!first.empty()) {
      out_.write('@', name, '(', first);
      if (!second.empty()) {
        separator(',');
        out_.write(second);
      }
      close_attribute();
    }
  }

  void sizes(std::string_view name, std::span<const ast::extent> all) {
    out_.write('@', name, '(');
    for (const ast::extent& size : all) {
      if (&size != all.data()) {
        separator(',');
      }
      if (!size.override_symbol) {
        number(size.value);
      } else if (tree_[size.override_symbol].name) {
        out_.write(names_.name(size.override_symbol));
      } else {
        expression(value_of(size.override_symbol));
      }
    }
    close_attribute();
  }
};

}  // namespace heddle::wgsl::detail::printing
