// Servers that play, record, save and resume on a disk that does all the harm it can.
#include <set>

#include <gmock/gmock.h>

#include "recording/sha256.h"
#include "stepped_server.h"
#include "support/storms.h"

namespace sortie::host {
namespace {

using namespace std::chrono_literals;

struct StormCounts {
  int announced = 0;
  int resumed = 0;
  int postponed = 0;
  int set_aside = 0;
  int crashes = 0;
  int power_losses = 0;
  int errors = 0;
};

std::string in_folder(const std::string& name) { return std::string(kFolder) + '/' + name; }

// Of the bytes that are as they were written. Empty if not even the header is.
std::optional<recording::Playback> open_intact(const FakeDisk::Node& file) {
  try {
    return recording::Playback(recording::from_bytes(file.bytes.substr(0, file.intact)));
  } catch (const recording::BadRecording&) {
    return std::nullopt;
  }
}

class Storm {
 public:
  Storm(std::uint32_t seed, StormCounts& counts) : machine_(seed), counts_(counts) {
    disk_.before_rename = std::bind_front(&Storm::check_set_aside, this);
  }

  void play() {
    for (int life = 0; life < 3 && !testing::Test::HasFailure(); ++life) {
      live();
      stop();
    }
    disk_.faults = {};
    start();
    check_all_came_back();
    check_it_heals();
    check_index();
    server_.reset();
    disk_.lose_power();
    check_announced();
    counts_.announced += std::ssize(machine_.announced);
    counts_.errors += disk_.errors;
  }

 private:
  bool chance(int one_in) { return disk_.draw(one_in) == 0; }

  void change_faults() {
    disk_.faults = {.errors_per_mille = chance(3) ? disk_.draw(100) : 0,
                    .failed_syncs_per_mille = chance(3) ? 300 : 0,
                    .short_transfers = chance(2),
                    .full = chance(8),
                    .read_only = chance(12),
                    .descriptors = chance(4) ? disk_.draw(14) : 1000};
  }

  void live() {
    try {
      change_faults();
      disk_.faults.errors_per_mille /= 5;  // Or few starts would get as far as a round.
      if (chance(8)) disk_.calls_until_crash = disk_.draw(100);
      start();
      if (chance(6)) server_->backlog()->limit = 1500;
      if (chance(2)) disk_.calls_until_crash = disk_.draw(300);
      for (int steps = 10 + disk_.draw(60); steps > 0; --steps) step();
      if (chance(4)) {
        server_->suspend_all();
        server_->work();
      }
    } catch (const Crash&) {
      ++counts_.crashes;
    } catch (const disk::FileError&) {
      ASSERT_FALSE(server_) << "only a start may fail";
    }
    counts_.postponed += std::ssize(owed_rounds_);
  }

  void start() {
    server_.emplace(machine_);
    for (const auto& [id, tick] : server_->resumed) {
      ++counts_.resumed;
      const auto owed = owed_rounds_.extract(id);
      EXPECT_GE(tick, owed ? owed.mapped() : 0) << id;
    }
    for (const auto& [name, hosted] : server_->matches) {
      owed_matches_.erase(name);
      EXPECT_EQ(hosted.store == nullptr || hosted.store->password_digest() == "salt:digest",
                hosted.store == nullptr || name.starts_with("private"));
      if (has_lost_power_ || !hosted.match || hosted.match->roster().phase() != v1::PHASE_RUNNING) continue;
      EXPECT_EQ(hosted.player->seat, 1) << name;
    }
  }

  void step() {
    const bool stalled = (stalled_steps_ = std::max(stalled_steps_ - 1, 0)) > 0;
    server_->play(stalled && chance(4) ? 6s : 100ms);
    if (chance(4)) server_->check();
    if (chance(3)) use_a_match();
    if (chance(15)) change_faults();
    if (chance(60)) stalled_steps_ = disk_.draw(20);
    if (chance(150)) take_folder_away();
    if (stalled) return;
    for (int left = disk_.draw(3); left > 0; --left) server_->run_job();
    if (chance(2)) server_->drain_one();
    if (chance(2)) server_->commit_one();
    if (!chance(25)) return;
    try {
      server_->library().refresh(/*thorough=*/false);
      server_->library().read_next_summary();
    } catch (const disk::FileError&) {  // NOLINT(bugprone-empty-catch): the next one makes up for it.
    }
  }

