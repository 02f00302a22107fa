"""The fixtures follow NLM's documented layouts, with made-up concepts."""

from support.commands import run

from bottomline.annotation.concepts import tag_concepts
from bottomline.annotation.tokens import Tokens
from bottomline.annotation.vocabulary import Vocabulary
from bottomline.models import store

DESCRIPTORS = """<DescriptorRecordSet><DescriptorRecord><DescriptorUI>D999999991</DescriptorUI>
<DescriptorName><String>Fever, Zorblat</String></DescriptorName>
<TreeNumberList><TreeNumber>C01.925.782.999</TreeNumber></TreeNumberList>
<ConceptList><Concept><TermList><Term><String>Zorblatosis</String></Term></TermList></Concept></ConceptList>
</DescriptorRecord><DescriptorRecord><DescriptorUI>D999999992</DescriptorUI>
<DescriptorName><String>Fictines</String></DescriptorName>
<TreeNumberList><TreeNumber>D12.776.999</TreeNumber></TreeNumberList></DescriptorRecord></DescriptorRecordSet>"""
SUPPLEMENTS = """<SupplementalRecordSet><SupplementalRecord><SupplementalRecordUI>C999999993</SupplementalRecordUI>
<SupplementalRecordName><String>fictamab</String></SupplementalRecordName><HeadingMappedToList><HeadingMappedTo>
<DescriptorReferredTo><DescriptorUI>*D999999992</DescriptorUI></DescriptorReferredTo></HeadingMappedTo>
</HeadingMappedToList></SupplementalRecord></SupplementalRecordSet>"""
MRCONSO = """C0000001|ENG|P|L1|PF|S1|Y|A1||||SRC|PT|1|Zorblat fever|0|N||
C0000001|FRE|P|L2|PF|S2|Y|A2||||SRC|PT|1|Zorblatosis|0|N||
C0000002|ENG|P|L3|PF|S3|Y|A3||||SRC|PT|2|fictamab|0|N||
"""
MRSTY = "C0000001|T047|B2|Disease or Syndrome|AT1||\nC0000002|T121|A1|Pharmacologic Substance|AT2||\n"


def compiled(folder, *options):
    assert run("vocabulary", "-o", folder / "out", *options).returncode == 0
    tokens = Tokens(["fictamab, Zorblat fevers, zorblatosis"])
    found = tag_concepts(Vocabulary(store.load(folder / "out", "vocabulary")), tokens)
    assert run("ask", "--example", BOTTOMLINE_VOCABULARY=str(folder / "out")).returncode == 0
    return {tokens.text(first, last): (kind, second) for first, last, kind, second in zip(*found[:4], strict=True)}


def test_from_mesh_xml(tmp_path):
    (tmp_path / "desc.xml").write_text(DESCRIPTORS, encoding="utf-8")
    (tmp_path / "supp.xml").write_text(SUPPLEMENTS, encoding="utf-8")
    found = compiled(tmp_path, "--mesh", tmp_path / "desc.xml", "--mesh", tmp_path / "supp.xml")
    assert found == {"fictamab": (116, 121), "Zorblat fevers": (47, 0), "zorblatosis": (47, 0)}


def test_from_the_umls(tmp_path):
    (tmp_path / "MRCONSO.RRF").write_text(MRCONSO, encoding="utf-8")
    (tmp_path / "MRSTY.RRF").write_text(MRSTY, encoding="utf-8")
    assert compiled(tmp_path, "--umls", tmp_path) == {"fictamab": (121, 0), "Zorblat fevers": (47, 0)}
