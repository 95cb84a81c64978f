#include "arguments.h"

#include <limits>
#include <utility>

#include <fmt/format.h>

#include "mission/load.h"
#include "mission/named.h"
#include "mission/setup_options.h"

namespace sortie::python {
namespace {

[[noreturn]] void wrong_type(std::string_view name, std::string_view wanted, py::handle value) {
  throw py::type_error(fmt::format("{} must be {}, not {}", name, wanted, Py_TYPE(value.ptr())->tp_name));
}

template <typename T, typename Error = py::value_error>
T read_integer(std::string_view name, py::handle value, T min, T max) {
  if (PyIndex_Check(value.ptr()) == 0) wrong_type(name, "an integer", value);
  py::detail::make_caster<T> caster;
  if (caster.load(value, /*convert=*/false) && T{caster} >= min && T{caster} <= max) return caster;
  throw Error(fmt::format("{} must be from {} to {}, not {}", name, min, max, std::string(py::str(value))));
}

void read_setting(std::string_view name, py::handle value, sim::FieldInfo range, int& out) {
  out = read_integer<int>(name, value, range.min, range.max);
}

void read_setting(std::string_view name, py::handle value, sim::FieldInfo /*range*/, bool& out) {
  if (!py::isinstance<py::bool_>(value)) wrong_type(name, "True or False", value);
  out = value.cast<bool>();
}

template <sim::Enumeration T>
void read_setting(std::string_view name, py::handle value, sim::FieldInfo /*range*/, T& out) {
  static constexpr auto kWords = names(T{});
  if (!py::isinstance<py::str>(value)) wrong_type(name, "a string", value);
  const std::string word = py::str(value);
  const auto index = mission::find_word(kWords, word);
  if (!index) throw py::value_error(mission::unknown_word(name, word, kWords));
  out = static_cast<T>(*index);
}

void read_switches(py::handle switches, std::vector<sim::SwitchSetting>& out) {
  if (!py::isinstance<py::dict>(switches)) wrong_type("switches", "a dict", switches);
  for (const auto& [name, on] : py::reinterpret_borrow<py::dict>(switches)) {
    sim::SwitchSetting& setting = out.emplace_back();
    read_setting("switch", name, {}, setting.name);
    read_setting(sim::name_of(setting.name), on, {}, setting.on);
  }
}

void read_game_setting(const std::string& name, py::handle value, sim::Game& game) {
  std::vector<std::string_view> known{"rules", "seed", "switches"};
  sim::Game::fields([&](std::string_view field, auto member, sim::FieldInfo range) {
    known.push_back(field == "time_limit" ? "ticks" : field);
    if (known.back() == name) read_setting(name, value, range, game.*member);
  });
  if (std::ranges::count(known, name) == 0)
    throw py::type_error(mission::unknown_word("setting", name, known));
}

sim::Mission read_mission(py::handle mission) {
  const bool layered = py::isinstance<py::list>(mission) || py::isinstance<py::tuple>(mission);
  std::vector<std::string> layers;
  for (const py::handle layer : layered ? py::tuple(mission.cast<py::object>()) : py::make_tuple(mission)) {
    py::detail::make_caster<std::filesystem::path> path;
    if (!path.load(layer, /*convert=*/true)) wrong_type("mission", "a name, a path or a list of them", layer);
    layers.push_back(static_cast<std::filesystem::path&>(path).string());
  }
  mission::Loaded loaded = mission::load_layers(layers);
  for (const mission::Diagnostic& warning : loaded.warnings)
    if (PyErr_WarnEx(PyExc_UserWarning, to_string(warning).c_str(), 1) != 0) throw py::error_already_set();
  return std::move(loaded.mission);
}

}  // namespace

int read_seat(const sim::Stage& stage, py::handle seat) {
  return read_integer<int, py::index_error>("seat", seat, 0, stage.seats() - 1);
}

sim::Input read_keys(py::handle keys) {
  return read_integer<sim::Input>("keys", keys, 0, std::numeric_limits<sim::Input>::max());
}

pilot::Skill read_skill(py::handle skill) {
  pilot::Skill read{};
  read_setting("skill", skill, {}, read);
  return read;
}

std::uint64_t read_seed(py::handle seed) {
  return read_integer<std::uint64_t>("seed", seed, 0, std::numeric_limits<std::uint64_t>::max());
}

sim::Setup read_setup(py::handle mission, py::handle seats, const py::dict& settings) {
  sim::Mission loaded = mission::with_time_limit(read_mission(mission));
  mission::SetupOptions options;
  for (const auto& [key, value] : settings) {
    const std::string name = py::str(key);
    if (name == "rules")
      read_setting(name, value, {}, options.ruleset.emplace());
    else if (name == "seed")
      options.seed = read_seed(value);
    else if (name == "switches")
      read_switches(value, options.switches);
    else
      read_game_setting(name, value, loaded.game);
  }
  return mission::make_setup(options, std::move(loaded), read_integer("seats", seats, 1, sim::kMaxSeats));
}

}  // namespace sortie::python