  void use_a_match() {
    std::vector<SteppedServer::Hosted*> open;
    for (auto& [name, hosted] : server_->matches)
      if (hosted.match) open.push_back(&hosted);
    if (open.empty() || (open.size() < 2 && chance(4))) {
      server_->create((chance(3) ? "private" : "open") + std::to_string(++matches_made_));
      return;
    }
    SteppedServer::Hosted& hosted = *open[disk_.draw(open.size())];
    server_->order(hosted, chance(20)   ? v1::Order::END
                           : chance(10) ? v1::Order::END_ROUND
                                        : v1::Order::START);
  }

  // What was finished goes with it, and so does what only waited there for the next start.
  void take_folder_away() {
    check_announced();
    for (const auto& [path, node] : disk_.names())
      if (!node->locked) taken_away_.insert(path);
    owed_rounds_.clear();
    owed_matches_.clear();
    beside_set_aside_.clear();
    disk_.move_away(kFolder);
  }

  // Notes what the next start owes: each match that is saved whole, and each round that it or a seat has a
  // claim to.
  void stop() {
    server_.reset();
    disk_.calls_until_crash = -1;
    if (chance(3)) {
      ++counts_.power_losses;
      has_lost_power_ = true;
      disk_.lose_power();
      owed_rounds_.clear();
      owed_matches_.clear();
    }
    std::string states;
    for (const auto& [path, node] : disk_.names()) {
      if (!path.ends_with("/state") || path.starts_with(in_folder("set-aside")) ||
          is_damaged_match(path.substr(0, path.rfind('/')))) {
        continue;
      }
      states += node->bytes;
      const std::size_t name = node->bytes.find('\n', node->bytes.find('\n') + 1) + 1;
      owed_matches_.insert(node->bytes.substr(name, node->bytes.find('\n', name) - name));
    }
    for (const auto& [name, file] : recordings()) {
      const std::string path = in_folder(name);
      if (disk_.find(path + ".seats") == nullptr && states.find('\n' + name + '\n') == std::string::npos)
        continue;
      const std::optional<recording::Playback> playback = open_intact(*file);
      if (playback && !is_garbled(path) && !recording::is_finished(recording::from_bytes(file->bytes)))
        owed_rounds_[playback->label().match_id] = playback->last_tick();
    }
  }

  [[nodiscard]] std::map<std::string, const FakeDisk::Node*> recordings() const {
    std::map<std::string, const FakeDisk::Node*> found;
    for (const auto& [path, node] : disk_.names())
      if (path.ends_with(".sortie") && path.find('/') == path.rfind('/'))
        found[path.substr(path.find('/') + 1)] = node.get();
    return found;
  }

  [[nodiscard]] bool is_damaged_match(const std::string& folder) const {
    return std::ranges::any_of(disk_.names(), [&](const auto& entry) {
      return entry.second->damaged() && entry.first.starts_with(folder + '/');
    });
  }

  [[nodiscard]] bool is_garbled(const std::string& recording) const {
    const FakeDisk::Node* const lock = disk_.find(recording + ".lock");
    return disk_.find(recording)->garbled || (lock != nullptr && lock->damaged());
  }

  void check_set_aside(const std::string& from, const std::string& to) {
    if (!to.starts_with(in_folder("set-aside")) || from.ends_with(".seats") || from.ends_with(".lock"))
      return;
    ++counts_.set_aside;
    EXPECT_TRUE(from.ends_with(".sortie") ? is_garbled(from) || !open_intact(*disk_.find(from))
                                          : is_damaged_match(from))
        << from << " is sound, and is set aside";
    for (const char* extension : {".seats", ".lock"})
      if (disk_.find(from + extension) != nullptr) beside_set_aside_.emplace(to, extension);
  }

  void check_all_came_back() const {
    EXPECT_THAT(owed_rounds_, testing::IsEmpty()) << "these rounds could have been resumed";
    EXPECT_THAT(owed_matches_, testing::IsEmpty()) << "these matches could have been restored";
    for (const auto& [path, extension] : beside_set_aside_)
      EXPECT_TRUE(!disk_.find(path) || disk_.find(path + extension)) << path << " has lost its " << extension;
    for (const auto& [name, file] : recordings()) {
      EXPECT_FALSE(file->bytes.empty()) << name;
      EXPECT_EQ(disk_.find(in_folder(name) + ".lock") != nullptr, name.starts_with("private")) << name;
    }
  }

