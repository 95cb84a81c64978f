// Copies of the parts of a world, for Python to read: they outlive its next tick.
#pragma once

#include <memory>

#include "binding.h"
#include "sim/world/event.h"
#include "sim/world/world.h"

namespace sortie::python {

template <typename Value>
struct Copy : Checked {
  std::shared_ptr<const sim::Stage> stage;
  Value value;
};

template <typename Value>
Copy<Value> copy_of(const sim::World& world, const Value& value) {
  return {.stage = world.stage, .value = value};
}

py::object parse_json(const std::string& text);

}  // namespace sortie::python
