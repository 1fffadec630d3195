// A value that entry points compute from their inputs, and that any function can read.
#pragma once

#include <string_view>

#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl::detail {

// It is kept in a private variable. Functions must be visited callees first.
class stage_value {
 public:
  stage_value(target& host, std::string_view name) : host_(host), name_(name) {}

  node_id read(node_id function) {
    if (!variable_) {
      variable_ = host_.add_global({.space = address_space::private_,
                                    .access = access_mode::read_write,
                                    .type = ast::u32_type},
                                   name_);
    }
    is_reader_[host_.symbol_of(function)] = true;
    return host_.make_reference(variable_);
  }

  void note_call(const cursor<target>& at, symbol_id callee) {
    if (is_reader_.get(callee)) {
      is_reader_[host_.symbol_of(at.function())] = true;
    }
  }

  // Each entry point that needs the value starts by storing `value_in(entry_point)`.
  template <class Value>
  void initialise(Value value_in) {
    if (!variable_) {
      return;
    }
    for_each_entry_point(host_, [&](node_id function) {
      if (is_reader_.get(host_.symbol_of(function))) {
        const node_id value = value_in(function);
        host_.prepend(host_.child(function, 0),
                      {host_.make_assignment(host_.make_reference(variable_), value)});
      }
    });
    host_.prepend(host_.root(), {host_.tree()[variable_].declaration});
  }

  // One more parameter, which lower_stage_interface merges with any other for the same built-in.
  node_id input(node_id function, builtin_value which, type_id held) const {
    const symbol_id added = host_.add_parameter(function, name_of(which), held);
    host_.tree()[added].attributes = host_.tree().attributes.add({.builtin = which});
    return host_.make_reference(added);
  }

 private:
  target& host_;
  std::string_view name_;
  symbol_id variable_{};
  side_table<symbol_id, bool> is_reader_;
};

}  // namespace heddle::msl::detail
