#include "host/storage/downloads.h"

#include <algorithm>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "recording/file.h"
#include "view/film.h"
#include "wire/framing.h"

namespace sortie::host {
namespace {

constexpr std::size_t kPartBytes = 60'000;

}  // namespace

void read_part(const std::filesystem::path& recording, std::uint64_t offset, v1::RecordingPart& out) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(recording, error);
  if (!error && offset > size)
    throw wire::ProtocolError(v1::Error::INVALID, fmt::format("the recording has only {} bytes", size));
  std::string& data = *out.mutable_data();
  data.resize(std::min<std::uintmax_t>(kPartBytes, size - offset));
  std::ifstream file(recording, std::ios::binary);
  if (error || !file.seekg(static_cast<std::streamoff>(offset)).read(data.data(), std::ssize(data)))
    throw wire::ProtocolError(v1::Error::NOT_FOUND, "the recording can no longer be read");
  out.set_offset(offset);
  out.set_total_bytes(size);
}

void read_film(const std::filesystem::path& recording, sim::Tick from, v1::Film& out) {
  try {
    recording::Playback playback = recording::open_playback(recording);
    playback.seek(from);
    view::write_film(playback, playback.last_tick(), out);
  } catch (const recording::FileError&) {  // Its message has the server's path in it.
    throw wire::ProtocolError(v1::Error::NOT_FOUND, "the recording cannot be read");
  }
}

}  // namespace sortie::host
