// A visitor's connection: asks a server one thing at a time, and waits for each answer.
#pragma once

#include <memory>
#include <string>

#include "host/transport/address.h"
#include "sortie/v1/wire.pb.h"
#include "wire/protocol.h"

namespace sortie::net {

// Everything here throws std::runtime_error if the server cannot be reached, refuses or does not answer.
class RpcClient {
 public:
  // `match` is the one to create or give orders to, if any.
  RpcClient(Address server, const std::string& match, const wire::Credentials& credentials = {});
  RpcClient(const RpcClient&) = delete;
  RpcClient& operator=(const RpcClient&) = delete;
  ~RpcClient();

  v1::Envelope ask(const v1::Envelope& request, v1::Envelope::BodyCase answer);

 private:
  struct Call;
  std::unique_ptr<Call> call_;
};

}  // namespace sortie::net
