// The recording that this instance has open, which its entries share.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "entries/entry.h"
#include "recording/analysis/causal_chain.h"
#include "replay/event_search.h"
#include "replay/playhead.h"

namespace sortie::web {

// Each job has a playback of its own, so none disturbs another.
struct OpenRecording {
  explicit OpenRecording(recording::Source bytes) : source(std::move(bytes)) {}

  recording::Source source;
  replay::Playhead playhead{source};
  replay::EventIndex index{source};
  replay::EventSearch search{index, {}};
  std::optional<recording::Playback> tracing;
  std::optional<recording::CauseTracer> tracer;
};

OpenRecording& open_recording();

// Calls `work` at least once, and until it returns false or it is the call's `deadline`, on the page's clock.
// Returns whether the work is done.
bool work_until(const Call& call, auto&& work) {
  const double deadline = call.args.at("deadline");
  while (work())
    if (page_milliseconds() >= deadline) return false;
  return true;
}

template <sim::Enumeration T>
std::optional<T> enumerator_named(std::string_view word) {
  constexpr auto kWords = names(T{});
  const auto found = std::ranges::find(kWords, word);
  return found == kWords.end() ? std::nullopt : std::optional(static_cast<T>(found - kWords.begin()));
}

}  // namespace sortie::web
