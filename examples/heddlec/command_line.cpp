#include "command_line.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <string_view>
#include <utility>

#include <CLI/CLI.hpp>
#include <unistd.h>

#include <heddle/core/diagnostics.hpp>
#include <heddle/msl/option_table.hpp>

#include "inputs.hpp"
#include "outputs.hpp"
#include "plan.hpp"

namespace heddlec {
namespace {

using heddle::concat;

constexpr auto examples = R"(Examples:
  heddlec blur.wgsl -o blur.metal
  heddlec --check shaders/*.wgsl
  heddlec --entry main --override radius=4 --bind 0:1=3 --msl-info blur.json blur.wgsl
  heddlec --emit wgsl --minify --passes prune-unused - < blur.wgsl
  heddlec -I include -D TAPS=9 --depfile blur.d blur.comp -o blur.metal
  heddlec --emit reflection --output-dir build/shaders shaders/*.wgsl

Exit code: 0 on success, 1 for errors in a shader, 2 for usage or I/O errors.)";

bool terminal_takes_colour() {
  const char* const terminal = std::getenv("TERM");
  const char* const refusal = std::getenv("NO_COLOR");
  return isatty(STDERR_FILENO) == 1 && (refusal == nullptr || *refusal == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

class parser {
 public:
  parser() {
    app_.footer(examples);
    app_.set_version_flag("--version", "heddlec " HEDDLEC_VERSION, "Print the version and exit");
    app_.get_formatter()->column_width(34);
    add_output_options();
    add_glsl_options();
    add_pass_options();
    add_metal_options();
    add_message_options();
  }

  std::optional<settings> parse(int count, const char* const* arguments) {
    try {
      app_.parse(count, arguments);
    } catch (const CLI::CallForHelp&) {
      return answer(app_.help());
    } catch (const CLI::CallForVersion&) {
      return answer(app_.version() + '\n');
    } catch (const CLI::ParseError& error) {
      throw failure(concat(error.what(), "; see --help"));
    }
    if (list_passes_) {
      return answer(describe_passes());
    }
    check_combination();
    result_.colour = colour_ == "always" || (colour_ == "auto" && terminal_takes_colour());
    return std::move(result_);
  }

 private:
  static std::nullopt_t answer(const std::string& text) {
    write_file("-", text);
    return std::nullopt;
  }

  // An option with one value. It may be given again, and `take` is called for each.
  template <class Take>
  CLI::Option* add_each(const char* name, const char* value, const std::string& help, Take take) {
    const auto take_all = [take](const CLI::results_t& texts) {
      std::for_each(texts.begin(), texts.end(), take);
      return true;
    };
    return app_.add_option(name, CLI::callback_t(take_all), help)->type_name(value)->take_all();
  }

  CLI::Option* add_text(const char* name, const char* value, const char* help,
                        std::string& target) {
    return add_each(name, value, help, [&target, name](const std::string& text) {
      if (text.empty()) {
        throw failure(concat(name, " needs a value that is not empty"));
      }
      target = text;
    });
  }

  CLI::Option* add_list(const char* name, const char* help, std::vector<std::string>& target) {
    return add_each(name, "NAME,...", help,
                    [&target](const std::string& text) { target.push_back(text); })
        ->delimiter(',');
  }

  void add_output_options() {
    app_.add_option("FILE", result_.inputs, "WGSL or GLSL files, or - for standard input")
        ->type_name("");
    app_.add_flag("--check", result_.check_only, "Only report errors");
    add_each("--emit", "FORMAT", "msl (the default), wgsl, ast, reflection or spirv",
             [this](const std::string& text) {
               const auto chosen = heddle::from_name<format>(text);
               if (!chosen) {
                 throw failure(
                     concat("--emit takes msl, wgsl, ast, reflection or spirv, not '", text, "'"));
               }
               result_.emit = *chosen;
             });
    add_text("-o,--output", "FILE", "Write here, and not to standard output", result_.output);
    add_text("--output-dir", "FOLDER", "Write a file here for each input", result_.output_folder);
    app_.add_flag("--minify", result_.minify, "Make WGSL as short as it can be");
    add_translation_options(true);
  }

  // Those that the library defines: for any output, or only for MSL.
  void add_translation_options(bool for_any_output) {
    for (const heddle::msl::option_description& option : heddle::msl::option_table) {
      if (option.is_for_any_output != for_any_output) {
        continue;
      }
      const auto take = [this, &option](const std::string& text) {
        if (const std::string problem = option.apply(result_.compile, text); !problem.empty()) {
          throw failure(problem);
        }
      };
      const std::string name = concat("--", option.name);
      if (option.value.empty()) {
        app_.add_flag_callback(name, [take] { take(""); }, concat(option.help));
      } else {
        add_each(name.c_str(), concat(option.value).c_str(), concat(option.help), take);
      }
    }
  }

  void add_glsl_options() {
    app_.option_defaults()->group("GLSL");
    add_each("--stage", "STAGE", "Read every input as GLSL: vertex, fragment or compute",
             [this](const std::string& text) { result_.stage = extension_of_stage(text); });
    add_each("-I", "FOLDER", "Look here for the files of #include",
             [this](const std::string& text) { result_.include_folders.push_back(text); });
    add_each("-D", "NAME[=VALUE]", "Define a macro, as 1 if no value is given",
             [this](const std::string& text) { result_.definitions.push_back(text); });
    add_text("--depfile", "FILE", "Write what each output depends on, for Make and Ninja",
             result_.dependency_file);
  }

  void add_pass_options() {
    app_.option_defaults()->group("Passes");
    add_list("--passes", "Run these, and any that they need", result_.passes);
    app_.add_flag("--list-passes", list_passes_, "Print the passes and exit");
    app_.add_flag_callback(
        "--no-uniformity", [this] { result_.uniformity = false; },
        "Leave out the uniformity analysis");
    add_text("--uniformity-graph", "FILE", "Explain uniformity errors as a Graphviz graph",
             result_.uniformity_graph);
    add_list("--dump-after", "Print the tree to standard error after these, or all",
             result_.dump_after);
    app_.add_flag("--time-passes", result_.time_passes, "Print each pass's time to standard error");
  }

  void add_metal_options() {
    app_.option_defaults()->group("Metal");
    add_translation_options(false);
    app_.add_flag("--line-directives", result_.line_directives, "Refer to the source with #line");
    add_text("--msl-info", "FILE", "Write names, slots and sizes as JSON", result_.msl_info);
  }

  void add_message_options() {
    app_.option_defaults()->group("Messages");
    add_each("--diagnostics", "FORMAT", "text (the default) or json",
             [this](const std::string& text) {
               if (text != "text" && text != "json") {
                 throw failure(concat("--diagnostics takes text or json, not '", text, "'"));
               }
               result_.json_diagnostics = text == "json";
             });
    add_each("--color,--colour", "WHEN", "auto (the default), always or never",
             [this](const std::string& text) {
               if (text != "auto" && text != "always" && text != "never") {
                 throw failure(concat("--color takes auto, always or never, not '", text, "'"));
               }
               colour_ = text;
             });
  }

  void check_combination() const {
    const bool has_many = result_.inputs.size() > 1;
    if (result_.inputs.empty()) {
      throw failure("no input: name a shader, or - for standard input; see --help");
    }
    const int destinations = (result_.check_only ? 1 : 0) + (result_.output == "-" ? 0 : 1) +
                             (result_.output_folder.empty() ? 0 : 1);
    if (destinations > 1 || (result_.check_only && app_.count("--emit") != 0)) {
      throw failure(result_.check_only
                        ? "--check writes nothing; leave out --emit, -o and --output-dir"
                        : "give -o or --output-dir, not both");
    }
    if (has_many && !result_.check_only && result_.output_folder.empty()) {
      throw failure("several inputs need --check or --output-dir");
    }
    if (has_many && !(result_.msl_info.empty() && result_.uniformity_graph.empty())) {
      throw failure("--msl-info and --uniformity-graph take one input");
    }
    if (!result_.dependency_file.empty() && result_.output == "-" &&
        result_.output_folder.empty()) {
      throw failure("--depfile needs -o or --output-dir");
    }
    if (result_.emit == format::spirv && !result_.dump_after.empty()) {
      throw failure("--dump-after prints the reference AST, which --emit spirv does not make");
    }
    if (result_.minify && result_.emit != format::wgsl) {
      throw failure("--minify needs --emit wgsl");
    }
    if (!result_.uniformity && !result_.uniformity_graph.empty()) {
      throw failure("--uniformity-graph cannot go with --no-uniformity");
    }
    if (result_.check_only || result_.emit != format::msl) {
      for (const CLI::Option* const given : app_.parse_order()) {
        if (given->get_group() == "Metal") {
          throw failure(concat(given->get_name(), " needs --emit msl"));
        }
      }
    }
  }

  CLI::App app_{"Checks WGSL and GLSL, and translates them to MSL or WGSL.", "heddlec"};
  settings result_;
  bool list_passes_ = false;
  std::string colour_ = "auto";
};

}  // namespace

std::optional<settings> parse_command_line(int count, const char* const* arguments) {
  return parser().parse(count, arguments);
}

}  // namespace heddlec
