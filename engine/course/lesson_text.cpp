#include "course/lesson_text.h"

#include <kernelscope/diagnostic.h>

#include <algorithm>
#include <optional>

#include "base/text.h"
#include "course/host_code.h"
#include "platform/paths.h"

namespace ks {
namespace {

constexpr std::size_t kTerminalColumns = 79;

// What follows "// ", if the line is part of a lesson's text.
std::optional<std::string_view> commentText(std::string_view line) {
  line = trim(line);
  if (!line.starts_with("//") || line.starts_with("//@")) return std::nullopt;
  return line.substr(line.starts_with("// ") ? 3 : 2);
}

std::optional<std::string_view> afterLabel(std::string_view text, std::string_view label) {
  if (lowercase(text.substr(0, label.size())) != label) return std::nullopt;
  return trim(text.substr(label.size()));
}

bool isCodeLine(std::string_view text) {
  return text.starts_with("  ") || text.starts_with('\t');
}

// The number of "2. Then...", or 0. A sentence may end in a number, and a line break before that.
int itemNumber(const Passage& passage, std::string_view text, bool startsParagraph) {
  const std::size_t stop = text.find(". ");
  if (stop == 0 || stop > 2 || text.find_first_not_of("0123456789") != stop) return 0;
  const int number = static_cast<int>(parseInteger(text.substr(0, stop)).value_or(0));
  if (startsParagraph || passage.empty()) return number;
  const TextBlock& before = passage.back();
  const bool follows = number == 1 ? before.text.ends_with(':') : before.number == number - 1;
  return follows ? number : 0;
}

TextBlock figureWith(std::string_view caption) {
  const std::string first(caption.substr(0, caption.find(' ')));
  const bool namesPicture = hasSuffix(first, ".png") || hasSuffix(first, ".jpg") || hasSuffix(first, ".jpeg");
  if (!namesPicture) return {TextBlock::Kind::Figure, std::string(caption)};
  return {.kind = TextBlock::Kind::Figure,
          .text = std::string(trim(caption.substr(first.size()))),
          .picture = first};
}

void addTextLine(Passage& passage, std::string_view text, bool startsParagraph) {
  using Kind = TextBlock::Kind;
  const auto follows = [&](Kind kind) { return !passage.empty() && passage.back().kind == kind; };
  if (text.empty()) return;
  const bool isCaption = follows(Kind::Figure) && passage.back().grid.empty();
  const bool isSentence = follows(Kind::Prose) || isCaption;
  if (text.starts_with("- ")) {
    passage.push_back({Kind::ListItem, std::string(trim(text.substr(2)))});
  } else if (const int number = itemNumber(passage, text, startsParagraph); number > 0) {
    passage.push_back({Kind::ListItem, std::string(trim(text.substr(text.find(' ')))), number});
  } else if (const auto caption = afterLabel(text, "figure:"); caption && startsParagraph) {
    passage.push_back(figureWith(*caption));
  } else if (!startsParagraph && (follows(Kind::ListItem) || (isSentence && !isCodeLine(text)))) {
    passage.back().text.append(" ").append(trim(text));
  } else if (!isCodeLine(text)) {
    passage.push_back({Kind::Prose, std::string(trim(text))});
  } else {
    text.remove_prefix(text.starts_with('\t') ? 1 : 2);
    if (follows(Kind::Figure) && passage.back().picture.empty() && (isCaption || !startsParagraph))
      passage.back().grid.append(isCaption ? "" : "\n").append(text);
    else if (follows(Kind::Code))
      passage.back().text.append(startsParagraph ? "\n\n" : "\n").append(text);
    else
      passage.push_back({Kind::Code, std::string(text)});
  }
}

std::string wrappedForTerminal(std::string_view text, std::string_view firstIndent) {
  std::string wrapped(firstIndent);
  std::size_t lineStart = 0;
  for (const std::string_view word : split(text, ' ')) {
    const std::size_t used = wrapped.size() - lineStart;
    if (used > firstIndent.size() && used + 1 + word.size() > kTerminalColumns) {
      lineStart = wrapped.size() + 1;
      wrapped += "\n" + std::string(firstIndent.size(), ' ');
    } else if (used > firstIndent.size()) {
      wrapped += ' ';
    }
    wrapped += word;
  }
  return wrapped + "\n";
}

std::string indentedForTerminal(std::string_view code) {
  std::string indented;
  for (const std::string_view line : split(code, '\n'))
    indented.append(line.empty() ? "" : "    ").append(line).append("\n");
  return indented;
}

std::string formatBlock(const TextBlock& block) {
  if (block.kind == TextBlock::Kind::Code) return indentedForTerminal(block.text);
  if (block.kind == TextBlock::Kind::Figure) {
    const std::string file = block.picture.empty() ? "" : fmt::format(" ({})", block.picture);
    return wrappedForTerminal("Figure: " + block.text + file, "") +
           (block.grid.empty() ? "" : "\n" + indentedForTerminal(block.grid));
  }
  if (block.number > 0) return wrappedForTerminal(block.text, fmt::format("{:3}. ", block.number));
  if (block.kind != TextBlock::Kind::HostCode)
    return wrappedForTerminal(block.text, block.kind == TextBlock::Kind::ListItem ? "  - " : "");
  std::vector<std::string> steps;
  for (const HostStep& step : sharingSteps())
    steps.push_back(fmt::format("{}, in {}:\n\n{}", step.name, step.file, indentedForTerminal(step.source)));
  return join(steps, "\n");
}

}  // namespace

std::vector<FigureRow> rowsOf(const TextBlock& figure) {
  using Style = FigureRow::Style;
  std::vector<FigureRow> rows;
  for (const std::string_view line : split(figure.grid, '\n')) {
    if (line.empty()) continue;
    const std::size_t bar = line.find('|');
    FigureRow& row = rows.emplace_back();
    if (bar != std::string_view::npos) row.label = trim(line.substr(0, bar));
    for (const std::string_view word : split(line.substr(bar + 1), ' ')) {
      if (word.empty()) continue;
      const Style style = word == "."                                    ? Style::Empty
                          : word.starts_with('[') && word.ends_with(']') ? Style::Marked
                          : word.starts_with('(') && word.ends_with(')') ? Style::Second
                                                                         : Style::Plain;
      row.cells.push_back(
          {std::string(style == Style::Plain ? word : word.substr(1, word.size() - 2)), style});
    }
  }
  return rows;
}

bool LessonText::showsHostCode() const {
  return std::ranges::count(body, TextBlock::Kind::HostCode, &TextBlock::kind) > 0;
}

std::vector<std::string> LessonText::pictures() const {
  std::vector<std::string> names;
  const auto addFrom = [&](const Passage& passage) {
    for (const TextBlock& block : passage) {
      if (!block.picture.empty()) names.push_back(block.picture);
    }
  };
  addFrom(body);
  std::ranges::for_each(hints, addFrom);
  return names;
}

LessonText parseLessonText(std::string_view source, const std::string& file) {
  const std::vector<std::string_view> lines = split(source, '\n');
  std::vector<std::string_view> kept;
  LessonText lesson;
  bool startsParagraph = true;
  bool inHint = false;
  std::size_t at = 0;
  for (; at < lines.size(); ++at) {
    std::optional<std::string_view> text = commentText(lines[at]);
    if (!text && (!lesson.title.empty() || !trim(lines[at]).empty())) break;
    if (!text || text->empty() || lesson.title.empty()) {
      if (lesson.title.empty()) lesson.title = trim(text.value_or(""));
      if (!inHint) kept.push_back(lines[at]);
      startsParagraph = true;
      continue;
    }
    // Even with no bare line before it, so that a slip does not give a hint away.
    if (const auto hint = afterLabel(*text, "hint:")) {
      if (!inHint && commentText(kept.back()) == "") kept.pop_back();
      inHint = startsParagraph = true;
      lesson.hints.emplace_back();
      text = hint;
    } else if (inHint && startsParagraph && !isCodeLine(*text)) {
      inHint = false;
      kept.emplace_back("//");
    }
    if (const auto topic = afterLabel(*text, "host code:"); topic && !inHint) {
      if (lowercase(*topic) != "sharing") {
        reject({file, static_cast<int>(at) + 1}, "there is no host code for '{}', only for 'sharing'",
               excerpt(*topic));
      }
      lesson.body.push_back({TextBlock::Kind::HostCode});
    } else if (const auto chapter = afterLabel(*text, "chapter:");
               chapter && !inHint && lesson.body.empty()) {
      lesson.chapter = *chapter;
    } else {
      addTextLine(inHint ? lesson.hints.back() : lesson.body, *text, startsParagraph);
    }
    if (!inHint) kept.push_back(lines[at]);
    startsParagraph = false;
  }
  if (lesson.title.empty())
    reject({file, 1}, "a lesson opens with a // comment, whose first line is its title");
  kept.insert(kept.end(), lines.begin() + at, lines.end());
  lesson.handout = fmt::format("{}", fmt::join(kept, "\n"));
  return lesson;
}

std::string formatPassage(const Passage& passage) {
  std::string text;
  bool wasItem = false;
  for (const TextBlock& block : passage) {
    const bool isItem = block.kind == TextBlock::Kind::ListItem;
    if (!(std::exchange(wasItem, isItem) && isItem) && !text.empty()) text += "\n";
    text += formatBlock(block);
  }
  return text;
}

}  // namespace ks
