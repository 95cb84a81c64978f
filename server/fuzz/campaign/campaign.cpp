#include "fuzz/campaign/campaign.h"

#include <atomic>
#include <chrono>
#include <future>
#include <map>
#include <mutex>

#include "fuzz/finding/shrink.h"

namespace sortie::fuzz {
namespace {

constexpr std::chrono::milliseconds kPollInterval{20};

// The brute-force search costs the square of the things, so a crowded world is checked on fewer ticks.
std::uint64_t ticks_between_checks(const sim::World& world) {
  constexpr std::uint64_t kThingsCheckedEveryTick = 512;
  const auto things = static_cast<std::uint64_t>(world.thing_count());
  return 1 + things * things / (kThingsCheckedEveryTick * kThingsCheckedEveryTick);
}

// Runs `work` on so many threads, and `meanwhile` on this one. If any of them throws, `stop` tells the
// others.
void work_in_parallel(int jobs, std::atomic<bool>& stop, const std::function<void()>& work,
                      const std::function<void()>& meanwhile) {
  const auto guarded = [&](const std::function<void()>& task) {
    try {
      task();
    } catch (...) {
      stop = true;
      throw;
    }
  };
  std::vector<std::future<void>> workers;
  guarded([&] {
    while (std::ssize(workers) < jobs) workers.push_back(std::async(std::launch::async, guarded, work));
    for (std::future<void>& worker : workers) {
      while (worker.wait_for(kPollInterval) != std::future_status::ready) meanwhile();
      worker.get();
    }
  });
}

class CampaignRunner {
 public:
  explicit CampaignRunner(const Campaign& campaign)
      : campaign_(campaign), stats_(empty_stats(*campaign.source.stage)) {}

  void work(const std::atomic<bool>& stop) {
    Source source = campaign_.source;
    Explorer explorer;
    InvariantChecker checker;
    SearchStats stats = empty_stats(*source.stage);
    for (std::uint64_t run = next_run(); run < campaign_.runs && !stop; run = next_run()) {
      std::uint64_t played = 0;
      bool whole = true;
      source.play_run(run, [&](const Scene& scene) {
        whole = !stop;
        if (whole) {
          const std::uint64_t schedules_before = stats.schedules();
          Witnesses witnesses;
          explorer.explore(scene, search_for(scene), stats, witnesses);
          if (played++ % ticks_between_checks(scene.world) == 0) checker.check(scene, witnesses);
          schedules_ += stats.schedules() - schedules_before;
          record(scene, run, witnesses);
        }
        return whole;
      });
      runs_ += whole ? 1 : 0;
    }
    const std::scoped_lock lock(mutex_);
    stats_.add(stats);
  }

  Progress progress() {
    const std::scoped_lock lock(mutex_);
    return {runs_, schedules_, cases_.size()};
  }

  Results take_results() {
    const auto [index, count] = campaign_.shard;
    const std::uint64_t due =
        campaign_.runs / count + (campaign_.runs % count > static_cast<std::uint64_t>(index) ? 1 : 0);
    Results results{.runs = runs_, .stopped = runs_ < due, .stats = std::move(stats_)};
    for (auto& [signature, found] : cases_) results.cases.push_back(std::move(found));
    return results;
  }

 private:
  std::uint64_t next_run() { return taken_++ * campaign_.shard.count + campaign_.shard.index; }

  [[nodiscard]] Search search_for(const Scene& scene) const {
    Search search = campaign_.search;
    if (const auto& reorders = campaign_.source.reorders)
      std::erase_if(search.points, [&](sim::ChoicePoint point) { return !reorders(scene, point); });
    return search;
  }

  void record(const Scene& scene, std::uint64_t run, Witnesses& witnesses) {
    const Occurrence occurrence{population(scene.world), run, scene.world.tick};
    for (Witness& witness : witnesses) {
      const std::scoped_lock lock(mutex_);
      Case& recorded = cases_[witness.signature.text()];
      if (recorded.count++ == 0 || occurrence < recorded.occurrence) {
        recorded.scene = scene;
        recorded.witness = std::move(witness);
        recorded.occurrence = occurrence;
      }
    }
  }

  const Campaign& campaign_;
  std::atomic<std::uint64_t> taken_ = 0;
  std::atomic<std::uint64_t> runs_ = 0;
  std::atomic<std::uint64_t> schedules_ = 0;
  std::mutex mutex_;  // guards what follows
  SearchStats stats_;
  std::map<std::string, Case> cases_;
};

}  // namespace

void minimize(Case& found, const Search& search) {
  Reproducer reproducer(found.scene, found.witness, search);
  shrink(found.scene, found.witness, reproducer);
  found.search = reproducer.search();
  found.cures = find_cures(found.scene, reproducer);
}

Results run_campaign(const Campaign& campaign, const std::function<bool(const Progress&)>& keep_going) {
  CampaignRunner runner(campaign);
  std::atomic<bool> stop = false;
  work_in_parallel(
      campaign.jobs, stop, [&] { runner.work(stop); },
      [&] {
        if (keep_going && !keep_going(runner.progress())) stop = true;
      });

  Results results = runner.take_results();
  std::atomic<bool> failed = false;
  std::atomic<std::size_t> taken = 0;
  const auto minimize_cases = [&] {
    for (std::size_t index = taken++; index < results.cases.size() && !failed; index = taken++)
      minimize(results.cases[index], campaign.search);
  };
  work_in_parallel(campaign.jobs, failed, minimize_cases, [] {});
  return results;
}

}  // namespace sortie::fuzz
