// The program behind heddle_add_shaders:
//
//   heddle_embed HEADER NAMESPACE msl|wgsl [--minify] [--OPTION [VALUE]]... -- [NAME FILE]...
//
// It needs nothing but Heddle, so a project that embeds WGSL gains no other dependency. Built with
// glslang it also reads GLSL, takes -IFOLDER and -DNAME=VALUE, and lists what it read in HEADER.d.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/adapters/glslang/file_names.hpp>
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

#ifdef HEDDLE_EMBEDS_GLSL
#include <heddle/adapters/glslang/match_stages.hpp>
#include <heddle/adapters/glslang/read.hpp>
#endif

#include "header_writer.hpp"

namespace {

using heddle::concat;

struct request {
  bool is_wgsl = false;
  bool minify = false;
  heddle::msl::options settings;
  std::vector<std::string> paths;
  std::vector<std::string> include_folders;
  std::vector<std::string> definitions;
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
    if (word.starts_with("-I") || word.starts_with("-D")) {
      (word[1] == 'I' ? asked.include_folders : asked.definitions).emplace_back(word.substr(2));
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
               heddle::ast::module& tree, const request& asked, heddle::diagnostics& messages) {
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

void check_uniformity(heddle::ast::module& tree, heddle::diagnostics& messages) {
  heddle::ast::adapter host(tree);
  heddle::uniformity{}.run(host, messages);
}

std::optional<std::string> text_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    return std::nullopt;
  }
  return std::string(std::istreambuf_iterator<char>(file), {});
}

bool report(const heddle::diagnostics& messages, const heddle::source_map& source,
            const std::string& path) {
  std::cerr << heddle::render(messages, source, {.file_name = path});
  return !messages.has_errors();
}

#ifdef HEDDLE_EMBEDS_GLSL

bool add_glsl(heddle::embed::header_writer& header, const std::string& name,
              const std::string& path, request asked, std::vector<std::string>& sources) {
  namespace glsl = heddle::glsl;
  const auto parse = [&](const std::string& file) {
    return glsl::shader(text_of(file).value_or(""),
                        glsl::stage_for(glsl::stage_extension(file)).value_or(EShLangCompute),
                        {file, asked.include_folders, asked.definitions});
  };
  const glsl::shader shader = parse(path);
  std::ranges::copy(shader.included_files(), std::back_inserter(sources));
  if (const std::string other = glsl::other_stage(path, asked.paths); !other.empty()) {
    glsl::match_with(shader, parse(other));
  }
  glsl::import_options options{.target =
                                   asked.is_wgsl ? glsl::target::portable : glsl::target::metal};
  for (const heddle::msl::override_value& given : std::exchange(asked.settings.overrides, {})) {
    options.overrides.push_back({given.name, given.value});
  }
  heddle::ast::module tree;
  heddle::diagnostics messages;
  if (glsl::read(shader, tree, messages, options)) {
    if (asked.is_wgsl) {
      check_uniformity(tree, messages);
    }
    translate(header, name, tree, asked, messages);
  }
  return report(messages, shader.source(), path);
}

#endif

// Adds to `sources` each file that the shader includes.
bool add_shader(heddle::embed::header_writer& header, const std::string& name,
                const std::string& path, const request& asked,
                [[maybe_unused]] std::vector<std::string>& sources) {
  const std::optional<std::string> bytes = text_of(path);
  if (!bytes) {
    std::cerr << path << ": error: cannot read this file\n";
    return false;
  }
  if (!heddle::glsl::stage_extension(path).empty()) {
#ifdef HEDDLE_EMBEDS_GLSL
    return add_glsl(header, name, path, asked, sources);
#else
    std::cerr << path << ": error: this is GLSL, which needs heddle_embed_glsl\n";
    return false;
#endif
  }
  const std::string_view source = heddle::wgsl::without_byte_order_mark(*bytes);
  heddle::ast::module tree;
  heddle::diagnostics messages;
  if (heddle::wgsl::read(source, tree, messages)) {
    check_uniformity(tree, messages);
    translate(header, name, tree, asked, messages);
  }
  return report(messages, heddle::source_map(source), path);
}

bool write(const std::string& path, const std::optional<std::string>& text) {
  if (text && std::ofstream(path, std::ios::binary) << *text << std::flush) {
    return true;
  }
  std::cerr << path << ": error: cannot write this file\n";
  return false;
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
  for (auto pair = separator + 1; pair != arguments.end(); pair += 2) {
    asked.paths.push_back(pair[1]);
  }
  std::vector<std::string> sources = asked.paths;
  heddle::embed::header_writer header;
  bool translated = true;
  for (auto pair = separator + 1; pair != arguments.end(); pair += 2) {
    translated = add_shader(header, pair[0], pair[1], asked, sources) && translated;
  }
  if (!translated) {
    return 1;
  }
#ifdef HEDDLE_EMBEDS_GLSL
  if (!write(arguments[0] + ".d", heddle::glsl::dependency_rule(arguments[0], sources))) {
    return 2;
  }
#endif
  return write(arguments[0], header.finish(arguments[1])) ? 0 : 2;
}
