#include "replay/take_over.h"

#include <memory>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "recording/playback.h"
#include "text/text.h"

namespace sortie::replay {
namespace {

client::OtherSeats recorded_keys(std::shared_ptr<recording::Playback> playback) {
  return [playback = std::move(playback), bots = client::bots_of_skill(pilot::kDefaultSkill)](
             const sim::World& world, recording::TickInputs& tick) {
    if (!playback->step()) return bots(world, tick);
    tick = playback->tick_inputs();
  };
}

}  // namespace

// Nobody's id goes into the new recording, since they did not fly that.
client::PracticeOptions take_over(recording::Source source, const TakeOver& choice) {
  const std::string original = text::printable(source.name);
  const auto playback = std::make_shared<recording::Playback>(std::move(source));
  playback->seek(choice.tick);
  std::vector<std::string> names = playback->lineup().names;
  if (choice.seat < 0 || choice.seat >= std::ssize(names))
    throw std::out_of_range(fmt::format("there is no seat {}", choice.seat));
  for (int seat = 0; choice.bots && seat < std::ssize(names); ++seat)
    names[seat] = fmt::format("{}-{}", sim::name_of(*choice.bots), seat);
  names[choice.seat] = choice.name;
  return {.start = playback->world(),
          .seat = choice.seat,
          .lineup = {.names = std::move(names)},
          .label = {.match = playback->label().match, .properties = {{"taken_over_from", original}}},
          .others = choice.bots ? client::bots_of_skill(*choice.bots) : recorded_keys(playback)};
}

}  // namespace sortie::replay
