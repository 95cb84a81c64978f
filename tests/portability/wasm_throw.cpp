// Exceptions do not unwind under WASI, whose C++ library leaves these two undefined. A throw reports and
// traps.
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>

extern "C" void* __cxa_allocate_exception(std::size_t size) noexcept { return std::malloc(size); }

// All that the engine throws is a std::exception.
extern "C" void __cxa_throw(void* thrown, void* /*type*/, void* (* /*destroy*/)(void*)) {
  std::fprintf(stderr, "%s\n", static_cast<const std::exception*>(thrown)->what());
  std::abort();
}
