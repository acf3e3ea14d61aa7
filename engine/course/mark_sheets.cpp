#include "course/mark_sheets.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "check/reports/html.h"
#include "check/reports/junit.h"

namespace ks {
namespace {

std::string csvText(std::string text) {
  // A spreadsheet would run it as a formula.
  if (std::string_view("=+-@").find(trim(text).substr(0, 1)) != std::string_view::npos ||
      text.starts_with('\t') || text.starts_with('\r'))
    text.insert(0, "'");
  // Some spreadsheets also cut at semicolons and tabs.
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  return fmt::format("\"{}\"", fmt::join(split(text, '"'), "\"\""));
}

std::string resultOf(const ClassMarks& marks, std::size_t student) {
  const std::string passes = fmt::format("{} of {} passed", marks.passedCount(student), marks.lessons.size());
  return marks.isWeighted()
             ? fmt::format("{}, which scores {:g} of {:g}", passes, marks.score(student), marks.fullScore())
             : passes;
}

std::string paragraphOn(const Diagnostic& doubt) {
  return fmt::format("<p>{}: {}</p>\n", escapedForHtml(fs::path(doubt.location.file).filename().string()),
                     escapedForHtml(doubt.message));
}

std::string urlOf(const std::string& fileName) {
  std::string url;
  for (const char c : fileName)
    url += isNameCharacter(c) || c == '.' || c == '-' ? std::string(1, c)
                                                      : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return url;
}

}  // namespace

std::string nameAndId(const Student& student) {
  return student.id.empty() ? student.name : fmt::format("{} ({})", student.name, student.id);
}

std::string describeIdentical(const ClassMarks& marks, const IdenticalAnswers& identical) {
  std::vector<std::string> names;
  names.reserve(identical.students.size());
  for (const std::size_t student : identical.students) names.push_back(nameAndId(marks.students[student]));
  const std::string last = names.back();
  names.pop_back();
  return fmt::format("{} and {} handed in identical answers to {}{}", join(names, ", "), last,
                     marks.lessons[identical.lesson].name(),
                     identical.areTheSolution ? ", the same as its solution" : "");
}

std::vector<Diagnostic> doubtsAbout(const ClassMarks& marks, std::size_t student) {
  const Student& who = marks.students[student];
  const std::vector<Mark>& row = marks.marks[student];
  std::vector<Diagnostic> doubts;
  const auto add = [&](const std::string& file, const std::string& message) {
    doubts.push_back({{file}, message, Severity::Warning});
  };
  for (const Diagnostic& problem : who.problems)
    add(problem.location.file, problem.message + "; it is left out");
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::string answer = fmt::format("the answer of {} to {}", nameAndId(who), marks.lessons[i].name());
    if (!row[i].otherName.empty()) add(row[i].file, "this is marked as " + answer);
    if (!row[i].isInDoubt) continue;
    const Diagnostic& doubt = row[i].verdict.findings.at(0).diagnostic;
    add(doubt.location.file, fmt::format("{} has failed: {}", answer, doubt.message));
  }
  if (!marks.unusedFiles[student].empty() && !std::ranges::all_of(row, &Mark::isPass))
    add(who.folder, fmt::format("{} also handed in {}, which no mark goes by", nameAndId(who),
                                marks.unusedFiles[student]));
  if (who.id.empty() && std::ranges::all_of(row, &Mark::isMissing))
    add(who.folder, "the folder holds no answer; --grade takes each student's own folder, as in class/*");
  return doubts;
}

std::string formatMarksCsv(const ClassMarks& marks) {
  const bool hasIds =
      std::ranges::any_of(marks.students, [](const Student& student) { return !student.id.empty(); });
  std::string csv =
      fmt::format("student{},passed,total{}", hasIds ? ",id" : "", marks.isWeighted() ? ",score,out_of" : "");
  for (const Lesson& lesson : marks.lessons) csv += "," + csvText(lesson.name());
  for (std::size_t s = 0; s < marks.students.size(); ++s) {
    csv += "\n" + csvText(marks.students[s].name) + (hasIds ? "," + marks.students[s].id : "");
    csv += fmt::format(",{},{}", marks.passedCount(s), marks.lessons.size());
    if (marks.isWeighted()) csv += fmt::format(",{:.10g},{:.10g}", marks.score(s), marks.fullScore());
    for (const Mark& mark : marks.marks[s]) csv.append(",").append(mark.word());
  }
  return csv + "\n";
}

