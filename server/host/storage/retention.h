// Watches the folder of recordings: deletes what is not to be kept, and says when it is full.
#pragma once

#include "host/config/server_options.h"
#include "host/storage/library.h"

namespace sortie::host {

class Sweeper {
 public:
  Sweeper(const ServerOptions& options, Library& library) : options_(options), library_(library) {}

  // Deletes only finished recordings. Returns how long to wait before the next, which is longer after a slow
  // one.
  wire::Duration sweep();

 private:
  void delete_oldest();

  const ServerOptions& options_;
  Library& library_;
  wire::Time next_scan_{};
  bool failing_ = false;
};

}  // namespace sortie::host
