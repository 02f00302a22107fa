import json

from support import made_up


def write_inputs(folder, sizes):
    folder.mkdir()
    for number, size in enumerate(sizes):
        rows = ({"id": f"{number}-{row['id']}", "abstract": row["abstract"]} for row in made_up.examples(size))
        (folder / f"{number}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return folder


def shards(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("part-*"))}


def rows(folder):
    return [json.loads(line) for content in shards(folder).values() for line in content.splitlines()]
