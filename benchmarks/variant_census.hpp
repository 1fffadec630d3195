// The census on the variant tree of examples/variant_tree: by hand, and by walk on its table.
#pragma once

#include <cstddef>

#include <heddle/ast/module.hpp>

#include "variant_tree/compiler/ast.hpp"

namespace benchmarks {

// The shapes of a module's functions, with no symbols or types.
sl::Program as_variants(const heddle::ast::module& tree);

std::size_t expressions_by_hand(const sl::Program& program);
std::size_t expressions_by_walk(const sl::Program& program);

// By hand, this enters everything, as the base class of a visitor does.
std::size_t statements_by_visitor(const sl::Program& program);
std::size_t statements_by_walk(const sl::Program& program);

}  // namespace benchmarks
