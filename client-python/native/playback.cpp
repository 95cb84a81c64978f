// Recordings for Python: a tick at a time, or all that is left as arrays.
#include <utility>

#include "action.h"
#include "observation.h"
#include "recording/file.h"
#include "state.h"
#include "text/text.h"
#include "world.h"

namespace sortie::python {
namespace {

struct Playback : Checked {
  recording::Playback value;
  std::string name;

  // Raises at a flaw, so that nobody takes the start of a damaged file for all of it.
  bool step() {
    if (value.step()) return true;
    if (value.flaw()) throw py::value_error(disk::about_file(name, value.flaw()->message));
    return false;
  }
};

std::optional<py::tuple> next_tick(Playback& playback) {
  World before(playback.value.world());
  if (!playback.step()) return std::nullopt;
  return py::make_tuple(std::move(before), playback.value.tick_inputs().inputs,
                        copy_of(playback.value.world(), playback.value.events()));
}

// A row for each tick on which a seat that `wants(name)` had a live plane, and its keys came in time.
py::tuple read_examples(Playback& playback, const py::function& wants) {
  std::vector<float> observations;
  std::vector<std::int64_t> actions;
  std::vector<std::string> names;
  sim::SeatSet wanted;
  Observer observer;
  for (sim::World before = playback.value.world(); playback.step(); before = playback.value.world()) {
    if (names != playback.value.lineup().names) {
      names = playback.value.lineup().names;
      wanted = {};
      for (int seat = 0; seat < std::ssize(names); ++seat)
        if (py::bool_(wants(text::utf8_or_latin1(names[seat])))) wanted |= sim::SeatSet::of(seat);
    }
    const recording::TickInputs tick = playback.value.tick_inputs();
    observer.look_at(before);
    for (const int seat : wanted - tick.late) {
      const bool flown = before.seats[seat].present || sim::pressed(tick.inputs[seat], sim::input::kJoin);
      if (!flown || !is_alive(before.plane_of(seat))) continue;
      observations.resize(observations.size() + kObservationSize);
      observer.write(seat, std::span(observations).last<kObservationSize>());
      std::ranges::copy(action_of(tick.inputs[seat], before.seats[seat].inverted()),
                        std::back_inserter(actions));
    }
  }
  const py::ssize_t rows = std::ssize(observations) / kObservationSize;
  return py::make_tuple(py::array_t<float>({rows, py::ssize_t{kObservationSize}}, observations.data()),
                        py::array_t<std::int64_t>({rows, std::ssize(kActionColumns)}, actions.data()));
}

}  // namespace

void bind_playback(py::module_& module) {
  py::class_<Playback>(module, "Playback", py::is_final())
      .def(py::init([](const std::filesystem::path& path) {
        return Playback{.value = recording::open_playback(path), .name = path.string()};
      }))
      .def_property_readonly("names", [](const Playback& playback) { return playback.value.lineup().names; })
      .def_property_readonly("first_tick",
                             [](const Playback& playback) { return playback.value.first_tick(); })
      .def_property_readonly("last_tick", [](const Playback& playback) { return playback.value.last_tick(); })
      .def("world", [](const Playback& playback) { return World(playback.value.world()); })
      .def("seek", [](Playback& playback, sim::Tick tick) { playback.value.seek(tick); })
      .def("next_tick", next_tick)
      .def("read_examples", read_examples);
}

}  // namespace sortie::python
