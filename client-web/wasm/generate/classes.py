"""Writes message classes with libprotobuf's accessors, on top of port/include/google/protobuf/message.h.

Usage: classes.py FOLDER
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from google.protobuf.descriptor_pb2 import DescriptorProto, FieldDescriptorProto, FileDescriptorProto
from schema import declared_type, enums_of, fields_of, label_of, messages_of, read_files, type_name

# How each declared type is held: libprotobuf's CPPTYPE, and the type in C++ unless the field names one.
HELD = {
    "DOUBLE": ("DOUBLE", "double"),
    "FLOAT": ("FLOAT", "float"),
    "BOOL": ("BOOL", "bool"),
    "ENUM": ("ENUM", ""),
    "MESSAGE": ("MESSAGE", ""),
    **dict.fromkeys(["INT32", "SINT32"], ("INT32", "std::int32_t")),
    **dict.fromkeys(["INT64", "SINT64"], ("INT64", "std::int64_t")),
    "UINT32": ("UINT32", "std::uint32_t"),
    **dict.fromkeys(["UINT64", "FIXED64"], ("UINT64", "std::uint64_t")),
    **dict.fromkeys(["STRING", "BYTES"], ("STRING", "std::string")),
}
LISTABLE = {"INT32", "SINT32", "UINT32", "UINT64", "ENUM", "STRING", "BYTES", "MESSAGE"}
PB = "google::protobuf::"

# The words of C++ that name a field. Their accessors end in an underscore, as protoc's do.
KEYWORDS = {"do"}

Method = tuple[str, str, str]  # What it returns, its name and parameters, and its body.


def list_accessors(name: str, index: int, held: str, item: str) -> Iterator[Method]:
    if held == "MESSAGE":
        shown, stored = f"{PB}RepeatedPtrField<{item}>", f"{PB}MessageList"
        yield f"const {item}&", f"{name}(int at) const", f"return {name}()[at];"
        yield f"{item}*", f"mutable_{name}(int at)", f"return &(*mutable_{name}())[at];"
        yield f"{item}*", f"add_{name}()", f"return &static_cast<{item}&>(put_message({index}));"
    elif held == "STRING":
        shown = stored = f"{PB}RepeatedPtrField<{item}>"
        yield f"const {item}&", f"{name}(int at) const", f"return field_text({index}, at);"
        yield "void", f"add_{name}({item} value)", f"put_text({index}) = std::move(value);"
    else:
        shown = stored = f"{PB}RepeatedField<{'int' if held == 'ENUM' else item}>"
        yield item, f"{name}(int at) const", f"return static_cast<{item}>({name}()[at]);"
        yield "void", f"add_{name}({item} value)", f"mutable_{name}()->Add(value);"
        yield "void", f"set_{name}(int at, {item} value)", f"(*mutable_{name}())[at] = value;"
    yield "int", f"{name}_size() const", f"return field_size({index});"
    yield (
        f"const {shown}&",
        f"{name}() const",
        f"return static_cast<const {shown}&>(field_list<{stored}>({index}));",
    )
    yield (
        f"{shown}*",
        f"mutable_{name}()",
        f"return &static_cast<{shown}&>(mutable_field_list<{stored}>({index}));",
    )


def single_accessors(name: str, index: int, held: str, item: str) -> Iterator[Method]:
    if held == "MESSAGE":
        yield (
            f"const {item}&",
            f"{name}() const",
            f"return static_cast<const {item}&>(field_message({index}));",
        )
        yield f"{item}*", f"mutable_{name}()", f"return &static_cast<{item}&>(put_message({index}));"
    elif held == "STRING":
        yield f"const {item}&", f"{name}() const", f"return field_text({index});"
        yield f"{item}*", f"mutable_{name}()", f"return &put_text({index});"
        yield "void", f"set_{name}({item} value)", f"put_text({index}) = std::move(value);"
    else:
        yield item, f"{name}() const", f"return {PB}from_bits<{item}>(field_bits({index}));"
        yield "void", f"set_{name}({item} value)", f"put_bits({index}, {PB}to_bits(value));"


def accessors(message: DescriptorProto) -> Iterator[Method]:
    for index, field in enumerate(fields_of(message)):
        held, item = HELD[declared_type(field)]
        item = item or f"::sortie::v1::{type_name(field)}"
        label = label_of(message, field)
        name = f"{field.name}_" if field.name in KEYWORDS else field.name
        yield "void", f"clear_{name}()", f"clear_field({index});"
        if label == "Repeated":
            if declared_type(field) not in LISTABLE:
                sys.exit(f"{message.name}.{field.name}: the WebAssembly build has no lists of this type")
            yield from list_accessors(name, index, held, item)
        elif label != "Map":
            yield from single_accessors(name, index, held, item)
            if held == "MESSAGE" or label != "Plain":
                yield "bool", f"has_{name}() const", f"return has_field({index});"


def camel_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def oneof_members(message: DescriptorProto) -> Iterator[str]:
    fields = [field for field in message.field if label_of(message, field) == "Oneof"]
    if len({field.oneof_index for field in fields}) > 1:
        sys.exit(f"{message.name}: the WebAssembly build allows one oneof in a message")
    if fields:
        name = message.oneof_decl[fields[0].oneof_index].name
        case = f"{camel_case(name)}Case"
        cases = "".join(f"k{camel_case(field.name)} = {field.number}, " for field in fields)
        yield f"  enum {case} {{ {cases}{name.upper()}_NOT_SET = 0 }};"
        yield f"  {case} {name}_case() const {{ return static_cast<{case}>(oneof_case()); }}"


def class_of(name: str, message: DescriptorProto) -> Iterator[str]:
    yield f"class {name} final : public {PB}Message {{\n public:"
    yield f"  static const {PB}Descriptor kDescriptor;"
    yield f"  static const {PB}Descriptor* descriptor() {{ return &kDescriptor; }}"
    yield f"  {name}() : Message(kDescriptor) {{}}"
    for nested in [*message.nested_type, *message.enum_type]:
        yield f"  using {nested.name} = {name}_{nested.name};"
    for enum in message.enum_type:
        for value in enum.value:
            yield f"  static constexpr {enum.name} {value.name} = {name}_{enum.name}_{value.name};"
    yield from oneof_members(message)
    yield from (f"  {result} {head};" for result, head, _ in accessors(message))
    yield "};"


def header_of(file: FileDescriptorProto) -> Iterator[str]:
    yield '#pragma once\n#include "google/protobuf/message.h"'
    yield from (f'#include "{name.removesuffix(".proto")}.pb.h"' for name in file.dependency)
    yield "namespace sortie::v1 {"
    yield from (f"class {name};" for name, _ in messages_of(file))
    for name, enum in enums_of(file):
        prefix = "" if name == enum.name else f"{name}_"
        values = ", ".join(f"{prefix}{value.name} = {value.number}" for value in enum.value)
        yield f"enum {name} : int {{ {values} }};"
        valid = " || ".join(f"number == {value.number}" for value in enum.value)
        yield f"inline bool {name}_IsValid(int number) {{ return {valid}; }}"
    for name, message in messages_of(file):
        yield from class_of(name, message)
    for name, message in messages_of(file):
        yield from (
            f"inline auto {name}::{head} -> {result} {{ {body} }}"
            for result, head, body in accessors(message)
        )
    yield "}"


def field_row(message: DescriptorProto, index: int, field: FieldDescriptorProto) -> str:
    declared = declared_type(field)
    inner = f"&{type_name(field)}::kDescriptor" if declared == "MESSAGE" else "nullptr"
    values = f"k{type_name(field)}Values" if declared == "ENUM" else "{}"
    return (
        f'{{"{field.name}", "{field.json_name}", {field.number}, {index}, Field::TYPE_{declared}, '
        f"Field::CPPTYPE_{HELD[declared][0]}, "
        f"Field::Label::{label_of(message, field)}, {inner}, {values}}},\n"
    )


def descriptors_of(files: list[FileDescriptorProto]) -> Iterator[str]:
    yield from (f"#include <{file.name.removesuffix('.proto')}.pb.h>" for file in files)
    yield "// NOLINTBEGIN"
    yield f"namespace sortie::v1 {{\nusing Field = {PB}FieldDescriptor;"
    for name, enum in (each for file in files for each in enums_of(file)):
        rows = "".join(f'{{"{value.name}", {value.number}}}, ' for value in enum.value)
        yield f"[[maybe_unused]] constexpr {PB}EnumValue k{name}Values[] = {{{rows}}};"
    for name, message in (each for file in files for each in messages_of(file)):
        rows = "".join(field_row(message, index, field) for index, field in enumerate(fields_of(message)))
        if rows:
            yield f"constexpr Field k{name}Fields[] = {{\n{rows}}};"
        fields = f"k{name}Fields" if rows else "{}"
        make = f"[]() -> {PB}Message* {{ return new {name}; }}"
        yield f'constinit const {PB}Descriptor {name}::kDescriptor{{"sortie.v1.{name}", {fields}, {make}}};'
    yield "}\n// NOLINTEND"


def write(path: Path, lines: Iterator[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(["// Generated by client-web/wasm/generate/classes.py.", *lines, ""]))


def main(folder: Path) -> None:
    files = read_files()
    for file in files:
        write(folder / f"{file.name.removesuffix('.proto')}.pb.h", header_of(file))
    write(folder / "descriptors.cpp", descriptors_of(files))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
