// TLS 1.2 or later, by OpenSSL, as a layer under everything else that a connection speaks.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "host/transport/address.h"
#include "host/transport/layer.h"

struct ssl_ctx_st;

namespace sortie::net {

class Tls {
 public:
  // The files are PEM. These two throw std::runtime_error, naming the file that will not do.
  static Tls for_server(const std::filesystem::path& certificates, const std::filesystem::path& key);
  // Its connections fail unless the server has a trusted certificate for the address's host.
  static Tls for_client(const Address& server);

  // From any thread.
  [[nodiscard]] std::unique_ptr<Layer> make_layer() const;

 private:
  explicit Tls(bool server);

  bool server_;
  std::shared_ptr<ssl_ctx_st> context_;
  std::string server_name_;  // For a client to announce; none for an IP address.
};

}  // namespace sortie::net