  // After a last spell of faults, and with no restart, every round is on the disk up to its latest tick.
  void check_it_heals() {
    change_faults();
    for (int steps = 0; steps < 12; ++steps) step();
    disk_.faults = {};
    server_->settle();
    EXPECT_EQ(server_->metrics().unready_reason(), "");
    std::map<std::string, sim::Tick> resumable;
    for (const auto& [name, file] : recordings()) {
      if (disk_.find(in_folder(name) + ".seats") == nullptr) continue;
      const recording::Playback playback = open_intact(*file).value();
      resumable[playback.label().match_id] = playback.last_tick();
    }
    std::map<std::string, sim::Tick> playing;
    for (const auto& [name, hosted] : server_->matches)
      if (hosted.match && hosted.match->roster().phase() == v1::PHASE_RUNNING)
        playing[hosted.match->roster().match_id()] = hosted.match->world().tick;
    EXPECT_EQ(resumable, playing);
  }

  void check_index() {
    Library& library = server_->library();
    library.refresh(/*thorough=*/false);
    while (library.read_next_summary()) {
    }
    std::map<std::string, std::uint64_t> finished;
    std::uint64_t total = 0;
    for (const auto& [name, file] : recordings()) {
      total += file->bytes.size();
      if (recording::is_finished(recording::from_bytes(file->bytes))) finished[name] = file->bytes.size();
    }
    EXPECT_EQ(library.total_bytes(), total);
    std::map<std::string, std::uint64_t> listed;
    const v1::RecordingList all = library.list(/*with_private=*/true);
    for (const v1::RecordingFile& file : all.recordings()) listed[file.name()] = file.bytes();
    EXPECT_EQ(listed, finished);

    std::set<std::string> found;
    v1::SearchRecordings everything;
    everything.set_limit(RecordingIndex::kMaxPageRows);
    const v1::RecordingPage page = library.search(everything, {});
    for (const v1::RecordingSummary& summary : page.recordings()) found.insert(summary.name());
    for (const auto& [name, bytes] : finished) {
      if (disk_.find(in_folder(name))->damaged()) continue;
      EXPECT_EQ(found.contains(name), name.starts_with("open")) << name;
    }
    for (const std::string& name : found) EXPECT_TRUE(finished.contains(name)) << name;
  }

  void check_announced() const {
    for (const auto& [name, sha256] : machine_.announced) {
      const std::string path = in_folder(name);
      if (taken_away_.contains(path)) continue;
      ASSERT_NE(disk_.find(path), nullptr) << name << " was announced";
      recording::Sha256 digest;
      digest.add(disk_.find(path)->bytes);
      ASSERT_EQ(digest.finish(), sha256) << name;
      recording::Playback playback(recording::from_bytes(disk_.find(path)->bytes));
      playback.seek_to_end();
      EXPECT_TRUE(playback.finished() && !playback.flaw()) << name;
      if (!name.starts_with("private")) continue;
      ASSERT_NE(disk_.find(path + ".lock"), nullptr) << name;
      EXPECT_EQ(disk_.find(path + ".lock")->bytes, "salt:digest\n") << name;
    }
  }

  Machine machine_;
  FakeDisk& disk_ = machine_.disk;
  StormCounts& counts_;
  std::optional<SteppedServer> server_;
  int matches_made_ = 0;
  int stalled_steps_ = 0;
  bool has_lost_power_ = false;
  std::map<std::string, sim::Tick> owed_rounds_;  // By id, with the ticks that are intact.
  std::set<std::string> owed_matches_;
  std::set<std::string> taken_away_;
  std::set<std::pair<std::string, std::string>> beside_set_aside_;
};

TEST(DiskStorm, WhatIsAnnouncedIsStoredAndWhatCanBeResumedIs) {
  StormCounts counts;
  const std::uint32_t storms =
      support::play_storms(200, [&](std::uint32_t seed) { Storm(seed, counts).play(); });
  if (storms >= 100 && !HasFailure()) {
    EXPECT_THAT(
        (std::array{counts.announced, counts.resumed, counts.postponed, counts.set_aside, counts.crashes}),
        testing::Each(testing::Gt(0)));
  }
  std::cout << storms << " storms: " << counts.errors << " failed calls, " << counts.crashes
            << " crashes in mid-step, " << counts.power_losses << " losses of power; " << counts.announced
            << " recordings announced, " << counts.resumed << " rounds resumed, " << counts.postponed
            << " left for a later start, " << counts.set_aside << " files set aside\n";
}

}  // namespace
}  // namespace sortie::host
