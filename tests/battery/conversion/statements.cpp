#include <optional>
#include <utility>

#include "battery/conversion/converter.hpp"

namespace battery::conversion {

sl::Block converter::block_of(std::span<const statement_ptr> items) {
  sl::Block made;
  for (const statement_ptr& item : items) {
    made.stmts.push_back(convert(item));
  }
  return made;
}

sl::Block converter::body_of(const statement_ptr& item) {
  return item->is<block>() ? block_of(item->as<block>().statements) : block_of({&item, 1});
}

sl::StmtP converter::unplaced(const statement& item) {
  switch (item.kind()) {
    case node_kind::variable_declaration:
    case node_kind::declaration_list:
      return sl::make_statement(sl::Decl{declarators(item)});
    case node_kind::block:
      return sl::make_statement(block_of(item.as<block>().statements));
    case node_kind::if_statement: {
      const auto& branch = item.as<if_statement>();
      return sl::make_statement(
          sl::If{convert(branch.condition), body_of(branch.if_true),
                 branch.if_false ? std::optional(body_of(branch.if_false)) : std::nullopt});
    }
    case node_kind::for_statement: {
      const auto& loop = item.as<for_statement>();
      return sl::make_statement(sl::For{convert(loop.initialiser), convert(loop.condition),
                                        convert(loop.update), body_of(loop.body)});
    }
    case node_kind::while_statement: {
      const auto& loop = item.as<while_statement>();
      return sl::make_statement(sl::While{convert(loop.condition), body_of(loop.body)});
    }
    case node_kind::switch_statement:
      return convert_switch(item.as<switch_statement>());
    case node_kind::expression_statement:
      return sl::perform(convert(item.as<expression_statement>().value));
    case node_kind::return_statement:
      return sl::make_statement(sl::Return{convert(item.as<return_statement>().value)});
    case node_kind::break_statement:
      return sl::make_statement(sl::Break{});
    case node_kind::continue_statement:
      return sl::make_statement(sl::Continue{});
    default:
      refuse(item, item.is<do_statement>() ? "a do-while" : "a local struct");
  }
}

sl::StmtP converter::convert_switch(const switch_statement& item) {
  sl::Switch made{convert(item.selector), {}};
  for (const auto& clause : item.cases) {
    std::span<const statement_ptr> body = clause->body->statements;
    if (!body.empty() && body.back()->is<break_statement>()) {
      body = body.first(body.size() - 1);
    } else if (clause != item.cases.back()) {
      refuse(*clause, "a case that does not end in 'break'");
    }
    made.cases.push_back(
        {{}, clause->is_default, body.size() == 1 ? body_of(body[0]) : block_of(body)});
    for (const expression_ptr& label : clause->values) {
      made.cases.back().labels.push_back(*case_value(*label));
    }
  }
  return sl::make_statement(std::move(made));
}

}  // namespace battery::conversion
