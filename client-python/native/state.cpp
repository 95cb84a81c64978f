#include "state.h"

#include <string>

#include "codec/event.h"

namespace sortie::python {
namespace {

auto to_python(std::integral auto value) { return value; }
auto to_python(sim::Enumeration auto value) { return sim::name_of(value); }
double to_python(sim::Fixed value) { return static_cast<double>(value.raw) / sim::Fixed::kOne; }
std::uint32_t to_python(sim::ThingId id) { return id.value; }
std::optional<std::string> to_python(sim::EventId id) {
  return id ? std::optional(codec::to_string(id)) : std::nullopt;
}

std::vector<int> to_python(sim::SeatSet seats) {
  std::vector<int> list;
  for (const int seat : seats) list.push_back(seat);
  return list;
}

// Each field of the record becomes a read-only attribute.
template <sim::Record Value>
py::class_<Copy<Value>> bind_record(py::module_& module, const char* name) {
  py::class_<Copy<Value>> type(module, name, py::is_final());
  py::list names;
  Value::fields([&](std::string_view field, auto member, sim::FieldInfo /*range*/) {
    names.append(field);
    type.def_property_readonly(std::string(field).c_str(),
                               [member](const Copy<Value>& copy) { return to_python(copy.value.*member); });
  });
  type.def("__repr__", [name, names](py::handle self) {
    py::list fields;
    for (const py::handle field : names) fields.append(py::str("{}={!r}").format(field, self.attr(field)));
    return py::str("{}({})").format(name, py::str(", ").attr("join")(fields));
  });
  // A pickle has no stage, which alone knows what the indices mean. So it is of the attributes.
  type.def("__reduce__", [](py::handle self) {
    py::dict attributes;
    for (const auto& [field, member] : py::dict(py::type::of(self).attr("__dict__")))
      if (Py_IS_TYPE(member.ptr(), &PyProperty_Type)) attributes[field] = self.attr(field);
    return py::make_tuple(py::module_::import("types").attr("SimpleNamespace"), py::tuple(), attributes);
  });
  return type;
}

py::object event_at(const Copy<sim::Events>& events, std::int64_t index) {
  if (index < 0) index += events.value.size();
  if (index < 0 || index >= events.value.size()) throw py::index_error("there is no such event");
  return parse_json(codec::json_line(*events.stage, events.value, static_cast<int>(index)));
}

py::list event_list(const Copy<sim::Events>& events) {
  py::list list;
  for (int index = 0; index < events.value.size(); ++index) list.append(event_at(events, index));
  return list;
}

}  // namespace

py::object parse_json(const std::string& text) { return py::module_::import("json").attr("loads")(text); }

void bind_state(py::module_& module) {
  using Thing = Copy<sim::Thing>;
  bind_record<sim::Thing>(module, "Thing")
      .def_property_readonly("kind",
                             [](const Thing& thing) { return thing.stage->kinds[thing.value.kind].name; })
      .def_property_readonly("alive", [](const Thing& thing) { return is_alive(thing.value); });
  bind_record<sim::Seat>(module, "Seat").def_property_readonly("inverted", [](const Copy<sim::Seat>& seat) {
    return seat.value.inverted();
  });

  using Events = Copy<sim::Events>;
  py::class_<Events>(module, "Events", py::is_final())
      .def("__len__", [](const Events& events) { return events.value.size(); })
      .def("__getitem__", event_at)
      .def("__getitem__",
           [](const Events& events, const py::slice& part) { return py::object(event_list(events)[part]); })
      .def("__reduce__",
           [](const Events& events) {
             const py::list list = event_list(events);
             return py::make_tuple(py::type::of(list), py::make_tuple(list));
           })
      .def("__iter__", [](const Events& events) { return py::iter(event_list(events)); })
      .def(
          "__eq__", [](const Events& a, const Events& b) { return a.value == b.value; }, py::is_operator())
      .def(
          "__eq__", [](const Events& a, const py::list& b) { return event_list(a).equal(b); },
          py::is_operator())
      .def("__repr__", [](const Events& events) { return py::repr(event_list(events)); });
}

}  // namespace sortie::python
