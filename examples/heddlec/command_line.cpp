#include "command_line.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <span>
#include <string_view>
#include <utility>

#include <CLI/CLI.hpp>
#include <unistd.h>

#include <heddle/core/diagnostics.hpp>

#include "files.hpp"
#include "inputs.hpp"
#include "plan.hpp"

namespace heddlec {
namespace {

using heddle::concat;
using safety = heddle::msl::safety_measures;

constexpr auto examples = R"(Examples:
  heddlec blur.wgsl -o blur.metal
  heddlec --check shaders/*.wgsl
  heddlec --entry main --override radius=4 --bind 0:1=3 --msl-info blur.json blur.wgsl
  heddlec --emit wgsl --minify --passes prune-unused - < blur.wgsl
  heddlec -I include -D TAPS=9 --depfile blur.d blur.comp -o blur.metal
  heddlec --emit reflection --output-dir build/shaders shaders/*.wgsl

Exit code: 0 on success, 1 for errors in a shader, 2 for usage or I/O errors.)";

constexpr std::pair<std::string_view, bool safety::*> safety_switches[] = {
    {"clamp-indices", &safety::clamp_indices},
    {"clamp-texels", &safety::clamp_texels},
    {"bound-loops", &safety::bound_loops},
    {"guard-division", &safety::guard_division},
    {"mask-shifts", &safety::mask_shifts},
    {"wrap-signed", &safety::wrap_signed},
    {"clamp-float-to-int", &safety::clamp_float_to_int},
    {"zero-variables", &safety::zero_variables},
    {"zero-workgroup-memory", &safety::zero_workgroup_memory},
    {"preserve-padding", &safety::preserve_padding}};

// `after_third` breaks the list into lines.
std::string safety_names(std::string_view after_third = " ") {
  std::string names;
  for (std::size_t index = 0; index < std::size(safety_switches); ++index) {
    names += concat(safety_switches[index].first, ',', index % 3 == 2 ? after_third : " ");
  }
  return names + "or all";
}

// Reads whole numbers with one of `separators` between each and the next.
std::array<std::uint32_t, 3> parse_numbers(const std::string& text, std::string_view separators,
                                           std::string_view usage) {
  std::array<std::uint32_t, 3> numbers{};
  const char* next = text.c_str();
  const char* const end = next + text.size();
  for (std::size_t index = 0; index <= separators.size(); ++index) {
    const auto [stop, error] = std::from_chars(next, end, numbers[index]);
    if (error != std::errc{} || *stop != (index < separators.size() ? separators[index] : '\0')) {
      throw failure(concat("expected ", usage, ", not '", text, "'"));
    }
    next = stop + 1;
  }
  return numbers;
}

// The program never sets a locale, so `strtod` always takes a point.
heddle::msl::override_value parse_override(const std::string& text) {
  const std::size_t equals = text.find('=');
  const std::string value = equals == std::string::npos ? "" : text.substr(equals + 1);
  if (equals != 0 && (value == "true" || value == "false")) {
    return {text.substr(0, equals), value == "true" ? 1.0 : 0.0};
  }
  char* stop = nullptr;
  const double number = std::strtod(value.c_str(), &stop);
  if (equals == 0 || value.empty() || *stop != '\0' || !std::isfinite(number)) {
    throw failure(
        concat("expected --override NAME=VALUE, where VALUE is a number such as 1.5, "
               "true or false, not '",
               text, "'"));
  }
  return {text.substr(0, equals), number};
}

void switch_off(safety& measures, const std::string& wanted) {
  bool found = false;
  for (const auto& [name, member] : safety_switches) {
    if (wanted == name || wanted == "all") {
      measures.*member = false;
      found = true;
    }
  }
  if (!found) {
    throw failure(concat("there is no safety measure '", wanted, "'; choose ", safety_names()));
  }
}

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
    add_text("--entry", "NAME", "Keep only this entry point", result_.compile.entry_point);
    add_each("--override", "NAME=VALUE", "Fix an override, by its name or its @id",
             [this](const std::string& text) {
               result_.compile.overrides.push_back(parse_override(text));
             });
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
    app_.add_flag("--checked", result_.compile.checked, "Validate the tree after every pass");
    add_list("--dump-after", "Print the tree to standard error after these, or all",
             result_.dump_after);
    app_.add_flag("--time-passes", result_.time_passes, "Print each pass's time to standard error");
  }

  void add_metal_options() {
    app_.option_defaults()->group("Metal");
    heddle::msl::options& metal = result_.compile;
    add_each("--metal-version", "MAJOR.MINOR", "The version of MSL to write",
             [&](const std::string& text) {
               const auto numbers = parse_numbers(text, ".", "--metal-version MAJOR.MINOR");
               metal.metal_version = {numbers[0], numbers[1]};
             });
    add_each("--bind", "GROUP:BINDING=SLOT", "Choose a resource's slot",
             [&](const std::string& text) {
               const auto [group, binding, slot] =
                   parse_numbers(text, ":=", "--bind GROUP:BINDING=SLOT");
               metal.bindings.push_back({group, binding, slot});
             });
    add_each("--sizes-slot", "SLOT", "The buffer slot of the sizes of buffers",
             [&](const std::string& text) {
               metal.sizes_slot = parse_numbers(text, "", "--sizes-slot NUMBER")[0];
             });
    add_each("--immediates-slot", "SLOT", "The buffer slot of the immediates",
             [&](const std::string& text) {
               metal.immediates_slot = parse_numbers(text, "", "--immediates-slot NUMBER")[0];
             });
    app_.add_flag_callback(
        "--no-function-constants", [&] { metal.function_constants = false; },
        "Give overrides that are not fixed their defaults");
    add_each("--no-safety", "NAME,...", "Switch off any of these measures:\n" + safety_names("\n"),
             [&](const std::string& text) { switch_off(metal.safety, text); })
        ->delimiter(',');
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