std::string formatMarksJunit(const ClassMarks& marks) {
  std::vector<Suite> suites;
  for (std::size_t s = 0; s < marks.students.size(); ++s) {
    Suite& suite = suites.emplace_back(Suite{nameAndId(marks.students[s])});
    for (const Mark& mark : marks.marks[s]) suite.verdicts.push_back(mark.verdict);
  }
  return formatJunit(suites);
}

std::vector<std::string> feedbackFileNames(const std::vector<Student>& students) {
  constexpr std::size_t kLongestName = 100;
  std::set<std::string> taken{"index", "con", "prn", "aux", "nul"};  // Windows keeps the last four
  std::vector<std::string> names;
  for (const Student& student : students) {
    std::string stem =
        printable(student.name.substr(0, kLongestName)) + (student.id.empty() ? "" : "_" + student.id);
    std::ranges::replace_if(
        stem, [](char c) { return c > 0 && c != '-' && !isNameCharacter(c); }, '_');
    std::string name = stem;
    for (int number = 2; !taken.insert(lowercase(name)).second; ++number)
      name = fmt::format("{}-{}", stem, number);
    names.push_back(name + ".html");
  }
  return names;
}

std::string formatFeedback(const ClassMarks& marks, std::size_t student) {
  std::string body = fmt::format("<p>{}.</p>\n", resultOf(marks, student));
  for (const Diagnostic& problem : marks.students[student].problems) body += paragraphOn(problem);
  if (!marks.unusedFiles[student].empty())
    body += fmt::format("<p>No mark goes by {}.</p>\n", escapedForHtml(marks.unusedFiles[student]));
  for (const Mark& mark : marks.marks[student]) {
    body += *mark.html;
    if (!mark.otherName.empty())
      body += fmt::format("<p><small>The file that was marked is {}.</small></p>\n",
                          escapedForHtml(mark.otherName));
  }
  return htmlPage("Feedback for " + nameAndId(marks.students[student]), body);
}

std::string formatTeachersPage(const ClassMarks& marks) {
  const std::vector<std::string> pages = feedbackFileNames(marks.students);
  std::string body = "<p>This page is for the teacher. Each student's own names nobody else.</p>\n<table>\n";
  for (std::size_t s = 0; s < pages.size(); ++s) {
    body += fmt::format("<tr><td><a href=\"{}\">{}</a></td><td>{}</td></tr>\n", urlOf(pages[s]),
                        escapedForHtml(nameAndId(marks.students[s])), resultOf(marks, s));
  }
  body += "</table>\n";
  for (std::size_t s = 0; s < pages.size(); ++s) {
    for (const Diagnostic& doubt : doubtsAbout(marks, s)) body += paragraphOn(doubt);
  }
  body += "<h2>Lessons</h2>\n<table>\n";
  for (std::size_t i = 0; i < marks.lessons.size(); ++i) {
    const auto passes =
        std::ranges::count_if(marks.marks, [&](const std::vector<Mark>& row) { return row[i].isPass(); });
    body += fmt::format("<tr><td>{}. {}</td><td>{} of {} passed</td></tr>\n", marks.lessons[i].number,
                        escapedForHtml(marks.lessons[i].text.title), passes, pages.size());
  }
  body +=
      "</table>\n<h2>Identical answers</h2>\n<p>Comments and spaces aside. Short answers are often so by "
      "chance.</p>\n<ul>\n";
  for (const IdenticalAnswers& identical : marks.identical)
    body += fmt::format("<li>{}</li>\n", escapedForHtml(describeIdentical(marks, identical)));
  return htmlPage("Marks", body + (marks.identical.empty() ? "<li>None.</li></ul>\n" : "</ul>\n"));
}

}  // namespace ks
