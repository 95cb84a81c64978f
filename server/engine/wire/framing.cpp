#include "wire/framing.h"

#include <optional>
#include <utility>

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>

#include "codec/parse.h"
#include "text/text.h"

namespace sortie::wire {
namespace {

// Leaves room in a frame for the piece's own fields.
constexpr std::size_t kPieceBytes = kMaxFrameBytes - 64;
constexpr std::size_t kMaxPrefixBytes = 5;

void append_frame(const v1::Envelope& message, std::size_t size, std::string& out) {
  using google::protobuf::io::CodedOutputStream;
  const auto length = static_cast<std::uint32_t>(size);
  const std::size_t start = out.size();
  out.resize(start + CodedOutputStream::VarintSize32(length) + size);
  auto* const prefix = reinterpret_cast<std::uint8_t*>(out.data() + start);
  message.SerializeWithCachedSizesToArray(CodedOutputStream::WriteVarint32ToArray(length, prefix));
}

struct Prefix {
  std::size_t bytes = 0;
  std::size_t length = 0;
};

// Refuses a length as soon as it is known to be too large, without waiting for the rest.
std::optional<Prefix> read_prefix(std::string_view bytes) {
  std::uint64_t length = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    const auto byte = static_cast<std::uint8_t>(bytes[index]);
    length |= std::uint64_t{byte & 0x7fU} << (7 * index);
    if (length > kMaxFrameBytes) {
      throw ProtocolError(v1::Error::TOO_LARGE,
                          fmt::format("a frame may have at most {} bytes", kMaxFrameBytes));
    }
    if (byte < 0x80) return Prefix{index + 1, static_cast<std::size_t>(length)};
    if (index + 1 == kMaxPrefixBytes)
      throw ProtocolError(v1::Error::MALFORMED, "a frame must start with its length, as a varint");
  }
  return std::nullopt;
}

void parse(std::string_view bytes, v1::Envelope& message) {
  if (!codec::parse(bytes, message)) {
    throw ProtocolError(v1::Error::MALFORMED,
                        "a frame is not a sortie.v1.Envelope, or has text that is not UTF-8");
  }
}

}  // namespace

v1::Envelope ProtocolError::envelope() const {
  v1::Envelope message;
  message.mutable_error()->set_code(code_);
  message.mutable_error()->set_message(text::utf8_or_latin1(what()));
  return message;
}

void encode(const Credentials& credentials, v1::Hello& out) {
  out.set_password(text::utf8_or_latin1(credentials.password));
  out.set_secret(credentials.secret);
  out.set_create_token(text::utf8_or_latin1(credentials.create_token));
  if (out.role() == v1::ROLE_VISITOR) out.set_admin_token(text::utf8_or_latin1(credentials.admin_token));
}

std::string body_name(const v1::Envelope& message) {
  const auto* const field = v1::Envelope::descriptor()->FindFieldByNumber(message.body_case());
  return field == nullptr ? "an empty or unknown message" : field->name();
}

std::string encode(const v1::Envelope& message) {
  std::string out;
  encode(message, out);
  return out;
}

void encode(const v1::Envelope& message, std::string& out) {
  if (const std::size_t size = message.ByteSizeLong(); size <= kMaxFrameBytes)
    return append_frame(message, size, out);
  const std::string whole = message.SerializeAsString();
  v1::Envelope carrier;
  v1::Piece& piece = *carrier.mutable_piece();
  piece.set_total_bytes(whole.size());
  for (std::size_t offset = 0; offset < whole.size(); offset += kPieceBytes) {
    piece.set_index(static_cast<std::uint32_t>(offset / kPieceBytes));
    piece.set_data(whole.substr(offset, kPieceBytes));
    append_frame(carrier, carrier.ByteSizeLong(), out);
  }
}

void Decoder::feed(std::string_view bytes) {
  buffer_.erase(0, std::exchange(consumed_, 0));
  buffer_.append(bytes);
}

bool Decoder::next(v1::Envelope& message) {
  while (next_frame(message)) {
    if (!message.has_piece()) return true;
    if (!add_piece(message.piece())) continue;
    parse(std::exchange(pieces_, {}), message);
    if (message.has_piece()) throw ProtocolError(v1::Error::MALFORMED, "pieces cannot hold another piece");
    return true;
  }
  return false;
}

bool Decoder::next_frame(v1::Envelope& message) {
  const std::string_view rest = std::string_view(buffer_).substr(consumed_);
  const std::optional<Prefix> prefix = read_prefix(rest);
  if (!prefix || rest.size() < prefix->bytes + prefix->length) return false;
  parse(rest.substr(prefix->bytes, prefix->length), message);
  consumed_ += prefix->bytes + prefix->length;
  return true;
}

bool Decoder::add_piece(const v1::Piece& piece) {
  if (max_total_bytes_ == 0)
    throw ProtocolError(v1::Error::OUT_OF_TURN, "nothing may be sent in pieces here");
  if (piece.total_bytes() > max_total_bytes_) {
    throw ProtocolError(v1::Error::TOO_LARGE, fmt::format("a message of {} bytes is over the limit of {}",
                                                          piece.total_bytes(), max_total_bytes_));
  }
  if (next_piece_ == 0) declared_bytes_ = piece.total_bytes();
  if (piece.index() != next_piece_ || piece.total_bytes() != declared_bytes_ || piece.data().empty() ||
      piece.data().size() > declared_bytes_ - pieces_.size()) {
    throw ProtocolError(v1::Error::MALFORMED,
                        fmt::format("piece {} does not follow from those before it", piece.index()));
  }
  pieces_ += piece.data();
  const bool whole = pieces_.size() == declared_bytes_;
  next_piece_ = whole ? 0 : next_piece_ + 1;
  return whole;
}

}  // namespace sortie::wire
