#include "client-cli/html/export.h"

#include <memory>
#include <stdexcept>

#include "codec/json.h"
#include "disk/whole_file.h"
#include "fuzz/report/formats.h"
#include "page/page.h"
#include "recording/file.h"
#include "sim/step.h"
#include "sim/world/hash.h"
#include "text/text.h"

namespace sortie::web {
namespace {

// A finding is one tick. These more, with no keys pressed, let its explosions play out.
constexpr int kAftermathTicks = 15;

std::string with_aftermath(const std::filesystem::path& finding) {
  recording::Playback playback = recording::open_playback(finding);
  const auto sink = std::make_shared<recording::ByteSink>();
  recording::Writer writer(sink, playback.world(), playback.lineup());
  while (playback.step())
    writer.add(playback.tick_inputs(), playback.world(), sim::state_hash(playback.world()));
  sim::World world = playback.world();
  sim::Scratch scratch;
  sim::Events events;
  for (int tick = 0; tick < kAftermathTicks; ++tick) {
    sim::step(world, {}, {}, scratch, events);
    writer.add({}, world, sim::state_hash(world));
  }
  writer.finish(world);
  return sink->bytes();
}

// As src/replay/offline.js reads it.
std::string page_with(const codec::Json& description, std::string_view recordings) {
  return standalone_page(gzip((codec::to_line(description) + '\n').append(recordings)));
}

}  // namespace

void prepare_to_export(const std::filesystem::path& page) {
  if (recording::is_recording(page)) {
    throw std::invalid_argument("--html " + text::quote(page.string()) +
                                " names a recording; name a .html file");
  }
  disk::prepare_to_write(page);
}

std::string export_replay(std::string_view name, std::string_view recording) {
  return page_with({{"name", name}}, recording);
}

std::string export_findings(const fuzz::Report& report) {
  codec::Json findings = codec::Json::parse(fuzz::to_json(report)).at("findings");
  std::string recordings;
  for (std::size_t index = 0; index < report.findings.size(); ++index) {
    const fuzz::Finding& finding = report.findings[index];
    findings[index]["cure"] = fuzz::cures_text(finding);
    codec::Json& sizes = findings[index]["sizes"] = codec::Json::array();
    for (const std::filesystem::path& path : {finding.replay, finding.other_replay}) {
      if (path.empty()) continue;
      const std::string bytes = with_aftermath(path);
      sizes.push_back(bytes.size());
      recordings += bytes;
    }
  }
  const codec::Json summary{{"mission", report.campaign.mission},
                            {"rules", report.campaign.rules},
                            {"runs", report.runs},
                            {"text", fuzz::to_text(report, true)}};
  return page_with({{"report", summary}, {"findings", findings}}, recordings);
}

}  // namespace sortie::web
