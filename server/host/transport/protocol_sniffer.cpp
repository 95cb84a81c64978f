#include "host/transport/protocol_sniffer.h"

#include <algorithm>

#include <fmt/format.h>

namespace sortie::net {

bool may_be_http(std::string_view first_bytes) {
  return std::ranges::all_of(first_bytes.substr(0, kSniffBytes), [](char c) { return c >= 'A' && c <= 'Z'; });
}

bool may_be_tls(std::string_view first_bytes) {
  constexpr std::string_view kHandshakeRecord = "\x16\x03";
  return kHandshakeRecord.starts_with(first_bytes.substr(0, kSniffBytes));
}

std::string refusal_for(std::string_view first_bytes, const wire::ProtocolError& error) {
  if (first_bytes.size() < kSniffBytes || !may_be_http(first_bytes)) return wire::encode(error.envelope());
  return fmt::format("HTTP/1.1 {}\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n{}\n",
                     error.code() == v1::Error::BUSY ? "503 Service Unavailable" : "400 Bad Request",
                     error.what());
}

}  // namespace sortie::net
