"""Limits on input, far above real use. docs/formats.md states them for users."""

QUESTION_CHARACTERS = 2_000
ABSTRACT_CHARACTERS = 200_000
ABSTRACT_SENTENCES = 2_000
FIELD_CHARACTERS = 10_000
RECORD_BYTES = 20_000_000  # consortium papers list thousands of authors with addresses
WHOLE_FILE_BYTES = 500_000_000  # for formats that cannot be streamed
JSON_NESTING = 100
DECOMPRESSION_RATIO = 200  # PubMed's bulk files expand about tenfold
DECOMPRESSION_ALLOWANCE = 20_000_000
SEARCH_RECORDS = 9_999  # PubMed serves no more of one search
DEFAULT_SEARCH_RECORDS = 40
REQUEST_BYTES = 64_000_000
REQUEST_RECORDS = 10_000
