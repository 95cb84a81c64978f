// What a check found, as data and in words.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "orderfuzz/order.h"

namespace orderfuzz {

enum class Status : std::uint8_t {
  Passed,
  DependsOnOrder,
  NotDeterministic,  // one order gave two outcomes, so nothing can be said about order
  NothingPermuted,   // the test shows nothing
};

// What became of the lists with one name, over all runs.
struct PlaceSummary {
  Place place;
  int longest = 0;
  bool permuted = false;
};

struct Result {
  Status status = Status::Passed;
  std::size_t orders = 0;   // that the search tried, the natural one included
  bool exhaustive = false;  // they were all that there are
  std::uint64_t seed = 0;
  std::vector<PlaceSummary> places;

  // The order that fails, or that was replayed.
  Swaps swaps;
  std::vector<SwapDetails> details;  // of each swap
  bool fewest = false;               // it was shown that no fewer swaps change the outcome
  bool replayed = false;

  // The two outcomes of a failure, and where they first differ if they have elements.
  std::string natural;
  std::string other;
  std::string difference;
  std::string note;

  [[nodiscard]] bool passed() const { return status == Status::Passed; }
  // For Options::replay, ORDERFUZZ_REPLAY or `orderfuzz::replay`.
  [[nodiscard]] std::string replay() const { return to_string(swaps); }
};

namespace detail {

inline std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

inline std::string place_text(const Place& place) {
  const std::string_view path = place.file;
  const std::string file(path.substr(path.find_last_of("/\\") + 1));
  return quote(place.name) + " (" + file + ':' + std::to_string(place.line) + ')';
}

inline std::string places_text(const Result& result) {
  std::string text;
  for (const PlaceSummary& each : result.places) {
    text += "  " + place_text(each.place) + ": up to " + counted(each.longest, "item") +
            (each.permuted                         ? "\n"
             : each.longest < 2 || result.replayed ? ", never permuted\n"
                                                   : ", never permuted (all independent)\n");
  }
  return text;
}

inline std::string swaps_text(const Result& result) {
  std::string text;
  for (std::size_t index = 0; index < result.details.size(); ++index) {
    const Swap& swap = result.swaps[index];
    const SwapDetails& made = result.details[index];
    const std::string first = '[' + std::to_string(swap.first) + ']';
    const std::string second = '[' + std::to_string(swap.second) + ']';
    text.append("    ").append(first).append(" with ").append(second);
    text += " of the " + counted(made.list.size, "item") + " in " + quote(swap.place) +
            (swap.occurrence == 0 ? "\n" : ", on call " + std::to_string(swap.occurrence + 1) + '\n');
    if (made.first != kUnknown) {
      text += "      " + first + ": " + made.first + '\n';
      text += "      " + second + ": " + made.second + '\n';
    }
  }
  return text;
}

inline std::string outcomes_text(const Result& result, const std::string& first, const std::string& second) {
  if (result.natural.empty() && result.other.empty()) return {};
  std::string text = "  " + first + result.natural + "\n  " + second + result.other + '\n';
  if (!result.difference.empty()) text += "  First difference at " + result.difference + '\n';
  if (result.natural == result.other && result.note.empty()) {
    text +=
        "  To see how they differ, give the outcome's type an operator<< that prints all that is compared.\n";
  }
  return text;
}

inline std::string dependence_text(const Result& result) {
  std::vector<std::string> places;
  std::string text = "the outcome depends on the order of ";
  for (const SwapDetails& made : result.details) {
    const std::string place = place_text(made.list.place);
    if (std::find(places.begin(), places.end(), place) == places.end()) {
      text += (places.empty() ? "" : " and ") + place;
      places.push_back(place);
    }
  }
  const std::size_t count = result.swaps.size();
  text += ".\n\n  " + counted(count, "swap") + (count == 1 ? " changes it" : " change it");
  if (count > 1 && !result.replayed)
    text += result.fewest ? ", and no fewer do" : ", the fewest that were found";
  return text + ":\n" + swaps_text(result) + '\n' +
         outcomes_text(result, "Natural order: ", "Swapped:       ") +
         "\n  To run just this order again: ORDERFUZZ_REPLAY=" + result.replay() + '\n';
}

inline std::string pass_text(const Result& result) {
  if (result.replayed)
    return "the order " + result.replay() + " gives the natural outcome. No other was tried.\n";
  return (result.exhaustive ? "all " + counted(result.orders, "order")
                            : counted(result.orders, "order") + ", sampled from seed " +
                                  std::to_string(result.seed) + ',') +
         " give the same outcome.\n" + places_text(result);
}

}  // namespace detail

inline std::string to_string(const Result& result) {
  std::string text = "orderfuzz: ";
  switch (result.status) {
    case Status::Passed:
      text += detail::pass_text(result);
      break;
    case Status::DependsOnOrder:
      text += detail::dependence_text(result);
      break;
    case Status::NotDeterministic:
      text +=
          "the test is not deterministic, so nothing can be said about order.\n\n  " +
          (result.swaps.empty() ? "The same order" : "The order " + result.replay()) +
          " did not run the same way twice.\n" + detail::outcomes_text(result, "One run: ", "Another: ") +
          "\n  Look for state that outlives a run, clocks, threads, addresses and unseeded random numbers.\n";
      break;
    case Status::NothingPermuted:
      text += "nothing was permuted, so the test shows nothing.\n" +
              (result.places.empty() ? "  It never called permute.\n" : detail::places_text(result));
      break;
  }
  return text + (result.note.empty() ? "" : "  " + result.note + '\n');
}

inline std::ostream& operator<<(std::ostream& out, const Result& result) { return out << to_string(result); }

}  // namespace orderfuzz
