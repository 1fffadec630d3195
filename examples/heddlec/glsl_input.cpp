#include "glsl_input.hpp"

#include <cstdint>
#include <optional>
#include <vector>

#include <heddle/adapters/glslang/match_stages.hpp>
#include <heddle/adapters/glslang/read.hpp>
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
    // The other stage reports its own errors when its turn comes.
    const std::string other = asked.stage.empty() ? glsl::other_stage(input, asked.inputs) : "";
    if (!other.empty()) {
      file_reader files;
      glsl::match_with(shader_,
                       parse(files.read(other, heddle::wgsl::limits{}.source_bytes), other, asked));
    }
    messages.append(shader_.diagnostics());
  }

  heddle::source_map source() const override { return shader_.source(); }
  std::span<const std::string> included_files() const override { return shader_.included_files(); }

  void import(heddle::ast::module& tree, heddle::diagnostics& messages) override {
    const bool is_wgsl = asked_.emit == format::wgsl;
    glsl::import_options options{.target = is_wgsl ? glsl::target::portable : glsl::target::metal};
    for (const auto& [name, value] : asked_.compile.overrides) {
      options.overrides.push_back({name, value});
    }
    glsl::read(shader_, tree, messages, options);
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
