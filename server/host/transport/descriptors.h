// Each connection and each recording takes a file descriptor, and the usual allowance is only 1,024.
#pragma once

#include <sys/resource.h>

namespace sortie::net {

// Raises this process's allowance as far as it may, and returns it.
inline rlim_t raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return RLIM_INFINITY;
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

}  // namespace sortie::net
