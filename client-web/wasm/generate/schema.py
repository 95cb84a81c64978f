"""The messages and enumerations of proto/sortie/v1, as protoc reads them."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
)

PROTO = Path(__file__).resolve().parents[3] / "proto"
PACKAGE = ".sortie.v1."


def read_files() -> list[FileDescriptorProto]:
    schemas = sorted(PROTO.glob("sortie/v1/*.proto"))
    with tempfile.NamedTemporaryFile() as out:
        subprocess.run(
            ["protoc", f"--proto_path={PROTO}", f"--descriptor_set_out={out.name}", *schemas], check=True
        )
        return list(FileDescriptorSet.FromString(out.read()).file)


def messages_of(file: FileDescriptorProto) -> Iterator[tuple[str, DescriptorProto]]:
    """With their names in C++, such as League_Row. A nested one comes before its parent."""

    def walk(prefix: str, message: DescriptorProto) -> Iterator[tuple[str, DescriptorProto]]:
        for nested in message.nested_type:
            yield from walk(f"{prefix}{message.name}_", nested)
        yield prefix + message.name, message

    for message in file.message_type:
        yield from walk("", message)


def enums_of(file: FileDescriptorProto) -> Iterator[tuple[str, EnumDescriptorProto]]:
    yield from ((enum.name, enum) for enum in file.enum_type)
    for name, message in messages_of(file):
        yield from ((f"{name}_{enum.name}", enum) for enum in message.enum_type)


def fields_of(message: DescriptorProto) -> list[FieldDescriptorProto]:
    return sorted(message.field, key=lambda field: int(field.number))


def type_name(field: FieldDescriptorProto) -> str:
    """Of a field that holds a message or an enumeration."""
    return str(field.type_name).removeprefix(PACKAGE).replace(".", "_")


def declared_type(field: FieldDescriptorProto) -> str:
    """Such as SINT32 or MESSAGE."""
    return str(FieldDescriptorProto.Type.Name(field.type)).removeprefix("TYPE_")


def label_of(message: DescriptorProto, field: FieldDescriptorProto) -> str:
    """Plain, Optional, Oneof, Repeated or Map."""
    if field.label == FieldDescriptorProto.LABEL_REPEATED:
        entries = {nested.name for nested in message.nested_type if nested.options.map_entry}
        return "Map" if field.type_name.rpartition(".")[2] in entries else "Repeated"
    if field.proto3_optional:
        return "Optional"
    return "Oneof" if field.HasField("oneof_index") else "Plain"
