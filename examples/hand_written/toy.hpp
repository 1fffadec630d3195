// The AST of a toy language, as it might be before its author has heard of Heddle.
#pragma once

#include <deque>
#include <string>
#include <utility>
#include <vector>

namespace toy {

struct name {
  std::string text;
  bool is_function = false;
};

enum class kind { program, function, block, let, return_, number, variable, add, call };

struct node {
  toy::kind kind{};
  std::vector<node*> children{};
  name* named = nullptr;  // Of a function, a let, a variable or a call.
  int number = 0;
};

struct tree {
  node* add(node fresh) { return &nodes.emplace_back(std::move(fresh)); }

  std::deque<node> nodes;
  std::deque<name> names;
  node* root = nullptr;
};

// fn unused() { return 0; }
// fn answer() { return (20 + 20) + 2; }
// fn main() { let x = answer(); return x + (1 + 2); }
inline void build_sample(tree& sample) {
  const auto number = [&](int value) {
    return sample.add({.kind = kind::number, .number = value});
  };
  const auto sum = [&](node* left, node* right) { return sample.add({kind::add, {left, right}}); };
  const auto give = [&](node* value) { return sample.add({kind::return_, {value}}); };
  const auto function = [&](const char* text, std::vector<node*> body) {
    return sample.add({kind::function,
                       {sample.add({kind::block, std::move(body)})},
                       &sample.names.emplace_back(name{text, true})});
  };
  name* const x = &sample.names.emplace_back(name{"x"});
  node* const unused = function("unused", {give(number(0))});
  node* const answer = function("answer", {give(sum(sum(number(20), number(20)), number(2)))});
  node* const let = sample.add({kind::let, {sample.add({kind::call, {}, answer->named})}, x});
  node* const total = sum(sample.add({kind::variable, {}, x}), sum(number(1), number(2)));
  sample.root = sample.add({kind::program, {unused, answer, function("main", {let, give(total)})}});
}

}  // namespace toy
