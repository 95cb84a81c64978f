// A Batch for Python: NumPy arrays in and out, and the GIL let go meanwhile.
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "arguments.h"
#include "batch.h"
#include "gil.h"
#include "world.h"

namespace sortie::python {
namespace {

constexpr int kMaxWorlds = 1 << 16;
constexpr int kMaxThreads = 1024;

class SharedBatch : public Checked {
 public:
  SharedBatch(const World& start, int size, const py::dict& bots, int threads)
      : batch_(start.value().stage, checked("num_envs", size, kMaxWorlds),
               read_bots(*start.value().stage, bots), checked("threads", threads, kMaxThreads)) {
    if (agents().empty()) throw py::value_error("the bots have every seat, and leave none for an agent");
  }

  [[nodiscard]] const std::vector<int>& agents() const { return batch_.agents(); }

  py::array_t<float> reset(py::handle seed) {
    auto observations = make_array<float>({kObservationSize});
    without_gil(&Batch::reset, read_seed(seed), observations.mutable_data());
    return observations;
  }

  py::tuple step(const py::array_t<std::int64_t, py::array::c_style>& actions) {
    if (std::cmp_not_equal(actions.size(), batch_.size() * agents().size() * kActionColumns.size()))
      throw py::value_error("there must be one action for each agent");
    auto observations = make_array<float>({kObservationSize});
    auto rewards = make_array<float>();
    auto terminated = make_array<bool>();
    auto truncated = make_array<bool>();
    without_gil(&Batch::step, std::span(actions.data(), actions.size()),
                Transitions{observations.mutable_data(), rewards.mutable_data(), terminated.mutable_data(),
                            truncated.mutable_data()});
    return py::make_tuple(observations, rewards, terminated, truncated);
  }

  void restart(int index, py::array_t<float, py::array::c_style> observations) {
    if (std::cmp_not_equal(observations.size(), batch_.size() * agents().size() * kObservationSize))
      throw py::value_error("these are not the observations of this batch");
    without_gil(&Batch::restart, checked_index(index), observations.mutable_data());
  }

  py::array_t<std::int64_t> bot_actions(py::handle skill) {
    auto actions = make_array<std::int64_t>({std::ssize(kActionColumns)});
    without_gil(&Batch::write_bot_actions, read_skill(skill), actions.mutable_data());
    return actions;
  }

  World world(int index) {
    return World(
        without_gil([](Batch& batch, int which) { return batch.world(which); }, checked_index(index)));
  }

 private:
  static int checked(std::string_view name, int value, int max) {
    if (value >= 1 && value <= max) return value;
    throw py::value_error(fmt::format("{} must be from 1 to {}, not {}", name, max, value));
  }

  static std::vector<std::optional<pilot::Skill>> read_bots(const sim::Stage& stage, const py::dict& bots) {
    std::vector<std::optional<pilot::Skill>> skills(stage.seats());
    for (const auto& [seat, skill] : bots) skills[read_seat(stage, seat)] = read_skill(skill);
    return skills;
  }

  [[nodiscard]] int checked_index(int index) const {
    if (index >= 0 && index < batch_.size()) return index;
    throw py::index_error(fmt::format("there is no world {}: they are 0 to {}", index, batch_.size() - 1));
  }

  // By world, by agent, and then as `row` says.
  template <typename T>
  [[nodiscard]] py::array_t<T> make_array(std::vector<py::ssize_t> row = {}) const {
    row.insert(row.begin(), {batch_.size(), std::ssize(agents())});
    return py::array_t<T>(row);
  }

  // Python's other threads run meanwhile, and may call this too.
  template <typename Work, typename... Arguments>
  std::invoke_result_t<Work, Batch&, Arguments...> without_gil(Work work, Arguments... arguments) {
    const ReleasedGil released;
    const std::scoped_lock lock(mutex_);
    return std::invoke(work, batch_, arguments...);
  }

  Batch batch_;
  std::mutex mutex_;
};

}  // namespace

void bind_batch(py::module_& module) {
  py::class_<SharedBatch>(module, "Batch", py::is_final())
      .def(py::init<const World&, int, const py::dict&, int>())
      .def_property_readonly("agents", &SharedBatch::agents)
      .def("reset", &SharedBatch::reset)
      .def("step", &SharedBatch::step)
      .def("restart", &SharedBatch::restart)
      .def("bot_actions", &SharedBatch::bot_actions)
      .def("world", &SharedBatch::world);
}

}  // namespace sortie::python
