"""Raw text to summary on one core, beside sumy's LexRank in the same run. Needs `pip install sumy`."""

import re
import statistics
import subprocess
import sys
import time
import warnings

from corpus import COMMAND, QUESTION, real_records
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

import bottomline


class Splitter:
    """In place of sumy's own, which needs a download and is slower."""

    def to_sentences(self, text):
        return re.split(r"(?<=[.?!]) (?=[A-Z])", text)

    def to_words(self, sentence):
        return re.findall(r"[A-Za-z]+", sentence)


def seconds(work, *arguments, clock=time.process_time):
    started = clock()
    work(*arguments)
    return clock() - started


def start_up(command):
    def run():
        subprocess.run(command, capture_output=True, check=True)

    return statistics.median(seconds(run, clock=time.perf_counter) for _ in range(9))


def main():
    warnings.simplefilter("ignore", RuntimeWarning)
    peer = LexRankSummarizer(Stemmer("english"))
    peer.stop_words = get_stop_words("english")
    records = [record.to_dict() for record in real_records()]
    systems = {
        "LexRank": lambda part: [
            peer(PlaintextParser.from_string(r["abstract"], Splitter()).document, 3) for r in part
        ],
        "bottomline": lambda part: [summary.to_dict() for summary in bottomline.summarise(QUESTION, part)],
    }
    for work in systems.values():
        work(records[:20])
    # Taking turns spreads any change in the machine's speed over both.
    turns = [
        [seconds(work, records[start : start + 320]) for work in systems.values()]
        for start in range(20, len(records), 320)
    ]
    theirs, ours = map(sum, zip(*turns, strict=True))
    print(
        f"{theirs / ours:.1f} times LexRank: {(len(records) - 20) / ours:.0f} against "
        f"{(len(records) - 20) / theirs:.0f} abstracts a second"
    )

    brief = statistics.median(
        seconds(bottomline.ask, "Does treatment reduce pain?", records[at : at + 50]) for at in range(0, 450, 50)
    )
    print(
        f"A brief over 50 abstracts: {brief:.2f} s, {brief / (50 * theirs / (len(records) - 20)):.1f} of LexRank's "
        "time for them"
    )
    peer_start = start_up([sys.executable, "-c", "import numpy"])
    for name, arguments in (("--help", ["--help"]), ("Cold start", ["summarise", "--example"])):
        own = start_up([*COMMAND, *arguments])
        print(f"{name}: {own:.2f} s, {own / peer_start:.1f} times importing numpy")


if __name__ == "__main__":
    main()
