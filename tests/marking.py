"""Mark typed answers in Node, which is far quicker than typing them into a page."""

import json
import subprocess
from pathlib import Path

SCRIPT = Path(__file__).with_name("mark.mjs")


def verdicts(asked, was_right=False):
    """Mark each (question, text) pair. A verdict's "said" is all that the reader would see."""
    questions = {question["name"]: question for question, _ in asked}
    rows = [[question["name"], text, was_right] for question, text in asked]
    request = json.dumps({"questions": questions, "rows": rows}).encode()
    found = json.loads(subprocess.check_output(["node", "--no-warnings", SCRIPT], input=request))
    return [
        one | {"said": f"{one['headline']} {one['why']} {one.get('read', '')}"} for one in found
    ]
