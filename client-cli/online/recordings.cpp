// sortie recordings: lists the finished recordings that a server has, and fetches one.
#include <filesystem>
#include <iostream>
#include <memory>

#include <fmt/format.h>

#include "client-cli/net/rpc_client.h"
#include "client-cli/online/commands.h"
#include "client-cli/online/connect_options.h"
#include "client-cli/online/library.h"
#include "codec/json.h"
#include "disk/file.h"
#include "recording/sha256.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

struct RecordingsSettings {
  ConnectOptions remote;
  std::string name;
  std::optional<std::filesystem::path> out;
  bool json = false;
};

command_line::ExitCode list_recordings(const RecordingsSettings& settings) {
  v1::Envelope request;
  request.mutable_list_recordings();
  const v1::Envelope answer =
      net::RpcClient(settings.remote.address(), settings.remote.match, settings.remote.credentials())
          .ask(request, v1::Envelope::kRecordingList);
  for (const v1::RecordingFile& file : answer.recording_list().recordings()) {
    std::cout << (settings.json ? codec::to_line({{"name", file.name()}, {"bytes", file.bytes()}})
                                : fmt::format("{:>10}  {}", file.bytes(), text::printable(file.name())))
              << '\n';
  }
  if (answer.recording_list().recordings().empty()) std::cerr << "There are no finished recordings.\n";
  return command_line::ExitCode::Fine;
}

// Returns the SHA-256.
std::string download(net::RpcClient& rpc, const std::string& name, disk::File& file) {
  recording::Sha256 digest;
  v1::Envelope request;
  v1::FetchRecording& fetch = *request.mutable_fetch_recording();
  fetch.set_name(text::utf8_or_latin1(name));
  for (bool whole = false; !whole;) {
    const v1::RecordingPart part = rpc.ask(request, v1::Envelope::kRecordingPart).recording_part();
    if (part.offset() != fetch.offset() || part.data().empty())
      throw std::runtime_error("the server sent a part of the recording that was not asked for");
    file.write(part.data());
    digest.add(part.data());
    fetch.set_offset(fetch.offset() + part.data().size());
    whole = fetch.offset() >= part.total_bytes();
  }
  file.commit();
  return digest.finish();
}

command_line::ExitCode fetch_recording(const RecordingsSettings& settings) {
  const std::filesystem::path name = std::filesystem::path(settings.name).filename();
  std::filesystem::path path = settings.out.value_or(name);
  if (settings.out && std::filesystem::is_directory(path)) path /= name;
  net::RpcClient rpc(settings.remote.address(), settings.remote.match, settings.remote.credentials());
  disk::File file(path, disk::OpenMode::New);
  std::string sha256;
  try {
    sha256 = download(rpc, settings.name, file);
  } catch (const std::exception&) {
    std::filesystem::remove(path);
    throw;
  }
  std::cout << (settings.json ? codec::to_line({{"file", path.string()}, {"sha256", sha256}})
                              : fmt::format("{}  {}", sha256, text::printable(path.string())))
            << '\n';
  return command_line::ExitCode::Fine;
}

}  // namespace

command_line::Command recordings_command() {
  using namespace command_line;
  auto settings = std::make_shared<RecordingsSettings>();
  const Option json = flag("--json", settings->json, "Print each recording as one line of JSON");
  const Command list{.name = "list",
                     .summary = "List a server's finished recordings, with their sizes in bytes",
                     .examples = {"sortie recordings list --server 127.0.0.1:1984"},
                     .options = settings->remote.and_access({settings->remote.server_option(), json}),
                     .run = [settings] { return list_recordings(*settings); }};
  const Command fetch{
      .name = "fetch",
      .summary = "Download a finished recording, and print its SHA-256",
      .examples = {"sortie recordings fetch duel-20270101-120000-3fa94c1e.sortie --out duel.sortie"},
      .options = settings->remote.and_access(
          {option("NAME", settings->name, "As `sortie recordings list` gives it").required(),
           option("-o,--out", settings->out, "A new file, or a folder (default: NAME, here)"),
           option("--match", settings->remote.match, "Its match, by which a proxy finds the server")
               .value_name("NAME"),
           settings->remote.server_option(), json}),
      .run = [settings] { return fetch_recording(*settings); }};
  return {.name = "recordings",
          .summary = "List, search or fetch the recordings that a server has",
          .examples = {list.examples.front(), fetch.examples.front()},
          .subcommands = {list, recordings_search_command(), recordings_leaderboard_command(), fetch}};
}

}  // namespace sortie::cli
