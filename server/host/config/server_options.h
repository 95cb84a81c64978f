// All that can be chosen about a server, and where its log and metrics go.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "disk/disk.h"
#include "host/config/limits.h"
#include "host/metrics/log.h"
#include "host/metrics/metrics.h"
#include "host/transport/address.h"
#include "host/transport/layer.h"
#include "match/settings.h"

namespace sortie::host {

struct ServerOptions {
  net::Address listen;
  // Of a match that is made by joining it, and for whatever a request to create one leaves out.
  match::Settings defaults;
  // Nothing is recorded if it is empty.
  std::filesystem::path record_dir;
  bool resume = true;  // Takes up the matches that it finds there, and saves its own for the next server.
  disk::Disk* disk = &disk::local_disk();
  int threads = 0;  // 0 is one for each core.
  // For each connection that opens with an HTTP request; without it, those are refused. Called from any
  // thread.
  std::function<std::unique_ptr<net::Layer>()> make_http_layer;
  Log log = [](const LogEntry&) {};
  std::shared_ptr<Metrics> metrics = std::make_shared<Metrics>();

  ServerLimits limits;
  Retention retention;
  std::string create_token;        // If it is empty, anyone may create a match.
  std::string admin_token;         // If it is empty, nobody is an admin.
  std::filesystem::path ban_file;  // If it is empty, bans last until the server stops.
  // PEM files. With them, every connection must speak TLS.
  std::filesystem::path tls_certificate;
  std::filesystem::path tls_key;
  bool proxy_protocol = false;  // Every connection must start with a PROXY header, which is believed.
};

}  // namespace sortie::host
