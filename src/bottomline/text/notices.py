"""Remove publishers' notices, which are no part of what the authors wrote."""

import re

_CLUES = ("©", "Ⓒ", "opyright", "COPYRIGHT", "(c)", "(C)", "ights reserved", "ABSTRACT", "Published by", "Database Rec")
_SIGN = r"(?:©|Ⓒ|\([cC]\))"
_YEAR = r"(?:19|20)\d\d\b"
_NOTICE = (
    rf"(?:(?:Crown )?(?:Copyright|COPYRIGHT):? ?(?:{_SIGN}|,? ?\(?{_YEAR}|of .{{1,200}}? is the property|[Tt]he Author)"
    rf"|COPYRIGHT: |©|Ⓒ|\([cC]\) ?(?:{_YEAR}(?:,? [A-Z]|\.)|The Author)|Published by [A-Z]"
    r"|This article is protected by copyright|All rights reserved|\(Psyc(?:INFO|Info) Database Record"
    r"|\[ABSTRACT FROM (?:AUTHOR|PUBLISHER)\]|\(ABSTRACT TRUNC)"
)
# A notice opens a sentence, unlike the sign in "the SF-36© score", or carries a year.
_TRAILING = re.compile(rf"(?:^|(?<=[.?!)\]”\"]) ?){_NOTICE}| ?(?:Copyright )?© ?{_YEAR}| ?\(ABSTRACT TRUNC")
_LEADING = re.compile(
    rf"(?:(?:Crown )?Copyright:? ?(?:{_SIGN}|{_YEAR})|©|Ⓒ|\([cC]\) ?{_YEAR}).{{0,200}}?(?<! [A-Z])(?<!\d{{4}})"
    r"\.(?![A-Z]\.) ?"
    r"(?:(?:Published by .{1,80}?(?<! [A-Z])\.(?![A-Z]\.)|All [Rr]ights [Rr]eserved\.) ?)*"
)
_LONGEST_NOTICE = 900


def without_notices(section: str, is_first: bool) -> str:
    if not any(clue in section for clue in _CLUES):
        return section
    if is_first and (leading := _LEADING.match(section)):
        section = section[leading.end() :]
    trailing = _TRAILING.search(section, max(0, len(section) - _LONGEST_NOTICE))
    return section[: trailing.start()].rstrip() if trailing else section
