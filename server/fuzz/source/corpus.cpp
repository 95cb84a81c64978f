#include "fuzz/source/corpus.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "sim/world/table.h"

namespace sortie::fuzz {
namespace {

constexpr int kCandidates = 8;
constexpr int kTriesForAPair = 6;
constexpr std::size_t kKindsOnOneSpot = 4;
// Sets this sequence's random numbers apart from the others of the seed.
constexpr int kCorpusStream = -1;
constexpr int kLittleTriggerWork = 60;

// No guided scene has the mission's things, so all go but those that triggers know, and one that keeps the
// number of sides.
void keep_fewest_things(const sim::Stage& stage, std::vector<sim::Placement>& things) {
  if (things.empty()) return;
  std::vector<sim::Placement> kept;
  kept.reserve(stage.objectives.members.size() + 1);
  for (const sim::StagedMember& member : stage.objectives.members) kept.push_back(things[member.placement]);
  const sim::Placement last_side = std::ranges::max(things, {}, &sim::Placement::side);
  if (!is_member(last_side, stage.kinds[stage.find_kind(last_side.kind)])) kept.push_back(last_side);
  things = std::move(kept);
}

// The first is the one with a low limit on things.
std::vector<std::shared_ptr<const sim::Stage>> with_lowered_limits(const sim::Stage& stage) {
  using sim::Limits;
  const int fewest_things = sim::kMaxSeats + 1 + static_cast<int>(stage.objectives.members.size());
  std::vector lowered{std::pair(&Limits::things, fewest_things), std::pair(&Limits::explosions, 1),
                      std::pair(&Limits::contacts, 2), std::pair(&Limits::blast_work, 8)};
  if (!stage.objectives.triggers.empty()) lowered.emplace_back(&Limits::trigger_work, kLittleTriggerWork);
  std::vector<std::shared_ptr<const sim::Stage>> stages;
  for (const auto& [limit, low] : lowered) {
    sim::Setup setup = stage.setup;
    if (limit == &Limits::things) keep_fewest_things(stage, setup.mission.things);
    setup.mission.limits.*limit = std::min(setup.mission.limits.*limit, low);
    stages.push_back(sim::make_stage(std::move(setup)));
  }
  return stages;
}

// Leaves room for one more thing. Birds do not touch each other, and these are out of the way.
void fill_with_birds(sim::World& world) {
  const sim::Stage& stage = *world.stage;
  const sim::Vector corner = sim::Vector::of(stage.width / 32, stage.mission().sky - 1);
  while (world.thing_count() < stage.mission().limits.things - 1)
    sim::add_thing(world, sim::make_thing(stage, stage.standard.bird, corner));
}

Rng rng_of_scene(const sim::Stage& stage, std::uint64_t number) {
  return {stage.setup.seed, {kCorpusStream, static_cast<std::int64_t>(number)}};
}

}  // namespace

Corpus::Corpus(std::shared_ptr<const SceneCatalog> catalog)
    : catalog_(std::move(catalog)),
      limited_stages_(with_lowered_limits(*catalog_->initial.stage)),
      met_(empty_stats(*catalog_->initial.stage).coverage) {
  for (int kind = static_cast<int>(met_.kinds.size()) - 1; kind >= 0; --kind)
    for (int other = kind; other >= 0; --other)
      pairs_to_try_.insert(pairs_to_try_.end(), kTriesForAPair, {kind, other});
}

Scene Corpus::scene(std::uint64_t number) {
  {
    const std::scoped_lock lock(mutex_);
    while (chosen_.size() < std::min(number + 1, kChosenScenes)) choose_next();
    if (number < kChosenScenes) return load(chosen_[number]);
  }
  Rng rng = rng_of_scene(*catalog_->initial.stage, number);
  Mutator mutator(*catalog_, Rng(rng.bits(), {}));
  return mutant(mutator, rng);
}

void Corpus::choose_next() {
  Rng rng = rng_of_scene(*catalog_->initial.stage, chosen_.size());
  Mutator mutator(*catalog_, Rng(rng.bits(), {}));
  // Every other scene is for pairs, for as long as any are left.
  const std::optional<std::vector<int>> kinds = chosen_.size() % 2 == 1 ? kinds_yet_to_meet() : std::nullopt;

  Scene best;
  std::vector<Feature> best_features;
  std::vector<sim::Item> best_hits;
  std::pair<std::size_t, std::size_t> best_score;
  for (int candidate = 0; candidate < kCandidates; ++candidate) {
    Scene scene = kinds ? mutator.touching(*kinds, candidate % 4 != 3) : mutant(mutator, rng);
    std::vector<Feature> features = new_features(scene);
    std::vector<sim::Item> hits;
    for (const sim::Choice& choice : trace_.choices) {
      if (choice.point != sim::ChoicePoint::Contacts) continue;
      std::ranges::copy_if(choice.items, std::back_inserter(hits), [&](const sim::Item& hit) {
        return hit.other_kind != sim::kNone &&
               met_.pairs[Coverage::pair_index(hit.kind, hit.other_kind)] == Reach::Never;
      });
    }
    if (const std::pair score(kinds ? hits.size() : 0, features.size());
        candidate == 0 || score > best_score) {
      best = std::move(scene);
      best_features = std::move(features);
      best_hits = std::move(hits);
      best_score = score;
    }
  }

  features_.insert(best_features.begin(), best_features.end());
  for (const sim::Item& hit : best_hits) met_.note(hit, Reach::Permuted);
  if (!best_features.empty() && best.world.stage == catalog_->initial.stage) kept_.push_back(chosen_.size());
  Stored stored{best.world.stage, best.world.state(), std::move(best.inputs)};
  stored.state.ground = decltype(stored.state.ground)();
  chosen_.push_back(std::move(stored));
}

// A pair that has not met, and the kinds that add the most such pairs to it.
std::optional<std::vector<int>> Corpus::kinds_yet_to_meet() {
  const auto unmet = [&](int kind, int other) {
    return met_.pairs[Coverage::pair_index(kind, other)] == Reach::Never;
  };
  while (!pairs_to_try_.empty() && !std::apply(unmet, pairs_to_try_.back())) pairs_to_try_.pop_back();
  if (pairs_to_try_.empty()) return std::nullopt;
  std::vector<int> kinds{pairs_to_try_.back().first, pairs_to_try_.back().second};
  pairs_to_try_.pop_back();
  while (kinds.size() < kKindsOnOneSpot) {
    std::pair<std::ptrdiff_t, int> best{0, sim::kNone};
    for (int kind = 0; kind < std::ssize(met_.kinds); ++kind) {
      if (std::ranges::find(kinds, kind) != kinds.end()) continue;
      const auto gain = std::ranges::count_if(kinds, [&](int other) { return unmet(kind, other); });
      if (gain > best.first) best = {gain, kind};
    }
    if (best.second == sim::kNone) break;
    kinds.push_back(best.second);
  }
  return kinds;
}

Scene Corpus::mutant(Mutator& mutator, Rng& rng) const {
  constexpr int kFreshOdds = 8;
  constexpr int kLimitOdds = 24;
  Scene scene =
      kept_.empty() || rng.one_in(kFreshOdds) ? mutator.generated() : load(chosen_[rng.pick(kept_)]);
  mutator.mutate(scene);
  if (rng.one_in(kLimitOdds)) {
    scene.world.stage = rng.pick(limited_stages_);
    if (scene.world.stage == limited_stages_.front()) fill_with_birds(scene.world);
  }
  return scene;
}

std::vector<Feature> Corpus::new_features(const Scene& scene) {
  play(scene, {}, scratch_, outcome_, &trace_);
  std::vector<Feature> features = features_of(scene.world, outcome_.events, trace_);
  std::erase_if(features, [&](Feature feature) { return features_.contains(feature); });
  return features;
}

Scene Corpus::load(const Stored& stored) const {
  sim::State state = stored.state;
  state.ground = catalog_->initial.ground;
  return {sim::restore(stored.stage, std::move(state)), stored.inputs};
}

}  // namespace sortie::fuzz
