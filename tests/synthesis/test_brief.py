import pytest
from support.made_up import QUESTION, trial

import bottomline
from bottomline import examples

HELPS = "Zinc significantly reduced cough in children."
HARMS = "Zinc significantly increased cough in children."
NULL = "Zinc did not significantly reduce cough in children."


def ask(*records, question=QUESTION):
    return bottomline.ask(question, records)


def reasons(brief):
    return {each.record.id: each.reason for each in brief.excluded}


def test_the_example(records):
    brief = bottomline.ask(examples.QUESTION, records)
    assert (brief.verdict, brief.grade.letter) == ("yes", "A")
    assert brief.sides == {"yes": 3, "no": 0, "no difference shown": 1, "unclear": 0}
    assert [summary.id[-1] for summary in brief.studies] == ["1", "2", "3", "4"]
    assert reasons(brief) == {"made-up-5": "retracted", "made-up-6": "off topic"}
    abstracts = {summary.id: summary.abstract for summary in brief.studies}
    assert [abstracts[s.record_id][s.start : s.end] for s in brief.bottom_line] == [s.text for s in brief.bottom_line]


def test_good_studies_that_disagree_are_both_quoted():
    brief = ask(trial(HELPS, 60), trial(HARMS, 80))
    assert brief.verdict == "mixed"
    assert {sentence.text for sentence in brief.bottom_line} == {HELPS, HARMS}
    assert (brief.grade.letter, brief.grade.reason) == ("B", "two small randomised trials that disagree")


def test_no_difference_is_not_no():
    assert ask(trial(NULL, 60), trial(NULL, 80)).verdict == "no difference shown"


def test_the_bottom_line_does_not_repeat_itself():
    assert [sentence.text for sentence in ask(trial(HELPS, 60), trial(HELPS, 80)).bottom_line] == [HELPS]


def test_a_trial_outvotes_case_reports():
    cases = [trial(HELPS, size, publication_types=["Case Reports"]) for size in (2, 3, 4, 5, 6, 7, 8, 9)]
    assert ask(trial(NULL), *cases).verdict == "no difference shown"


@pytest.mark.parametrize(
    ("record", "letter", "reason"),
    [
        (trial(HELPS, 50), "B", "one small randomised trial, too little for an A"),
        (trial(HELPS, publication_types=["Review"]), "C", "one narrative review, with no controlled study"),
        (
            trial("Zinc raised serum zinc concentrations and plasma levels.", 5000) | {"title": "Zinc in children"},
            "C",
            "surrogate outcomes only",
        ),
    ],
)
def test_sort_rules(record, letter, reason):
    grade = ask(record, question="Is zinc useful in children?").grade
    assert grade.letter == letter
    assert reason in grade.reason


@pytest.mark.parametrize("given", [[], [trial(HELPS)]])
def test_when_nothing_bears_on_the_question(given):
    brief = ask(*given, question="Does surgery help a torn meniscus?").to_dict()
    assert (brief["bottom_line"], brief["verdict"], brief["grade"]["letter"]) == ([], None, None)
    assert len(brief["excluded"]) == len(given)


def test_studies_of_another_treatment_do_not_count():
    honey = {
        name: value.replace("inc", "").replace("z ", "honey ").replace("Z ", "Honey ")
        for name, value in trial(HELPS, 9000).items()
    }
    brief = ask(trial(NULL, 60), trial(NULL, 80), honey)
    assert list(reasons(brief)) == ["9000"]
    assert brief.verdict == "no difference shown"


def test_every_record_is_accounted_for():
    brief = ask(
        trial(HELPS),
        {"id": "empty", "title": "Zinc for cough"},
        {"id": "broken", "abstract": ["a list"]},
        trial(HELPS, name="notice", publication_types=["Retraction of Publication"]),
        trial(HELPS, name="plan", publication_types=["Clinical Trial Protocol"]),
    )
    assert reasons(brief) == {
        "empty": "no abstract",
        "broken": "unreadable: 'abstract' must be text, not list",
        "notice": "a notice about another article",
        "plan": "a protocol, with no results yet",
    }
    assert (brief.search.retrieved, brief.search.included, brief.search.excluded) == (5, 1, 4)


def test_duplicates_merge_without_losing_a_field():
    brief = ask(
        trial(HELPS, pmid="7"),
        {"doi": "10.5555/X", "journal": "Made-Up Med"},
        {"pmid": "7", "doi": "10.5555/x", "year": 2020},
    )
    (study,) = brief.studies
    assert (study.pmid, study.doi, study.journal, study.year) == ("7", "10.5555/X", "Made-Up Med", 2020)
    assert [each.reason for each in brief.excluded] == ["duplicate, merged into 400"] * 2


def test_a_retraction_on_any_copy_counts():
    assert not ask(trial(HELPS, pmid="7", retracted=False), {"pmid": "7", "retracted": True}).studies


def test_a_shared_id_or_doi_alone_does_not_merge_articles():
    one, other = (trial(HELPS, size) | {"id": "1", "doi": "10.5555/supplement"} for size in (60, 80))
    assert (
        len({summary.id for summary in ask(one, other | {"title": "Another made-up study of zinc for cough"}).studies})
        == 2
    )
