#include "client-cli/html/export.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/gzip_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "codec/json.h"
#include "fuzz/report/formats.h"
#include "host/http/json_wire.h"
#include "page/page.h"
#include "recording/file.h"
#include "sim/step.h"
#include "view/film.h"

namespace sortie::web {
namespace {

// Of JSON, before it is compressed.
constexpr std::size_t kMaxExportedBytes = std::size_t{256} << 20;
// A finding is one tick. These more, with no keys pressed, let its explosions play out.
constexpr int kAftermathTicks = 15;

// Browsers can read gzip, and protobuf brings it.
std::string gzipped(const std::string& bytes) {
  namespace io = google::protobuf::io;
  std::string compressed;
  {
    io::StringOutputStream sink(&compressed);
    io::GzipOutputStream gzip(&sink);
    io::CodedOutputStream(&gzip).WriteString(bytes);
  }
  return compressed;
}

std::string film_line(const v1::Film& film) { return R"({"film":)" + host::to_json(film) + "}\n"; }

v1::Film film_of_finding(const std::filesystem::path& recording) {
  recording::Playback playback = recording::open_playback(recording);
  v1::Film film;
  view::write_film(playback, playback.last_tick(), film);
  sim::World world = playback.world();
  sim::Scratch scratch;
  sim::Events events;
  for (int tick = 0; tick < kAftermathTicks; ++tick) {
    const sim::World before = world;
    sim::step(world, {}, {}, scratch, events);
    view::write_film_frame(before, world, events, {}, *film.add_frames());
  }
  return film;
}

}  // namespace

std::string export_replay(recording::Playback& playback, sim::Tick until) {
  std::string lines;
  while (lines.empty() || (playback.world().tick < std::min(until, playback.last_tick()) &&
                           lines.size() < kMaxExportedBytes)) {
    v1::Film film;
    view::write_film(playback, until, film);
    if (!lines.empty()) film.clear_start();
    lines += film_line(film);
    if (film.frames().empty()) break;
  }
  return standalone_page(gzipped(lines));
}

// The report's line, and then each finding's, followed by its films.
std::string export_findings(const fuzz::Report& report) {
  const fuzz::CampaignInfo& campaign = report.campaign;
  std::string lines = codec::to_line({{"report",
                                       {{"mission", campaign.mission},
                                        {"rules", campaign.rules},
                                        {"runs", report.runs},
                                        {"text", fuzz::to_text(report, true)}}}}) +
                      '\n';
  const codec::Json findings = codec::Json::parse(fuzz::to_json(report)).at("findings");
  for (const fuzz::Finding& finding : report.findings) {
    codec::Json entry = findings[&finding - report.findings.data()];
    entry["cure"] = fuzz::cures_text(finding);
    lines += codec::to_line({{"finding", entry}}) + '\n';
    for (const std::filesystem::path& recording : {finding.replay, finding.other_replay})
      if (!recording.empty()) lines += film_line(film_of_finding(recording));
  }
  return standalone_page(gzipped(lines));
}

}  // namespace sortie::web
