#include "scene/expect.h"

#include <algorithm>
#include <iterator>
#include <limits>

#include <fmt/format.h>

#include "scene/forms.h"

namespace sortie::scene {
namespace {

std::string one_line(const Json& json) {
  std::string line;
  for (const char letter : print_json(json))
    if (letter != '\n' && (letter != ' ' || !line.ends_with(' '))) line += letter;
  return line;
}

// Some of the keys of an object, with the values that they must have.
template <typename T>
class Pattern {
 public:
  Pattern(const Field& object, const Keys<T>& keys, const sim::World& start, T blank = {})
      : start_(start), wanted_(std::move(blank)) {
    overlay(object, keys, start, wanted_);
    for (const Key<T>& key : keys)
      if (object.member(key.name)) keys_.push_back(&key);
  }

  [[nodiscard]] bool matches(const T& value) const { return agreement(value) == std::ssize(keys_); }

  [[nodiscard]] std::ptrdiff_t agreement(const T& value) const {
    return std::ranges::count_if(keys_, [&](const Key<T>* key) { return key->same(value, wanted_); });
  }

  [[nodiscard]] std::string text() const { return text_of(wanted_); }

  [[nodiscard]] std::string text_of(const T& value) const {
    Json object = Json::object();
    for (const Key<T>* key : keys_) object.add(key->name, key->write(start_, value));
    return one_line(object);
  }

 private:
  const sim::World& start_;
  T wanted_;
  std::vector<const Key<T>*> keys_;
};

class ExpectationChecker {
 public:
  ExpectationChecker(const sim::World& start, SceneFile& file)
      : start_(start), file_(file), end_(file.scene.world) {
    sim::Scratch scratch;
    sim::Events events;
    for (int tick = 0; tick < file.ticks; ++tick) {
      sim::step(end_, file.scene.inputs, {}, scratch, events);
      events_.insert(events_.end(), events.begin(), events.end());
    }
  }

  void check_scores(const Field& list) {
    const Plain<std::vector<int>> form{};
    std::vector<int> wanted;
    form.read(list, start_, wanted);
    if (wanted.size() != end_.seats.size())
      list.must_be(fmt::format("a list of {}, one for each seat", end_.seats.size()));
    std::vector<int> scores;
    std::ranges::transform(end_.seats, std::back_inserter(scores), &sim::Seat::score);
    if (scores != wanted) {
      fail(list, fmt::format("expected the scores [{}], and they are [{}]", fmt::join(wanted, ", "),
                             fmt::join(scores, ", ")));
    }
  }

  void check_state(const Field& object) {
    expect_keys(object, state_keys());
    const Pattern<sim::State> pattern(object, state_keys(), start_, start_.state());
    if (!pattern.matches(end_))
      fail(object, fmt::format("expected the state {}, and it is {}", pattern.text(), pattern.text_of(end_)));
  }

  void check_things(const Field& list) {
    std::vector<Entry> entries;
    for (const sim::Thing& thing : end_.things) {
      if (thing.exists()) {
        entries.push_back(
            {thing, thing.category == sim::Category::Plane ? end_.seats[thing.seat] : sim::Seat{}});
      }
    }
    for (const Json& item : list.elements()) check_count(list.with(item), "thing", plane_keys(), entries);
  }

  void check_events(const Field& list) {
    for (const Json& item : list.elements()) check_count(list.with(item), "event", event_keys(), events_);
  }

 private:
  template <typename T>
  void check_count(const Field& object, std::string_view noun, const Keys<T>& keys,
                   const std::vector<T>& all) {
    expect_keys(object, keys, {}, {"count"});
    const Pattern<T> pattern(object, keys, start_);
    const auto count = object.member("count", sim::between(0, std::numeric_limits<int>::max()));
    const auto found = std::ranges::count_if(all, [&](const T& each) { return pattern.matches(each); });
    if (count ? found == count->integer() : found > 0) return;
    std::string cause = fmt::format(
        "expected {} like {}, and found {}",
        count ? text::counted(count->integer(), noun) : fmt::format("some {}", noun), pattern.text(), found);
    const auto nearest =
        std::ranges::max_element(all, {}, [&](const T& each) { return pattern.agreement(each); });
    if (found == 0 && nearest != all.end() && pattern.agreement(*nearest) > 0)
      cause += "; the nearest is " + pattern.text_of(*nearest);
    fail(object, std::move(cause));
  }

  void fail(const Field& where, std::string cause) {
    file_.unmet.push_back({where.draft.file(), where.json.line, std::move(cause)});
  }

  const sim::World& start_;
  SceneFile& file_;
  sim::World end_;
  std::vector<sim::Event> events_;
};

}  // namespace

void read_expectations(const Field& expect, const sim::World& start, SceneFile& file) {
  expect.expect_keys(kExpectKeys, {});
  if (const auto findings = expect.member("findings")) {
    for (const Json& item : findings->elements()) {
      const Field signature = findings->with(item);
      if (std::ranges::count(signature.string(), '/') != 3)
        signature.must_be("a list of signatures, which look like contacts/destroy/ox/score");
      file.expected_findings.push_back(text::lower_case(signature.string()));
    }
  }
  ExpectationChecker checker(start, file);
  if (const auto scores = expect.member("scores")) checker.check_scores(*scores);
  if (const auto things = expect.member("things")) checker.check_things(*things);
  if (const auto events = expect.member("events")) checker.check_events(*events);
  if (const auto state = expect.member("state")) checker.check_state(*state);
}

}  // namespace sortie::scene
