#include "cli/describe.h"

#include <kernelscope/preset.h>

#include <CLI/App.hpp>
#include <algorithm>
#include <span>

#include "base/text.h"
#include "platform/process.h"
#include "scene/scene.h"

namespace ks {
namespace {

// An option, or with no flags an operand.
struct DescribedOption {
  std::vector<std::string> flags;
  std::string placeholder;  // empty if it takes no value
  std::string help;
  std::vector<std::string> words;  // values to offer
  bool takesPath = false;
};

struct DescribedCommand {
  std::string name;  // empty for the window
  std::string help;
  std::string operandUsage;
  DescribedOption operand;
  std::vector<DescribedOption> options;
};

using DescribedCommands = std::vector<DescribedCommand>;

std::vector<std::string> builtInInputs() {
  std::vector<std::string> names = shippedSceneNames();
  for (const Preset& preset : shippedPresets()) names.push_back(fs::path(preset.file).stem().string());
  return names;
}

// The placeholder says what to offer.
DescribedOption describeOption(const CLI::Option& option) {
  DescribedOption found{.help = option.get_description()};
  for (const std::string& letter : option.get_snames()) found.flags.push_back("-" + letter);
  for (const std::string& word : option.get_lnames()) found.flags.push_back("--" + word);
  if (option.get_items_expected_max() == 0) return found;
  const std::string& kind = found.placeholder =
      found.flags.empty() ? option.get_name(true) : option.get_type_name();
  found.takesPath =
      kind == "INPUT" || kind == "OUT" || kind == "DIR" || kind.find("FILE") != std::string::npos;
  if (kind == "INPUT") found.words = builtInInputs();
  if (kind == "SCENE") found.words = shippedSceneNames();
  if (kind == "D") found.words = {"cpu", "gpu"};
  if (kind == lowercase(kind)) {
    for (const std::string_view choice : split(kind, '|')) found.words.emplace_back(choice);
  }
  return found;
}

DescribedCommand describeCommand(const CLI::App& app) {
  DescribedCommand command;
  if (app.get_parent()) command.name = app.get_name();
  command.help = app.get_description();
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;
    if (option->nonpositional()) {
      command.options.push_back(describeOption(*option));
    } else {
      command.operand = describeOption(*option);
      const std::string& name = command.operand.placeholder;
      command.operandUsage = option->get_required() ? name : "[" + name + "]";
    }
  }
  return command;
}

std::string roffEscaped(std::string_view text) {
  std::string escaped = "\\&";  // or a leading dot would be a request
  for (const char c : text) escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : std::string(1, c);
  return escaped;
}

constexpr std::string_view kManPageEnd = R"(.SH EXIT STATUS
0 for success, 1 if a check or a run failed, 2 for bad input, 3 if there is no usable device or transport.
.SH ENVIRONMENT
.TP
.B KS_DEVICE
The default for \fB\-\-device\fR.
.TP
.B KS_NO_CACHE
If set, compiled kernels are neither read nor written.
.SH FILES
.TP
.I ~/.cache/kernelscope/
Compiled kernels. It is safe to remove.
.TP
.I ~/.config/kernelscope/
The window's settings.
.SH EXAMPLES
.nf
kernelscope new swirl && kernelscope swirl.cl
kernelscope render galaxy \-\-frames 600 \-o galaxies.mp4
kernelscope check \-\-device all \-\-junit report.xml
.fi
.SH NOTES
A scene is code. On a CPU device it runs with your rights.
.SH SEE ALSO
The manual, in \fIshare/doc/kernelscope/\fR under the prefix of the installation.
)";

std::string manPage(const DescribedCommands& commands) {
  std::string page = ".TH KERNELSCOPE 1 \"\" \"Kernelscope " KS_VERSION
                     "\"\n.SH NAME\nkernelscope \\- OpenCL kernels, live on screen\n.SH SYNOPSIS\n.nf\n";
  for (const DescribedCommand& command : commands) {
    page += fmt::format("\\fB{}\\fR {}\n", trim("kernelscope " + command.name),
                        trim("[OPTIONS] " + command.operandUsage));
  }
  page += ".fi\n";
  for (const DescribedCommand& command : commands) {
    page += command.name.empty() ? ".SH DESCRIPTION\n" : fmt::format(".SS kernelscope {}\n", command.name);
    page += roffEscaped(command.help) + "\n";
    if (!command.operandUsage.empty())
      page += fmt::format(".TP\n.I {}\n{}\n", command.operand.placeholder, roffEscaped(command.operand.help));
    for (const DescribedOption& option : command.options) {
      page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roffEscaped(join(option.flags, ", ")),
                          roffEscaped(option.placeholder), roffEscaped(option.help));
    }
    if (command.name.empty()) page += ".SH COMMANDS\n";
  }
  return page.append(kManPageEnd);
}

std::vector<std::string> commandNames(const DescribedCommands& commands) {
  return namesOf(std::span(commands).subspan(1));
}

