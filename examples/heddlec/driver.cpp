#include "driver.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include <heddle/ast/dump.hpp>
#include <heddle/ast/reflection_json.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/wgsl/emitter.hpp>
#include <heddle/wgsl/reader.hpp>

#include "files.hpp"
#include "glsl_input.hpp"
#include "inputs.hpp"
#include "msl_info.hpp"
#include "outputs.hpp"
#include "plan.hpp"
#include "watcher.hpp"

namespace heddlec {
namespace {

namespace fs = std::filesystem;
using heddle::concat;

std::string_view shown_name(const std::string& input) {
  return input == "-" ? std::string_view("<stdin>") : input;
}

std::string output_path(const settings& asked, const std::string& input) {
  constexpr auto extensions = heddle::spellings({".metal", ".wgsl", ".ast", ".json", ".spv"});
  if (asked.output_folder.empty()) {
    return asked.output;
  }
  return fs::path(asked.output_folder) /
         concat(output_stem(asked, input), extensions[static_cast<int>(asked.emit)]);
}

void check_outputs(const settings& asked) {
  output_guard guard;
  for (const std::string& input : asked.inputs) {
    guard.protect(input);
  }
  for (const std::string& input : asked.inputs) {
    guard.claim(output_path(asked, input), input);
    guard.claim(asked.msl_info, input);
    guard.claim(asked.uniformity_graph, input);
  }
  guard.claim(asked.dependency_file, asked.inputs.front());
}

// The import of GLSL fixes the overrides itself, because the sizes of arrays may depend on them.
settings after_import(settings asked) {
  if (asked.emit != format::spirv) {
    asked.compile.overrides.clear();
  }
  return asked;
}

// One reader and one module serve all the inputs, and keep their memory.
class driver {
 public:
  driver(const settings& asked, reporter& out)
      : asked_(asked),
        reporter_(out),
        wgsl_plan_(plan_passes(asked, false)),
        glsl_plan_(plan_passes(after_import(asked), true)),
        watcher_(asked) {
    asked_.outputs = &outputs_;
    after_import_ = after_import(asked_);
  }

  status run() {
    status worst = status::success;
    for (const std::string& input : asked_.inputs) {
      worst = std::max(worst, process(input));
    }
    if (asked_.time_passes) {
      write_error_stream(watcher_.times());
    }
    if (worst == status::success) {
      watcher_.check_dumps();
      if (!asked_.dependency_file.empty()) {
        write_file(asked_.dependency_file, dependencies_);
      }
    }
    return worst;
  }

 private:
  status process(const std::string& input) {
    std::string problem;
    messages_.clear();
    source_ = {};
    glsl_.reset();
    outputs_.clear();
    try {
      if (read(input) && run_passes() && !asked_.check_only) {
        emit(input);
      }
      outputs_.commit();
    } catch (const failure& error) {
      problem = error.what();
    }
    reporter_.report(shown_name(input), source_, messages_);
    if (!problem.empty()) {
      reporter_.report_failure(problem);
      return status::usage_or_io_error;
    }
    return messages_.has_errors() ? status::shader_error : status::success;
  }

  bool is_for_glslang() const { return asked_.emit == format::spirv; }

  bool read(const std::string& input) {
    const std::string_view text = files_.read(input, heddle::wgsl::limits{}.source_bytes);
    source_ = heddle::source_map(text);
    watcher_.before("read", tree_);
    if (glsl_stage(asked_, input).empty()) {
      reader_.read(text, tree_, messages_);
    } else {
      read_glsl(text, input);
    }
    if (!asked_.dependency_file.empty()) {
      dependencies_ += dependency_rule(output_path(asked_, input), input, included_files());
    }
    return finish_phase("read", 0);
  }

  void read_glsl(std::string_view text, const std::string& input) {
    tree_.clear();
    glsl_ = parse_glsl(text, input, asked_, messages_);
    source_ = glsl_->source();
    for (const std::string& included : included_files()) {
      for (const std::string& output : {output_path(asked_, input), asked_.msl_info,
                                        asked_.uniformity_graph, asked_.dependency_file}) {
        if (std::error_code ignored; fs::equivalent(output, included, ignored)) {
          throw failure(concat("'", output, "' is included, and would be overwritten"));
        }
      }
    }
    if (!messages_.has_errors() && !is_for_glslang()) {
      glsl_->import(tree_, messages_);
    }
  }

