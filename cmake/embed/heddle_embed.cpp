// The program behind heddle_add_shaders:
//
//   heddle_embed HEADER NAMESPACE msl|wgsl [--minify] [--OPTION [VALUE]]... -- [NAME FILE]...
//
// It needs nothing but Heddle, so a project that embeds shaders gains no other dependency.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/ast/adapter.hpp>
#include <heddle/ast/apply_overrides.hpp>
#include <heddle/core/render.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/msl/option_table.hpp>
#include <heddle/transform/prune_unused.hpp>
#include <heddle/wgsl/emitter.hpp>
#include <heddle/wgsl/reader.hpp>

#include "header_writer.hpp"

namespace {

using heddle::concat;

struct request {
  bool is_wgsl = false;
  bool minify = false;
  heddle::msl::options settings;
};

// Returns an empty string, or else what is wrong. A value follows its option, or an `=` in it.
std::string read_options(std::span<const std::string> words, request& asked) {
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string_view word = words[index];
    const std::string_view name = word.substr(0, word.find('='));
    if (word == "--minify" && asked.is_wgsl) {
      asked.minify = true;
      continue;
    }
    const auto* option =
        name.starts_with("--") ? heddle::msl::find_option(name.substr(2)) : nullptr;
    if (option == nullptr || (asked.is_wgsl && !option->is_for_any_output)) {
      return concat("there is no option '", name, "' for ", asked.is_wgsl ? "WGSL" : "MSL");
    }
    std::string_view value = word.substr(std::min(name.size() + 1, word.size()));
    if (option->value.empty() && name != word) {
      return concat(name, " takes no value");
    }
    if (!option->value.empty() && name == word && index + 1 < words.size()) {
      value = words[++index];
    }
    if (std::string problem = option->apply(asked.settings, value); !problem.empty()) {
      return problem;
    }
  }
  return {};
}

std::string print_wgsl(heddle::ast::module& tree, const request& asked,
                       heddle::diagnostics& messages) {
  heddle::ast::adapter host(tree);
  if (!asked.settings.entry_point.empty()) {
    heddle::prune_unused{.entry_point = asked.settings.entry_point}.run(host, messages);
  }
  std::vector<heddle::ast::override_value> values;
  for (const heddle::msl::override_value& given : asked.settings.overrides) {
    values.push_back({given.name, given.value});
  }
  heddle::ast::set_overrides(tree, values, heddle::ast::override_defaults::keep, messages);
  if (asked.settings.checked && !messages.has_errors()) {
    heddle::validate{}.run(host, messages);
  }
  return messages.has_errors() ? "" : heddle::wgsl::emit(tree, messages, {.minify = asked.minify});
}

void translate(heddle::embed::header_writer& header, const std::string& name,
               std::string_view source, const request& asked, heddle::diagnostics& messages) {
  heddle::ast::module tree;
  if (!heddle::wgsl::read(source, tree, messages)) {
    return;
  }
  heddle::ast::adapter host(tree);
  heddle::uniformity{}.run(host, messages);
  // Translating changes the module, so it is reflected first.
  const heddle::ast::reflection facts = heddle::ast::reflect(tree);
  messages.append(facts.diagnostics);
  if (messages.has_errors()) {
    return;
  }
  if (asked.is_wgsl) {
    header.add(name, print_wgsl(tree, asked, messages), facts);
    return;
  }
  const heddle::msl::result metal = heddle::msl::translate(tree, asked.settings);
  messages.append(metal.diagnostics);
  header.add(name, metal, facts);
}

bool add_shader(heddle::embed::header_writer& header, const std::string& name,
                const std::string& path, const request& asked) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    std::cerr << path << ": error: cannot read this file\n";
    return false;
  }
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const std::string_view source = heddle::wgsl::without_byte_order_mark(bytes);
  heddle::diagnostics messages;
  translate(header, name, source, asked, messages);
  std::cerr << heddle::render(messages, heddle::source_map(source), {.file_name = path});
  return !messages.has_errors();
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const auto separator = std::ranges::find(arguments, "--");
  if (separator - arguments.begin() < 3 || (arguments.end() - separator) % 2 != 1) {
    std::cerr << "usage: heddle_embed HEADER NAMESPACE msl|wgsl [OPTION]... -- [NAME FILE]...\n";
    return 2;
  }
  request asked;
  asked.is_wgsl = arguments[2] == "wgsl";
  const std::string problem = read_options({arguments.begin() + 3, separator}, asked);
  if (!problem.empty()) {
    std::cerr << "heddle_add_shaders: error: " << problem << '\n';
    return 2;
  }
  heddle::embed::header_writer header;
  bool translated = true;
  for (auto pair = separator + 1; pair != arguments.end(); pair += 2) {
    translated = add_shader(header, pair[0], pair[1], asked) && translated;
  }
  if (!translated) {
    return 1;
  }
  if (!(std::ofstream(arguments[0], std::ios::binary)
        << header.finish(arguments[1]) << std::flush)) {
    std::cerr << arguments[0] << ": error: cannot write this file\n";
    return 2;
  }
}