// In a shell's `case` the window takes whatever is no command.
DescribedCommands withWindowLast(DescribedCommands commands) {
  std::reverse(commands.begin(), commands.end());
  return commands;
}

std::string bashOffer(const DescribedOption& option) {
  return fmt::format("words={} paths={}", shellQuoted(join(option.words, " ")), option.takesPath);
}

std::string bashCompletion(const DescribedCommands& commands) {
  std::string cases;
  for (const DescribedCommand& command : withWindowLast(commands)) {
    std::vector<std::string> flags;
    std::string values;
    for (const DescribedOption& option : command.options) {
      flags.insert(flags.end(), option.flags.begin(), option.flags.end());
      if (!option.placeholder.empty())
        values += fmt::format("        {}) {} flags= ;;\n", join(option.flags, "|"), bashOffer(option));
    }
    cases += fmt::format("    {})\n      {}\n      flags='{}'\n      case $3 in\n{}      esac ;;\n",
                         command.name.empty() ? "*" : command.name, bashOffer(command.operand),
                         join(flags, " "), values);
  }
  return fmt::format(R"sh(_kernelscope() {{
  local command= words paths flags
  ((COMP_CWORD > 1)) && command=${{COMP_WORDS[1]}}
  case $command in
{}  esac
  ((COMP_CWORD == 1)) && words+=' {}'
  [[ $2 == -* ]] && words=$flags paths=false
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; $paths && compgen -f -- "$2")
}}
complete -o filenames -F _kernelscope kernelscope
)sh",
                     cases, join(commandNames(commands), " "));
}

std::string zshAction(const DescribedOption& option) {
  const std::string words = fmt::format("({})", join(option.words, " "));
  if (option.words.empty()) return option.takesPath ? "_files" : " ";
  return option.takesPath ? fmt::format(R"(_alternative "names:name:{}" files:file:_files)", words) : words;
}

std::string zshEscaped(std::string_view text) {
  std::string escaped;
  for (const char c : text)
    escaped += c == '[' || c == ']' || c == ':' ? std::string{'\\', c} : std::string{c};
  return escaped;
}

std::string zshCompletion(const DescribedCommands& commands) {
  std::string script =
      "#compdef kernelscope\nlocal command=\n((CURRENT > 2)) && command=$words[2]\n"
      "case $command in\n";
  for (const DescribedCommand& command : withWindowLast(commands)) {
    if (command.name.empty())
      script += fmt::format("  *) ((CURRENT == 2)) && compadd {}\n", join(commandNames(commands), " "));
    else
      script += fmt::format("  {}) shift words; ((CURRENT--))\n", command.name);
    script += "    _arguments";
    for (const DescribedOption& option : command.options) {
      const std::string value =
          option.placeholder.empty()
              ? ""
              : fmt::format(":{}:{}", zshEscaped(option.placeholder), zshAction(option));
      for (const std::string& flag : option.flags)
        script += " \\\n      " + shellQuoted(fmt::format("*{}[{}]{}", flag, zshEscaped(option.help), value));
    }
    script += fmt::format(" \\\n      {} ;;\n", shellQuoted("*:input:" + zshAction(command.operand)));
  }
  return script + "esac\n";
}

std::string fishCompletion(const DescribedCommands& commands) {
  std::string script = "complete -c kernelscope -f\n";
  const auto add = [&](const std::string& condition, const std::string& rest) {
    script += fmt::format("complete -c kernelscope -n '{}'{}\n", condition, rest);
  };
  const auto offer = [](const DescribedOption& option) {
    return fmt::format(" {} -a {}", option.takesPath ? "-F" : "-f", shellQuoted(join(option.words, " ")));
  };
  for (const DescribedCommand& command : commands) {
    const std::string condition = command.name.empty()
                                      ? "not __fish_seen_subcommand_from " + join(commandNames(commands), " ")
                                      : "__fish_seen_subcommand_from " + command.name;
    if (!command.name.empty())
      add("__fish_use_subcommand", fmt::format(" -a {} -d {}", command.name, shellQuoted(command.help)));
    add(condition, offer(command.operand));
    for (const DescribedOption& option : command.options) {
      std::string rest;
      for (const std::string& flag : option.flags)
        rest += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
      if (!option.placeholder.empty()) rest += " -r" + offer(option);
      add(condition, rest + " -d " + shellQuoted(option.help));
    }
  }
  return script;
}

}  // namespace

std::string describeCommandLine(const CLI::App& app, const std::string& format) {
  DescribedCommands commands{describeCommand(app)};
  const auto isListed = [](const CLI::App* command) { return !command->get_group().empty(); };
  for (const CLI::App* command : app.get_subcommands(isListed)) commands.push_back(describeCommand(*command));
  if (format == "man") return manPage(commands);
  if (format == "bash") return bashCompletion(commands);
  if (format == "zsh") return zshCompletion(commands);
  if (format == "fish") return fishCompletion(commands);
  reject({}, "there is no format '{}'; choose from man, bash, zsh, fish", excerpt(format));
}

}  // namespace ks
