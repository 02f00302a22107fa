import asyncio
import os

import pytest
from support import commands, made_up

import bottomline
from bottomline import examples

mcp = pytest.importorskip("mcp", reason="needs the mcp extra")


def test_the_sdks_client_calls_each_tool(tmp_path, records, replay):
    bottomline.Library(tmp_path).add(records)
    program, *arguments = commands.COMMAND
    server = mcp.StdioServerParameters(
        command=program, args=[*arguments, "mcp", "--library", str(tmp_path)], env=dict(os.environ)
    )
    calls = [
        ("summarise", {"question": made_up.QUESTION, "records": [made_up.ABSTRACT]}),
        ("ask", {"question": examples.QUESTION}),
        ("search", {"question": made_up.QUESTION, "source": "pubmed"}),
        ("ask", {"question": " ", "records": []}),
        ("summarise", {"question": "Why?", "records": ["It fell."] * 51}),
    ]

    async def session():
        async with mcp.Client(server) as client:
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    tools, (summarised, brief, hits, empty, too_many) = asyncio.run(session())
    assert {tool.name for tool in tools if tool.output_schema} == {"summarise", "ask", "search"}
    assert summarised.structured_content["summaries"] == [made_up.summary(made_up.ABSTRACT).to_dict()]
    assert (brief.structured_content["verdict"], brief.structured_content["search"]["source"]) == ("yes", "library")
    assert [record["pmid"] for record in hits.structured_content["records"]] == ["101", "102"]
    assert empty.is_error
    assert "The question is empty" in empty.content[0].text
    assert too_many.is_error
