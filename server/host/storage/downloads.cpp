#include "host/storage/downloads.h"

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "recording/file.h"
#include "view/film.h"
#include "wire/framing.h"

namespace sortie::host {
namespace {

constexpr std::size_t kPartBytes = 60'000;

}  // namespace

void read_part(disk::Disk& disk, const std::filesystem::path& recording, std::uint64_t offset,
               v1::RecordingPart& out) try {
  const recording::Source file = recording::open_source(recording, disk);
  if (offset > file.size)
    throw wire::ProtocolError(v1::Error::INVALID, fmt::format("the recording has only {} bytes", file.size));
  out.set_data(std::string(file.read(offset, std::min<std::uint64_t>(kPartBytes, file.size - offset))));
  out.set_offset(offset);
  out.set_total_bytes(file.size);
} catch (const recording::FileError&) {
  throw wire::ProtocolError(v1::Error::NOT_FOUND, "the recording can no longer be read");
}

void read_film(disk::Disk& disk, const std::filesystem::path& recording, sim::Tick from, v1::Film& out) {
  try {
    recording::Playback playback = recording::open_playback(recording, disk);
    playback.seek(from);
    view::write_film(playback, playback.last_tick(), out);
  } catch (const recording::FileError&) {  // Its message has the server's path in it.
    throw wire::ProtocolError(v1::Error::NOT_FOUND, "the recording cannot be read");
  }
}

}  // namespace sortie::host
