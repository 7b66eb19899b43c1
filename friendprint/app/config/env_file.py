"""Reads `.env`, also as PowerShell, cmd and Notepad write it. Every command does, so it imports little."""

import io
import math
import re
from pathlib import Path

from friendprint.errors import SettingsError
from friendprint.words import _

PREFIX = "FRIENDPRINT_"
ENV_FILES = (".env", ".env.txt")  # Notepad adds the ending, and Explorer hides it
# Nothing tells cmd's code page from old Notepad's, and a wrong guess would open another database.
ENCODINGS = ["utf_8", "utf_16", "utf_32"]

_NAME = rf"(?P<name>{PREFIX}\w+)\s*=\s*"
# In these a backslash is part of a path, where dotenv would take C:\temp\new for a tab and a line break.
WINDOWS_LINES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"""(?:set\s+)?(?P<quote>["']){_NAME}(?P<value>.*?)\s*(?P=quote)""",  # cmd's echo keeps the quotes
        rf"""(?:set\s+|\$env:){_NAME}(?P<quote>["']?)(?P<value>.*?)(?P=quote);?""",
        rf"""{_NAME}"(?P<value>(?:[^"\\]|\\[^"\\])*)"(?:\s+#.*)?""",
    )
]


def read_env_file() -> dict[str, str]:
    """Read our variables that have a value in `.env`, by their names in capitals."""
    files = [file for file in map(Path, ENV_FILES) if file.exists() and not file.is_dir()]
    found = [values for values in map(_read_one_file, files) if values]
    if len(found) > 1:
        raise SettingsError(
            _("Both .env and .env.txt hold settings. Put them all in .env, and delete the other.")
        )
    return found[0] if found else {}


def _read_one_file(file: Path) -> dict[str, str]:
    from dotenv import dotenv_values

    lines = [_as_dotenv(line) for line in _decoded(file).splitlines()]
    values = dotenv_values(stream=io.StringIO("\n".join(lines)))
    for number, line in enumerate(lines, start=1):
        name = line.partition("=")[0].strip().removeprefix("export ").strip()
        is_ours = PREFIX in name.upper() and not name.startswith("#")
        was_read = name.upper().startswith(PREFIX) and values.get(name) is not None
        # Such as the second token of a list, which PowerShell's echo breaks at the comma.
        is_stray = values.get(name, "") is None and not name.isupper()
        if is_stray or (is_ours and not was_read):  # the line is not shown, since it may hold a secret
            raise SettingsError(
                _(
                    "Line {number} of {file} is not NAME=value. Write each setting so, on one line.",
                    number=number,
                    file=file,
                )
            )
    return {
        name.upper(): value for name, value in values.items() if value and name.upper().startswith(PREFIX)
    }


def _decoded(file: Path) -> str:
    import charset_normalizer  # slow to import, and most users have no such file

    content = file.read_bytes()
    best = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf).best()
    # In a file that two shells have written to, a part turns into other characters.
    if (
        best is None
        or "\0" in (text := str(best))
        or (best.encoding != "utf_8" and PREFIX.encode() in content)
    ):
        raise SettingsError(
            _(
                "{file} is not UTF-8 or UTF-16 text, or mixes them, as when both cmd and PowerShell have written "
                "to it. Open it in Notepad, check its lines and save it as UTF-8.",
                file=file,
            )
        )
    return text.removeprefix("\ufeff")


def _as_dotenv(line: str) -> str:
    for form in WINDOWS_LINES:
        if found := form.fullmatch(line.strip()):
            escaped = found["value"].replace("\\", "\\\\").replace('"', '\\"')
            return f'{found["name"]}="{escaped}"'
    return line
