// sortie._engine. client-python/sortie/_engine.pyi says what each of its names does.
#include "binding.h"
#include "disk/error.h"
#include "mission/diagnostic.h"

namespace sortie::python {
namespace {

// OSError picks its subclass, such as FileNotFoundError, by the code.
void translate_error(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's.
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const disk::FileError& error) {
    if (error.code())
      PyErr_SetObject(PyExc_OSError, py::make_tuple(error.code().value(), error.what()).ptr());
    else
      PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const mission::LoadError& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
}

// pybind11's classes would abort under pickle's protocols 0 and 1, and let `__class__` be set to another of
// them.
void seal_classes(const py::module_& module) {
  const py::handle object = reinterpret_cast<PyObject*>(&PyBaseObject_Type);
  const auto reduce = [object](py::handle self, int /*protocol*/) {
    return object.attr("__reduce_ex__")(self, 2);
  };
  for (const auto& [name, value] : py::dict(module.attr("__dict__"))) {
    if (!py::type::of(value).is(py::type::of(module.attr("World")))) continue;
    value.attr("__reduce_ex__") = py::cpp_function(reduce, py::is_method(value));
    reinterpret_cast<PyTypeObject*>(value.ptr())->tp_flags |= Py_TPFLAGS_IMMUTABLETYPE;
  }
}

}  // namespace

PYBIND11_MODULE(_engine, module) {  // NOLINT(readability-identifier-naming)
  py::register_local_exception_translator(translate_error);
  bind_state(module);
  bind_world(module);
  bind_batch(module);
  bind_playback(module);
  bind_online(module);
  seal_classes(module);
}

}  // namespace sortie::python
