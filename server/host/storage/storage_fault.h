// Something that the server cannot store just now. It is logged as an error and counted once, however often
// it is tried again, and the server is not ready while it lasts. From any thread.
#pragma once

#include <atomic>
#include <string>
#include <utility>

#include "host/config/server_options.h"
#include "text/text.h"

namespace sortie::host {

class StorageFault {
 public:
  // `match` is empty for a fault of the whole server.
  explicit StorageFault(const ServerOptions& options, std::string match = "")
      : options_(options), match_(std::move(match)) {}
  StorageFault(const StorageFault&) = delete;
  StorageFault& operator=(const StorageFault&) = delete;
  ~StorageFault() { clear(); }

  // These two return false if it was so already.
  bool raise(const std::string& message) {
    if (raised_.exchange(true)) return false;
    ++options_.metrics->storage_faults;
    ++options_.metrics->storage_failures;
    options_.log({text::printable(message), LogEntry::Level::Error, match_});
    return true;
  }

  bool clear(const std::string& message = "") {
    if (!raised_.exchange(false)) return false;
    --options_.metrics->storage_faults;
    if (!message.empty()) options_.log({.message = message, .match = match_});
    return true;
  }

  [[nodiscard]] bool raised() const { return raised_; }

 private:
  const ServerOptions& options_;
  std::string match_;
  std::atomic<bool> raised_ = false;
};

}  // namespace sortie::host
