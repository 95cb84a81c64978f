#include <algorithm>

#include <fmt/core.h>

#include "fuzz/report/formats.h"
#include "text/text.h"

namespace sortie::fuzz {
namespace {

// For text that is printable but for its line ends. XML has no way to write the last two characters below.
std::string xml_escaped(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    if (text.starts_with("\xEF\xBF\xBE") || text.starts_with("\xEF\xBF\xBF")) {
      escaped += text[2] == '\xBE' ? "\\ufffe" : "\\uffff";
      text.remove_prefix(3);
      continue;
    }
    const char letter = text.front();
    text.remove_prefix(1);
    const bool special = letter == '<' || letter == '>' || letter == '&' || letter == '"';
    escaped += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

std::string xml_attribute(std::string_view text) { return '"' + xml_escaped(text::printable(text)) + '"'; }

class Suite {
 public:
  void pass(std::string_view name) { add(name, ""); }

  void skip(std::string_view name, std::string_view why) {
    ++skipped_;
    add(name, fmt::format("<skipped message={}/>", xml_attribute(why)));
  }

  void fail(std::string_view name, std::string_view why, std::string_view details) {
    ++failures_;
    add(name, fmt::format("<failure message={}>{}</failure>", xml_attribute(why), xml_escaped(details)));
  }

  [[nodiscard]] std::string document(std::string_view name) const {
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name={} tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n{}  "
        "</testsuite>\n</testsuites>\n",
        xml_attribute(name), tests_, failures_, skipped_, cases_);
  }

 private:
  void add(std::string_view name, std::string_view body) {
    ++tests_;
    cases_ += fmt::format("    <testcase classname=\"sortie.fuzz\" name={}>{}</testcase>\n",
                          xml_attribute(name), body);
  }

  std::string cases_;
  int tests_ = 0;
  int failures_ = 0;
  int skipped_ = 0;
};

void add_findings(const Report& report, Suite& suite) {
  for (const Finding& finding : report.findings)
    if (finding.known)
      suite.skip(finding.signature.text(), "known: " + finding.explanation);
    else
      suite.fail(finding.signature.text(), finding.explanation, to_text(finding));
  for (const sim::ChoicePoint point : report.campaign.search.points) {
    const std::string_view name = sim::name_of(point);
    if (report.stats.single[static_cast<std::size_t>(point)] == 0) {
      if (point != sim::ChoicePoint::Triggers) suite.skip(name, "no tick had a choice of this order");
    } else if (std::ranges::none_of(report.findings,
                                    [&](const Finding& found) { return found.signature.point == name; })) {
      suite.pass(name);
    }
  }
}

void add_scene(const SceneVerdict& scene, const Report& report, Suite& suite) {
  if (scene.passes()) return suite.pass(scene.file);
  const std::string reasons = to_text(scene);
  std::string details = reasons;
  for (const Finding& finding : report.findings)
    if (std::ranges::count(scene.findings, finding.signature.text()) > 0) details += '\n' + to_text(finding);
  suite.fail(scene.file, reasons.substr(0, reasons.find('\n')), details);
}

}  // namespace

std::string to_junit(const Report& report) {
  Suite suite;
  for (const SceneVerdict& scene : report.scenes) add_scene(scene, report, suite);
  if (report.scenes.empty()) add_findings(report, suite);
  for (const auto& [name, met] : report.requirements)
    if (met)
      suite.pass("require " + name);
    else
      suite.fail("require " + name, "never permuted", "");
  return suite.document(fmt::format("{} of {} under {}", report.campaign.source, report.campaign.mission,
                                    report.campaign.rules));
}

}  // namespace sortie::fuzz
