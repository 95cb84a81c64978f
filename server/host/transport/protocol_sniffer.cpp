#include "host/transport/protocol_sniffer.h"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

namespace sortie::net {
namespace {

std::string http_refusal(std::string_view status, std::string_view headers, std::string_view cause) {
  return fmt::format("HTTP/1.1 {}\r\n{}Content-Type: text/plain\r\nConnection: close\r\n\r\n{}\n", status,
                     headers, cause);
}

}  // namespace

bool may_be_http(std::string_view first_bytes) {
  return std::ranges::all_of(first_bytes.substr(0, kSniffBytes), [](char c) { return c >= 'A' && c <= 'Z'; });
}

bool may_be_tls(std::string_view first_bytes) {
  constexpr std::string_view kHandshakeRecord = "\x16\x03";
  return kHandshakeRecord.starts_with(first_bytes.substr(0, kSniffBytes));
}

std::string refusal_for(std::string_view first_bytes, const wire::ProtocolError& error) {
  if (first_bytes.size() < kSniffBytes || !may_be_http(first_bytes)) return wire::encode(error.envelope());
  return http_refusal(error.code() == v1::Error::BUSY ? "503 Service Unavailable" : "400 Bad Request", "",
                      error.what());
}

std::string too_many_requests(std::string_view cause, wire::Duration wait) {
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(wait).count();
  return http_refusal("429 Too Many Requests", fmt::format("Retry-After: {}\r\n", seconds), cause);
}

}  // namespace sortie::net
