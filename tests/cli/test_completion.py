import pytest
from typer.testing import CliRunner

from friendprint.cli.main import app


@pytest.mark.parametrize("command", ["train", "evaluate"])
def test_the_shell_completes_a_detector(command):
    asked = {
        "_FRIENDPRINT_COMPLETE": "complete_bash",
        "COMP_WORDS": f"friendprint {command} --detector b",
        "COMP_CWORD": "3",
    }
    done = CliRunner().invoke(app, [], env=asked, prog_name="friendprint")
    assert sorted(done.output.split()) == ["bio", "blend", "boosted"]
