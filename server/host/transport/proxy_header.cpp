#include "host/transport/proxy_header.h"

#include <algorithm>
#include <sstream>

#include "wire/framing.h"

namespace sortie::net {
namespace {

namespace ip = boost::asio::ip;
using namespace std::string_view_literals;

constexpr std::string_view kTextSignature = "PROXY ";
constexpr std::size_t kMaxTextBytes = 107;

constexpr std::string_view kBinarySignature = "\r\n\r\n\0\r\nQUIT\n"sv;
constexpr std::size_t kBinaryHeadBytes = 16;
constexpr char kLocalCommand = 0x20;
constexpr char kProxyCommand = 0x21;

[[noreturn]] void refuse_header() {
  throw wire::ProtocolError(
      v1::Error::MALFORMED,
      "this server is behind a proxy: a connection must start with a valid PROXY header");
}

bool could_start_with(std::string_view bytes, std::string_view signature) {
  return signature.starts_with(bytes.substr(0, signature.size()));
}

ip::address text_address(const std::string& text, const std::string& family) {
  boost::system::error_code error;
  ip::address address = ip::make_address(text, error);
  if (error || family != (address.is_v4() ? "TCP4" : "TCP6")) refuse_header();
  return address;
}

std::optional<ProxyHeader> read_text_header(std::string_view bytes) {
  const std::size_t end = bytes.substr(0, kMaxTextBytes).find("\r\n");
  if (end == std::string_view::npos && bytes.size() < kMaxTextBytes) return std::nullopt;
  if (end == std::string_view::npos) refuse_header();

  std::istringstream words(std::string(bytes.substr(kTextSignature.size(), end - kTextSignature.size())));
  std::string family;
  if (words >> family && family == "UNKNOWN") return ProxyHeader{end + 2};
  std::string source;
  std::string destination;
  std::uint16_t port = 0;
  if (!(words >> source >> destination >> port >> port) || !words.eof()) refuse_header();
  text_address(destination, family);
  return ProxyHeader{end + 2, text_address(source, family)};
}

// The block has two addresses and two ports, the source's address first.
template <typename Address>
Address binary_address(std::string_view block) {
  typename Address::bytes_type bytes{};
  if (block.size() < 2 * (bytes.size() + sizeof(std::uint16_t))) refuse_header();
  std::copy_n(block.begin(), bytes.size(), bytes.begin());
  return Address(bytes);
}

std::optional<ProxyHeader> read_binary_header(std::string_view bytes) {
  if (bytes.size() < kBinaryHeadBytes) return std::nullopt;
  const char command = bytes[12];
  const int family = static_cast<unsigned char>(bytes[13]) >> 4;
  const std::size_t length =
      static_cast<unsigned char>(bytes[14]) << 8 | static_cast<unsigned char>(bytes[15]);
  if (command != kLocalCommand && (command != kProxyCommand || family > 3)) refuse_header();
  if (bytes.size() < kBinaryHeadBytes + length) return std::nullopt;

  ProxyHeader header{kBinaryHeadBytes + length};
  const std::string_view block = bytes.substr(kBinaryHeadBytes, length);
  if (command == kProxyCommand && family == 1) header.source = binary_address<ip::address_v4>(block);
  if (command == kProxyCommand && family == 2) header.source = binary_address<ip::address_v6>(block);
  return header;
}

}  // namespace

std::optional<ProxyHeader> read_proxy_header(std::string_view bytes) {
  if (could_start_with(bytes, kTextSignature)) return read_text_header(bytes);
  if (could_start_with(bytes, kBinarySignature)) return read_binary_header(bytes);
  refuse_header();
}

}  // namespace sortie::net
