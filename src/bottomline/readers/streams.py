"""Open bytes as text: decompressed within limits, and decoded."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from charset_normalizer import from_bytes

from bottomline import limits
from bottomline.errors import InputError
from bottomline.readers.entries import Text, truncated

_SAMPLE_BYTES = 4_000_000
_HEAD_CHARACTERS = 200_000
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # in order of trust: almost any bytes are valid in the last
Read = Callable[[int], bytes]


class Bytes(io.RawIOBase):
    """A stream that cannot seek, such as a pipe, with its start kept to look at."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self._failure: InputError | None = None
        self.consumed = 0
        sample = bytearray()
        try:
            while len(sample) < _SAMPLE_BYTES and (part := read(1 << 18)):
                sample += part
        except InputError as failure:
            self._failure = failure  # raised once what came before it has been read
        self.sample = bytes(sample)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        part = self.sample[self.consumed : self.consumed + len(buffer)]
        if not part and self._failure:
            raise self._failure
        part = part or self._read(len(buffer))
        buffer[: len(part)] = part
        self.consumed += len(part)
        return len(part)


def open_bytes(file: BinaryIO) -> Bytes:
    source = Bytes(file.read)
    return Bytes(_gunzip(source)) if source.sample.startswith(b"\x1f\x8b") else source


def _gunzip(source: Bytes) -> Read:
    unpacked = gzip.GzipFile(fileobj=io.BufferedReader(source))

    def read(size: int) -> bytes:
        try:
            part = unpacked.read1(size)
        except EOFError as error:
            raise truncated() from error
        except (gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"the gzip data is damaged ({error}). Download it again") from error
        check_expansion(source.consumed, unpacked.tell())
        return part

    return read


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > limits.DECOMPRESSION_ALLOWANCE + packed * limits.DECOMPRESSION_RATIO:
        raise InputError(f"it expands more than {limits.DECOMPRESSION_RATIO}-fold, which no real export does")


def open_text(source: Bytes, columns: Mapping[str, str]) -> Text:
    sample = source.sample
    if len(sample) >= _SAMPLE_BYTES:
        sample = sample[: _last_whole_character(sample)]
    readings = from_bytes(sample, threshold=10.0, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    match = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if match is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252. Export it again as UTF-8")
    stream = io.TextIOWrapper(io.BufferedReader(source), match.encoding, newline=None)
    head = str(match)[:_HEAD_CHARACTERS].lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Text(stream, head, columns)


def text_lines(path: Path) -> Iterator[str]:
    with path.open("rb") as file:
        try:
            yield from open_text(open_bytes(file), {}).lines()
        except (InputError, UnicodeError) as error:
            raise InputError(f"{path}: {error}.") from error


def _last_whole_character(sample: bytes) -> int:
    """A cut before an ASCII byte, at a multiple of four, splits no character in any of the encodings."""
    return next((cut for cut in range((len(sample) - 1) // 4 * 4, 0, -4) if sample[cut] < 0x80), 0)
