// There is one thread, and it never ends, so its thread_local variables are never destroyed.

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the compiler calls it so.
extern "C" int __cxa_thread_atexit(void (* /*destroy*/)(void*), void* /*object*/, void* /*module*/) {
  return 0;
}
