"""What `--semantic` adds to a library's search, beside plain BM25. Needs the semantic extra and `pip install bm25s`."""

import os
import tempfile
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from corpus import real_records

import bottomline
from bottomline.evaluation.corpus import read_inquiries


def tokenised(texts):
    return bm25s.tokenize(texts, stemmer=Stemmer.Stemmer("english"), show_progress=False)


def ndcg(ranked, cited):
    gains = [(record.id in cited) / np.log2(rank + 2) for rank, record in enumerate(ranked)]
    return sum(gains) / sum(1 / np.log2(rank + 2) for rank in range(min(len(cited), 10)))


def main():
    records, peer, scores = real_records(), bm25s.BM25(), []
    peer.index(tokenised([f"{record.title} {record.abstract}" for record in records]), show_progress=False)
    with tempfile.TemporaryDirectory() as folder, bottomline.Library(folder) as library:
        library.add(records)
        for inquiry in read_inquiries(Path(os.environ["BOTTOMLINE_DATA"], "ebmsum"), "test"):
            if cited := {record.id for record in inquiry.records}:
                plain = [
                    records[at] for at in peer.retrieve(tokenised([inquiry.question]), k=10, show_progress=False)[0][0]
                ]
                ours = (library.search(inquiry.question, semantic=semantic) for semantic in (False, True))
                scores.append([ndcg(ranked, cited) for ranked in (plain, *ours)])
    print("nDCG@10: BM25 {:.3f}, library {:.3f}, semantic {:.3f}".format(*np.mean(scores, axis=0)))


if __name__ == "__main__":
    main()
