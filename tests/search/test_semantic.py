import os

import pytest

from bottomline import Library

pytest.importorskip("onnxruntime", reason="needs the semantic extra")


@pytest.mark.skipif(
    not os.environ.get("BOTTOMLINE_TEST_DOWNLOADS"), reason="downloads MiniLM: set BOTTOMLINE_TEST_DOWNLOADS"
)
def test_meaning_outranks_shared_words(tmp_path):
    library = Library(tmp_path)
    library.add(
        [
            {"id": "words", "abstract": "Night shifts at the steel mill: night output and night wages."},
            {
                "id": "meaning",
                "abstract": "Melatonin shortened sleep latency in people with insomnia, who lie in bed "
                "sleepless at night.",
            },
        ]
    )
    question = "Which drug helps poor sleepers at night?"
    assert [library.search(question, semantic=semantic)[0].id for semantic in (False, True)] == ["words", "meaning"]
