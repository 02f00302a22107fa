"""Made-up studies, and the same ones as each database would export them."""

import csv
import io
import json
import random
import textwrap
from xml.sax.saxutils import escape

import xlsxwriter

import bottomline

QUESTION = "Does zinc reduce cough in children?"
SECTIONS = [
    ("BACKGROUND", "This abstract is made up. Cough keeps many children awake."),
    ("METHODS", "We randomly assigned 240 children to zinc or placebo. Parents scored cough every night."),
    (
        "RESULTS",
        "Cough was less frequent with zinc than with placebo (RR 0.71, 95% CI 0.55 to 0.92; p<0.01). "
        "Ferritin rose by 9 µg/L.",
    ),
    ("CONCLUSIONS", "Zinc reduced cough in children."),
]
ABSTRACT = "\n".join(f"{heading}: {body}" for heading, body in SECTIONS)
RUN_IN = ABSTRACT.replace("\n", " ")
TITLE = "Zinc for cough in children: a made-up trial"


def summary(abstract, question=QUESTION, n=3, method="bottomline", **fields):
    (found,) = bottomline.summarise(question, [{"abstract": abstract, **fields}], n, method)
    return found


def quotes(found):
    return [sentence.text for sentence in found.sentences]


def trial(conclusion, size=400, name="", **fields):
    """A trial of zinc for cough whose result and conclusion both say `conclusion`."""
    abstract = (
        f"METHODS: In the made-up {name or size} trial, we randomly assigned {size} children with cough to zinc or "
        "placebo.\n"
        f"RESULTS: {conclusion}\nCONCLUSIONS: {conclusion}"
    )
    return {
        "id": name or str(size),
        "title": f"Zinc for cough in children: trial {name or size}",
        "abstract": abstract,
        **fields,
    }


def examples(count):
    """Rows to train on, whose summary always restates the sentence about the outcome."""
    chance = random.Random(1)
    for number in range(count):
        drug = ("zinc", "honey", "aspirin", "ibuprofen", "codeine", "menthol")[number % 6]
        outcome = ("cough", "fever", "headache", "nausea")[number // 6 % 4]
        finding = f"With {drug}, {outcome} fell by {chance.randint(10, 60)}% within {chance.randint(2, 9)} days."
        others = [
            f"Site {chance.randint(1, 99)} recruited slowly.",
            "Funding was scarce that winter.",
            "Diaries were often lost.",
        ]
        others.insert(chance.randint(0, 3), finding)
        abstract = " ".join([f"Study {number} is made up.", *others, "More work is planned."])
        yield {
            "id": str(number),
            "question": f"Does {drug} reduce {outcome}?",
            "abstract": abstract,
            "summary": finding,
        }


def pubmed_article(pmid, sections=SECTIONS, title=TITLE, types=("Journal Article",)):
    abstract = "".join(f'<AbstractText Label="{heading}">{escape(body)}</AbstractText>' for heading, body in sections)
    kinds = "".join(f"<PublicationType>{kind}</PublicationType>" for kind in types)
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><Journal><JournalIssue><PubDate><Year>2021</Year>"
        f"</PubDate></JournalIssue><Title>Made-Up Med</Title></Journal><ArticleTitle>{escape(title)}</ArticleTitle>\n"
        f"<Abstract>{abstract}</Abstract><PublicationTypeList>{kinds}</PublicationTypeList></Article></MedlineCitation></PubmedArticle>\n"
    )


def pubmed_set(*articles):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<PubmedArticleSet>\n{"".join(articles)}</PubmedArticleSet>\n'


def europe_pmc_result(pmid):
    abstract = "".join(f"<h4>{heading.title()}</h4>{body}" for heading, body in SECTIONS)
    return {"id": pmid, "source": "MED", "pmid": pmid, "title": TITLE, "pubYear": "2021", "abstractText": abstract}


def table(rows, delimiter=","):
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return written.getvalue()


def workbook(rows):
    written = io.BytesIO()
    with xlsxwriter.Workbook(written) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return written.getvalue()


def exports(pmids=("101", "102")):
    """The text of an export in each format."""

    def each(template):
        return "".join(template.replace("#", pmid) for pmid in pmids)

    def wrapped(text, indent=""):
        return textwrap.fill(text, 70, subsequent_indent=indent, break_on_hyphens=False)

    objects = [{"pmid": pmid, "title": TITLE, "year": 2021, "abstract": ABSTRACT} for pmid in pmids]
    rows = [["Title", "Year", "PubMed ID", "Abstract"], *([TITLE, 2021, pmid, RUN_IN] for pmid in pmids)]
    paragraphs = "\n".join(map(wrapped, ABSTRACT.split("\n")))
    return {
        "pubmed-xml": pubmed_set(*map(pubmed_article, pmids)),
        "medline": each(
            f"PMID- #\nDP  - 2021 Mar\nTI  - {TITLE}\nAB  - {wrapped(RUN_IN, ' ' * 6)}\nSO  - Made-Up Med. 2021\n\n"
        ),
        "pubmed-text": each(
            f"#. Made-Up Med. 2021 Mar;1(2):3.\n\n{TITLE}\n\nNobody A(1).\n\nAuthor "
            f"information:\n(1)Nowhere.\n\n{paragraphs}\n\nPMID: #\n\n\n"
        ),
        "ris": each(
            f"TY  - JOUR\nTI  - {TITLE}\nPY  - 2021///\nAN  - #\nDP  - NLM\nAB  - {RUN_IN} © 2021 Made-Up "
            "Press.\nER  - \n\n"
        ),
        "endnote": each(f"%0 Journal Article\n%T {TITLE}\n%D 2021\n%M #\n%W NLM\n%X {ABSTRACT}\n\n"),
        "endnote-xml": "<xml><records>"
        + each(
            f"<record><titles><title><style>{TITLE}</style></title></titles><dates><year>2021</year></dates><accession-num>#</accession-num>"
            f"<abstract>{escape(RUN_IN)}</abstract><remote-database-provider>NLM</remote-database-provider></record>"
        )
        + "</records></xml>",
        "wos": "FN Web of Science\nVR 1.0\n"
        + each(f"PT J\nTI {TITLE}\nAB {wrapped(RUN_IN, '   ')}\nPY 2021\nPM #\nER\n\n")
        + "EF\n",
        "bibtex": each(
            f"@article{{same,\n title = {{{{Zinc}}{TITLE[4:]}}},\n year = 2021,\n pmid = {{#}},\n"
            f" abstract = {{{{{RUN_IN}}}}}\n}}\n"
        ),
        "csv": table(rows),
        "tsv": table(rows, "\t"),
        "json": json.dumps(objects, indent=1, ensure_ascii=False),
        "jsonl": "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in objects),
        "europe-pmc": json.dumps({"hitCount": 2, "resultList": {"result": list(map(europe_pmc_result, pmids))}}),
    }


def read(content, **options):
    return list(bottomline.read(io.BytesIO(content.encode() if isinstance(content, str) else content), **options))
