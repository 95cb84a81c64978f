// A visitor's connection: asks a server one thing at a time, and waits for each answer.
#pragma once

#include <memory>
#include <string>

#include "net/address.h"
#include "sortie/v1/wire.pb.h"
#include "wire/terms.h"

namespace sortie::net {

// Everything here throws std::runtime_error if the server cannot be reached, refuses or does not answer.
class Enquiry {
 public:
  // `match` is the one to create or give orders to, if any.
  Enquiry(Address server, const std::string& match, const wire::Credentials& credentials = {});
  Enquiry(const Enquiry&) = delete;
  Enquiry& operator=(const Enquiry&) = delete;
  ~Enquiry();

  v1::Envelope ask(const v1::Envelope& request, v1::Envelope::BodyCase answer);

 private:
  struct Call;
  std::unique_ptr<Call> call_;
};

}  // namespace sortie::net
