#include "check/reports/junit.h"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "base/text.h"

namespace ks {
namespace {

void setAttribute(pugi::xml_node node, const char* name, const std::string& value) {
  node.append_attribute(name) = printable(value).c_str();
}

void setTotals(pugi::xml_node node, const std::vector<const Verdict*>& verdicts) {
  const auto count = [&](Verdict::Status status) {
    return std::to_string(std::ranges::count(verdicts, status, &Verdict::status));
  };
  double seconds = 0;
  for (const Verdict* verdict : verdicts) seconds += verdict->seconds;
  setAttribute(node, "tests", std::to_string(verdicts.size()));
  setAttribute(node, "failures", count(Verdict::Status::Failed));
  setAttribute(node, "errors", "0");
  setAttribute(node, "skipped", count(Verdict::Status::Skipped));
  setAttribute(node, "time", fmt::format("{:.3f}", seconds));
}

void addTestCase(pugi::xml_node suite, const std::string& suiteName, const Verdict& verdict) {
  pugi::xml_node test = suite.append_child("testcase");
  setAttribute(test, "name", verdict.scene);
  setAttribute(test, "classname", suiteName);
  setAttribute(test, "time", fmt::format("{:.3f}", verdict.seconds));
  if (verdict.speedRatio) {
    pugi::xml_node property = test.append_child("properties").append_child("property");
    setAttribute(property, "name", "speed_ratio");
    setAttribute(property, "value", fmt::format("{:.3f}", *verdict.speedRatio));
  }
  if (verdict.status() == Verdict::Status::Skipped)
    setAttribute(test.append_child("skipped"), "message", verdict.skipReason);
  if (verdict.status() != Verdict::Status::Failed) return;
  pugi::xml_node failure = test.append_child("failure");
  setAttribute(failure, "type", kindName(verdict.findings.front().kind));
  setAttribute(failure, "message", verdict.findings.front().diagnostic.message);
  failure.text() = printable(verdict.explanation()).c_str();
}

}  // namespace

std::string formatJunit(const std::vector<Suite>& suites) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  std::vector<const Verdict*> all;
  for (const Suite& suite : suites) {
    pugi::xml_node node = root.append_child("testsuite");
    setAttribute(node, "name", suite.name);
    std::vector<const Verdict*> own;
    for (const Verdict& verdict : suite.verdicts) {
      addTestCase(node, suite.name, verdict);
      own.push_back(&verdict);
      all.push_back(&verdict);
    }
    setTotals(node, own);
  }
  setTotals(root, all);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace ks
