"""Write cli.md from the commands' own help, so that it cannot drift."""

from pathlib import Path

import click

from bottomline.cli.main import app

_OPENING = """# Commands

Results go to standard output, and progress and warnings to standard error. The exit status is 0 on success, 2 on wrong
usage and 1 on any other failure. `summarize` is the same as `summarise`. `docs/generate_cli.py` writes this page.
"""


def sections(command, context):
    if isinstance(command, click.Group):
        for name, child in command.commands.items():
            if not child.hidden:
                yield from sections(child, click.Context(child, context, name))
    else:
        yield f"\n## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"


def page():
    return _OPENING + "".join(
        sections(app, click.Context(app, info_name="bottomline", terminal_width=100, **app.context_settings))
    )


if __name__ == "__main__":
    Path(__file__).with_name("cli.md").write_text(page(), encoding="utf-8")