  std::span<const std::string> included_files() const {
    return glsl_ ? glsl_->included_files() : std::span<const std::string>{};
  }

  bool run_passes() {
    const std::vector<const named_pass*>& plan = glsl_ ? glsl_plan_ : wgsl_plan_;
    property_set held = 0;
    return std::all_of(plan.begin(), plan.end(), [&](const named_pass* pass) {
      watcher_.before(pass->name, tree_);
      if (is_for_glslang()) {
        pass->run_on_glslang(glsl_->host(), asked_, messages_);
      } else {
        pass->run(tree_, glsl_ ? after_import_ : asked_, messages_);
      }
      held = pass->held_after(held);
      return finish_phase(pass->name, held);
    });
  }

  bool finish_phase(std::string_view name, property_set held) {
    watcher_.after(name, tree_);
    if (asked_.compile.checked && !messages_.has_errors()) {
      const std::size_t first = messages_.size();
      if (is_for_glslang()) {
        glsl_->check(held, messages_);
      } else {
        check_tree(tree_, held, messages_);
      }
      for (std::size_t index = first; index < messages_.size(); ++index) {
        messages_[index].add_note({}, concat("found after the pass '", name, "'"));
      }
    }
    return !messages_.has_errors();
  }

  void emit(const std::string& input) {
    if (asked_.emit == format::msl) {
      return emit_msl(input);
    }
    watcher_.before("emit", tree_);
    std::string text = print();
    watcher_.after("emit", tree_);
    if (asked_.emit == format::wgsl && (is_transformed() || asked_.compile.checked)) {
      check_wgsl_output(text, asked_, messages_);
    }
    if (!messages_.has_errors()) {
      outputs_.add(output_path(asked_, input), std::move(text));
    }
  }

  bool is_transformed() const {
    return glsl_ || !asked_.passes.empty() || !asked_.compile.overrides.empty();
  }

  std::string reflection() {
    const heddle::ast::reflection facts = heddle::ast::reflect(tree_);
    messages_.append(facts.diagnostics);
    return heddle::to_json(facts);
  }

  std::string print() {
    switch (asked_.emit) {
      case format::wgsl:
        return heddle::wgsl::emit(tree_, messages_, {.minify = asked_.minify});
      case format::ast:
        return heddle::ast::dump(tree_);
      case format::spirv:
        return glsl_->to_spirv();
      default:
        return reflection();
    }
  }

  void emit_msl(const std::string& input) {
    heddle::msl::options options = (glsl_ ? after_import_ : asked_).compile;
    if (asked_.line_directives) {
      options.line_directive_file = shown_name(input);
    }
    if (std::ranges::find(asked_.passes, "apply-overrides") != asked_.passes.end()) {
      options.overrides.clear();
    }
    heddle::msl::observer observer;
    if (watcher_.is_active()) {
      observer.before = [&](std::string_view phase, heddle::ast::module& tree) {
        watcher_.before(phase, tree);
      };
      observer.after = [&](std::string_view phase, heddle::ast::module& tree) {
        watcher_.after(phase, tree);
      };
    }
    heddle::msl::result translated = heddle::msl::translate(tree_, options, observer);
    messages_.append(translated.diagnostics);
    if (translated) {
      if (!asked_.msl_info.empty()) {
        outputs_.add(asked_.msl_info, msl_info(translated));
      }
      outputs_.add(output_path(asked_, input), std::move(translated.text));
    }
  }

  settings asked_;
  settings after_import_;
  output_files outputs_;
  reporter& reporter_;
  std::vector<const named_pass*> wgsl_plan_;
  std::vector<const named_pass*> glsl_plan_;
  watcher watcher_;
  file_reader files_;
  heddle::wgsl::reader reader_;
  std::unique_ptr<glsl_input> glsl_;  // Null while the input is WGSL.
  heddle::source_map source_;
  std::string dependencies_;
  heddle::ast::module tree_;
  heddle::diagnostics messages_;
};

}  // namespace

status run(const settings& asked, reporter& messages) {
  check_languages(asked);
  check_outputs(asked);
  return driver(asked, messages).run();
}

}  // namespace heddlec
