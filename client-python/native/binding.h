// What the parts of the extension module share.
//
// Make every array as an array_t from a whole shape: before 2.12, pybind11 gets the others wrong under
// NumPy 2.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

namespace sortie::python {

namespace py = pybind11;

// pybind11 would hand a method None, or the raw memory of `World.__new__(World)`. A class that derives from
// this gets a TypeError instead.
struct Checked {};

void bind_state(py::module_& module);
void bind_world(py::module_& module);
void bind_batch(py::module_& module);
void bind_playback(py::module_& module);
void bind_online(py::module_& module);

}  // namespace sortie::python

template <typename T>
class pybind11::detail::type_caster<T, std::enable_if_t<std::is_base_of_v<sortie::python::Checked, T>>>
    : public type_caster_base<T> {
 public:
  bool load(handle source, bool convert) {
    return isinstance<T>(source) &&
           reinterpret_cast<instance*>(source.ptr())
               ->get_value_and_holder(this->typeinfo)
               .holder_constructed() &&
           type_caster_base<T>::load(source, convert);
  }
};
