// A page of the library of recordings, which should cost the same however many there are.
#include <map>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "host/storage/library.h"
#include "support/temporary_folder.h"

namespace sortie::host {
namespace {

constexpr int kSecondsApart = 600;

// Matches of four among 40 players on three missions, of which every fifth is private.
void fill_index(const std::filesystem::path& folder, int count) {
  RecordingIndex index(folder / kIndexName);
  index.transaction([&] {
    for (int number = 0; number < count; ++number) {
      const StoredFile file{.name = fmt::format("match-{}.sortie", number), .is_private = number % 5 == 0};
      v1::RecordingSummary summary;
      summary.set_name(file.name);
      summary.set_started(number * kSecondsApart);
      summary.set_mission(fmt::format("mission {}", number % 3));
      for (int seat = 0; seat < 4; ++seat) {
        v1::PlayerScore& player = *summary.add_players();
        const int who = (number / 7 + seat * 9) % 40;
        player.set_name(fmt::format("pilot {}", who));
        player.set_id(fmt::format("{:016x}", who));
      }
      index.add(file);
      index.mark_read(file, summary, file.name);
    }
  });
}

const std::filesystem::path& folder_of(int count) {
  static std::map<int, support::TemporaryFolder> folders;
  const auto [entry, is_new] = folders.try_emplace(count);
  if (is_new) fill_index(entry->second.path(), count);
  return entry->second.path();
}

// A full page, a tenth of the way through the library.
void search_library(benchmark::State& state, const char* player, const char* mission) {
  const int count = static_cast<int>(state.range(0));
  Library library(folder_of(count), [](const LogEntry&) {}, {});
  v1::SearchRecordings request;
  request.set_player(player);
  request.set_mission(mission);
  request.set_page(fmt::format("{}/", count * 9 / 10 * kSecondsApart));
  for (auto _ : state)
    if (library.search(request, {}).next().empty()) state.SkipWithError("the page is not full");
}
BENCHMARK_CAPTURE(search_library, all, "", "")->Name("Library/Page")->Arg(1'000)->Arg(100'000);
BENCHMARK_CAPTURE(search_library, some, "pilot 7", "mission 1")
    ->Name("Library/Search")
    ->Arg(1'000)
    ->Arg(100'000);

}  // namespace
}  // namespace sortie::host
