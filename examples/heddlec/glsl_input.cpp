#include "glsl_input.hpp"

#include <cstdint>
#include <optional>
#include <vector>

#include <heddle/adapters/glslang/import.hpp>
#include <heddle/adapters/glslang/match_stages.hpp>
#include <heddle/adapters/glslang/shader.hpp>
#include <heddle/wgsl/limits.hpp>

#include "files.hpp"
#include "inputs.hpp"

namespace heddlec {
namespace {

namespace glsl = heddle::glsl;

glsl::shader parse(std::string_view text, const std::string& input, const settings& asked) {
  return {text,
          glsl::stage_for(glsl_stage(asked, input)).value_or(EShLangCompute),
          {.file_name = input == "-" ? "<stdin>" : input,
           .include_folders = asked.include_folders,
           .definitions = asked.definitions}};
}

class parsed_input final : public glsl_input {
 public:
  parsed_input(std::string_view text, const std::string& input, const settings& asked,
               heddle::diagnostics& messages)
      : asked_(asked), shader_(parse(text, input, asked)) {
    messages.append(shader_.diagnostics());
    if (const std::string other = other_stage(asked, input); shader_ && !other.empty()) {
      match_with(other);
    }
  }

  heddle::source_map source() const override { return shader_.source(); }
  std::span<const std::string> included_files() const override { return shader_.included_files(); }

  void import(heddle::ast::module& tree, heddle::diagnostics& messages) override {
    const heddle::source_map text = source();
    const bool is_wgsl = asked_.emit == format::wgsl;
    glsl::import_options options{text.text(),
                                 is_wgsl ? glsl::target::portable : glsl::target::metal};
    for (const auto& [name, value] : asked_.compile.overrides) {
      options.overrides.push_back({name, value});
    }
    glsl::import(host(), tree, messages, options);
    tree.source = text;
  }

  glsl::adapter& host() override { return host_ ? *host_ : host_.emplace(shader_.unit()); }

  void check(property_set held, heddle::diagnostics& messages) override {
    check_tree(host(), held, messages);
  }

  std::string to_spirv() const override {
    const std::vector<std::uint32_t> words = shader_.to_spirv();
    return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint32_t)};
  }

 private:
  // The other input reports its own errors when its turn comes.
  void match_with(const std::string& input) {
    file_reader files;
    const glsl::shader other =
        parse(files.read(input, heddle::wgsl::limits{}.source_bytes), input, asked_);
    if (other) {
      const bool is_first = shader_.unit().getStage() == EShLangVertex;
      glsl::match_stages(is_first ? shader_ : other, is_first ? other : shader_);
    }
  }

  const settings& asked_;
  glsl::shader shader_;
  std::optional<glsl::adapter> host_;
};

}  // namespace

std::unique_ptr<glsl_input> parse_glsl(std::string_view text, const std::string& input,
                                       const settings& asked, heddle::diagnostics& messages) {
  return std::make_unique<parsed_input>(text, input, asked, messages);
}

}  // namespace heddlec
