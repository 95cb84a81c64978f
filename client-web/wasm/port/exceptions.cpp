// The run-time half of C++ exceptions, which Debian's WASI libraries are built without. WebAssembly unwinds
// the stack by itself; what is left is to own the exception and to choose among a function's handlers. All
// that the engine throws is a std::exception. The protocol is in WebAssembly/tool-conventions, EHScheme.md.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <new>
#include <typeinfo>

namespace {

// It lies just before the thrown object.
struct alignas(std::max_align_t) ExceptionHeader {
  int holders = 0;  // The handlers that have caught it, and one more while it is in flight.
  int catches = 0;
  ExceptionHeader* outer = nullptr;  // What was being handled when it was caught.
};

ExceptionHeader* innermost = nullptr;

ExceptionHeader* header_of(void* thrown) { return static_cast<ExceptionHeader*>(thrown) - 1; }

std::int32_t read_leb128(const std::uint8_t*& at, bool is_signed = false) {
  std::uint32_t value = 0;
  int shift = 0;
  for (bool more = true; more; shift += 7) {
    more = (*at & 0x80) != 0;
    value |= (*at++ & 0x7fU) << shift;
  }
  if (is_signed && shift < 32 && (at[-1] & 0x40) != 0) value |= ~0U << shift;
  return static_cast<std::int32_t>(value);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the compiler calls them so.
extern "C" {

struct LandingPadContext {
  std::uint32_t index;
  const std::uint8_t* table;
  std::int32_t selector;
} __wasm_lpad_context;

void* __dynamic_cast(const void* object, const std::type_info* from, const std::type_info* to,
                     std::ptrdiff_t hint);

void* __cxa_allocate_exception(std::size_t size) noexcept {
  void* const memory = std::malloc(sizeof(ExceptionHeader) + size);
  if (memory == nullptr) std::abort();
  auto* const header = new (memory) ExceptionHeader;
  return header + 1;
}

void __cxa_free_exception(void* thrown) noexcept { std::free(header_of(thrown)); }

void __cxa_throw(void* thrown, void* /*type*/, void* (* /*destroy*/)(void*)) {
  ++header_of(thrown)->holders;
  __builtin_wasm_throw(0, thrown);
}

void __cxa_rethrow() { __cxa_throw(innermost + 1, nullptr, nullptr); }

void* __cxa_begin_catch(void* thrown) noexcept {
  ExceptionHeader* const header = header_of(thrown);
  if (header != innermost) header->outer = innermost;
  innermost = header;
  ++header->catches;
  return thrown;
}

void __cxa_end_catch() {
  ExceptionHeader* const header = innermost;
  if (--header->catches == 0) innermost = header->outer;
  if (--header->holders > 0) return;
  reinterpret_cast<std::exception*>(header + 1)->~exception();
  std::free(header);
}

// Reads the function's exception table, which is laid out as in the Itanium ABI, and selects the first
// handler that takes the exception, or 0.
int _Unwind_CallPersonality(void* thrown) noexcept {
  constexpr std::uint8_t kOmitted = 0xff;
  LandingPadContext& context = __wasm_lpad_context;
  context.selector = 0;
  const std::uint8_t* at = context.table + 1;
  if (*at++ == kOmitted) return 0;
  const std::int32_t types_offset = read_leb128(at);
  const auto* const types = reinterpret_cast<const std::type_info* const*>(at + types_offset);
  ++at;
  const std::int32_t sites_size = read_leb128(at);
  const std::uint8_t* const actions = at + sites_size;
  std::int32_t action = 0;
  for (std::uint32_t site = 0; site <= context.index; ++site) {
    read_leb128(at);
    action = read_leb128(at);
  }
  if (action == 0) return 0;

  const std::type_info& base = typeid(std::exception);
  for (at = actions + action - 1;;) {
    if (const std::int32_t handler = read_leb128(at, true); handler > 0) {
      const std::type_info* const type = types[-handler];
      if (type == nullptr || *type == base || __dynamic_cast(thrown, &base, type, -1) != nullptr) {
        context.selector = handler;
        return 0;
      }
    }
    const std::uint8_t* const link = at;
    const std::int32_t offset = read_leb128(at, true);
    if (offset == 0) return 0;
    at = link + offset;
  }
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
