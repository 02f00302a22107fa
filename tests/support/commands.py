"""Run the real command, in a process of its own."""

import contextlib
import os
import re
import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "bottomline"]


def run(*arguments, stdin="", cwd=None, **environment):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | environment,
        timeout=280,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def start(*arguments, **options):
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **options)


def wait_for(condition, process):
    deadline = time.monotonic() + 200
    while not condition():
        assert process.poll() is None, "the command ended too soon"
        assert time.monotonic() < deadline, "the command made no progress"
        time.sleep(0.02)


@contextlib.contextmanager
def serving(*arguments, **environment):
    with start(
        "serve", "--port", 0, *arguments, stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as server:
        try:
            yield re.search(r"http://[\d.:]+", server.stdout.readline())[0]
        finally:
            server.terminate()
