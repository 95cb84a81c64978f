// A world as Python holds it: one that can be stepped by keys alone, and recorded.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "binding.h"
#include "recording/writer.h"
#include "sim/step.h"

namespace sortie::python {

// Only with the GIL.
class World : public Checked {
 public:
  explicit World(sim::World start) : value_(std::move(start)) {}
  World(World&&) = default;
  World& operator=(World&&) = delete;
  ~World();

  [[nodiscard]] const sim::World& value() const { return value_; }

  // The events are good until any world's next tick.
  const sim::Events& step(std::span<sim::Input> keys);
  void record(const std::filesystem::path& path, std::vector<std::string> names);
  void finish_recording();

 private:
  sim::World value_;
  std::unique_ptr<recording::Writer> writer_;
};

}  // namespace sortie::python
