"""Resolve entities and known inline tags. Anything else, such as "p <.05", is text."""

import html.entities
import re

_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_ATTRIBUTES = r"""(?:\s+[\w:-]{1,40}=(?:"[^"<>]{0,500}"|'[^'<>]{0,500}')){0,10}\s?/?"""
_INLINE_NAMES = "i|b|u|em|strong|italic|bold|underline|sc|small|span|font|a|ext-link|sub|inf|sup"
_BLOCK_NAMES = r"p|br|div|sec|abstract|abstracttext|ul|ol|li|list|list-item|h[1-6]|title"
_INLINE = re.compile(rf"</?(?:(?:jats:)?(?:{_INLINE_NAMES})|mml:\w+){_ATTRIBUTES}>", re.I)
_BLOCK = re.compile(rf"</?(?:jats:)?(?:{_BLOCK_NAMES}){_ATTRIBUTES}>", re.I)
_HEADING = re.compile(rf"<((?:jats:)?(?:h[1-6]|title)){_ATTRIBUTES}>([^<>]{{1,100}})</\1>", re.I)
_SUPERSCRIPT = re.compile(r"<(?:jats:)?sup>([^<>]{0,60})</(?:jats:)?sup>", re.I)
_RAISABLE = "0123456789+-−–()"
_RAISED = str.maketrans(_RAISABLE, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\ufeff\ufffe\uffff\ud800-\udfff]"
)


def superscript(text: str) -> str:
    """Write a raised text so that 10 to the 3 never reads as 103."""
    text = text.strip()
    if all(character in _RAISABLE for character in text):
        return text.translate(_RAISED)
    return text if text in ("st", "nd", "rd", "th", "®", "™", "TM", "©", "*") else f"^{text}"


def resolve_markup(text: str) -> str:
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "<" in text and ">" in text:
        text = _SUPERSCRIPT.sub(lambda match: superscript(match[1]), text)
        text = _INLINE.sub("", text)
        text = _HEADING.sub(lambda match: f"\n{match[2].strip(' :.').upper()}: ", text)
        text = _BLOCK.sub("\n", text)
    # Control characters would let an abstract drive a terminal or corrupt a spreadsheet.
    return text if text.replace("\n", "").isprintable() else _INVISIBLE.sub("", text)


def _character(match: re.Match[str]) -> str:
    name = match[1]
    return html.unescape(f"&{name};") if name[0] == "#" else html.entities.html5.get(f"{name};", match[0])
