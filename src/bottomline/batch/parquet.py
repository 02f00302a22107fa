"""Parquet shards. The schema comes from the result types, so every shard has the same one."""

import dataclasses
import types
import typing
from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from bottomline.results import Summary

_SCALARS = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


def _arrow_type(hint: Any) -> Any:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return _arrow_type(arguments[0])  # always "something or None"
    if origin is typing.Literal:
        return pa.string()
    if origin is tuple:
        return pa.list_(_arrow_type(arguments[0]))
    if origin in (dict, Mapping):
        return pa.map_(*map(_arrow_type, arguments))
    if dataclasses.is_dataclass(hint):
        return pa.struct([(name, _arrow_type(own)) for name, own in typing.get_type_hints(hint).items()])
    return _SCALARS[hint]


SCHEMA = pa.schema([*_arrow_type(Summary), ("source", pa.string()), ("position", pa.int64())])


def write_parquet(groups: Iterable[list[dict[str, Any]]], file: BinaryIO) -> None:
    with pq.ParquetWriter(file, SCHEMA, compression="zstd") as writer:
        for rows in groups:
            writer.write_table(pa.Table.from_pylist(rows, SCHEMA))
