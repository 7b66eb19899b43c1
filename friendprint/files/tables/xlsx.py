"""Streams the filled cells of an XLSX workbook.

Calamine builds the whole rectangle that a sheet spans, with a copy of a shared text in every cell, before
its caller can refuse it. One stray cell then takes gigabytes. openpyxl, even when it streams, builds each
row whole, so a file of 33 kB takes a gigabyte, and it fails on a part that is named `SharedStrings.xml`.
"""

import re
import sys
import zipfile
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import islice
from pathlib import PurePosixPath
from xml.parsers import expat

from friendprint.files.tables.grid import (
    LONGEST_ROW,
    MOST_COLUMNS,
    MemoryBudget,
    Sheet,
    SparseRow,
    check_size,
    number_text,
)

CHUNK_BYTES = 64 * 1024
MOST_NAMES = 5_000  # of elements and attributes, open or known; honest files have about a hundred
MOST_SHEETS = 1_000
LINK_BYTES = 200  # of memory, besides its text
DATE_FORMATS = {str(number) for number in (*range(14, 23), 45, 46, 47)}  # those that are built in

_DATE_CODE = re.compile(r"[dmyhs]", re.IGNORECASE)
_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_VK_LINK = re.compile(r"https?://(?:\w+\.)?(?:vk|vkontakte|vkvideo)\.(?:com|ru|me)/.+", re.IGNORECASE)
_ID_OR_LINK = re.compile(r"(?:[a-z]*-?[\d_]+|@.+|.*\w/\w.*)", re.IGNORECASE)  # an id or a link

type Element = tuple[str, dict[str, str], str]  # its name without a prefix, its attributes and its text


class Xlsx:
    """An open XLSX workbook. A damaged one raises ValueError, LookupError or ExpatError."""

    def __init__(self, archive: zipfile.ZipFile, memory: MemoryBudget) -> None:
        self._archive, self._memory = archive, memory
        self._parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        self._texts = self._shared_texts()
        self._is_date = self._date_styles()
        self._day_zero = datetime(1899, 12, 30)

    def sheets(self) -> Iterator[Sheet]:
        """Yield the visible sheets."""
        links = islice(self._elements("xl/_rels/workbook.xml.rels"), 10 * MOST_SHEETS)
        targets = {link["Id"]: link["Target"] for name, link, _text in links if name == "Relationship"}
        parts = {}
        for name, attributes, _text in self._elements("xl/workbook.xml"):
            if name == "workbookPr" and attributes.get("date1904") in ("1", "true"):
                self._day_zero = datetime(1904, 1, 1)
            elif name == "sheet" and attributes.get("state", "visible") == "visible":
                [link] = (value for key, value in attributes.items() if key.endswith(":id"))
                parts[str(PurePosixPath("xl", targets[link])).lstrip("/").lower()] = attributes["name"]
        if not parts or not parts.keys() <= self._parts.keys():
            raise ValueError("a sheet is missing")
        return ((name, self._rows(part)) for part, name in parts.items())

    def _rows(self, part: str) -> Iterator[SparseRow]:
        number = column = 0
        cells: dict[int, str] = {}
        value = inline = ""
        links = self._links_to_vk(part)
        for name, attributes, text in self._elements(part):
            if name == "v":
                value = text
            elif name == "is":
                inline = text
            elif name == "c":
                column = (
                    _column_number(attributes["r"].rstrip("0123456789")) if "r" in attributes else column + 1
                )
                if cell := inline or (value and self._cell_text(value, attributes)):
                    link = links.get(attributes.get("r", ""))
                    is_hidden = link and not (link.endswith(f"/{cell}") or _ID_OR_LINK.fullmatch(cell))
                    cells[column] = f"{cell} ({link})" if is_hidden else cell
                    if len(cells) > MOST_COLUMNS:
                        check_size(0, len(cells))
                value = inline = ""
            elif name == "row":
                number = int(attributes.get("r", number + 1))
                if not 0 < number < 2**31:
                    raise ValueError("no such row")
                yield number, cells
                cells, column = {}, 0

    def _links_to_vk(self, part: str) -> dict[str, str]:
        """Map cells to their links to VK. A name copied from VK would pass for a screen name without its link."""
        folder, _slash, file = part.rpartition("/")
        targets, links = {}, {}
        for _name, link, _text in self._elements(f"{folder}/_rels/{file}.rels"):
            if _VK_LINK.fullmatch(link.get("Target", "")):
                self._memory.take(LINK_BYTES + len(link["Id"] + link["Target"]))
                targets[link["Id"]] = link["Target"]
        for name, attributes, _text in self._elements(part) if targets else ():
            if name == "hyperlink" and (target := targets.get(attributes.get("r:id", ""))):
                self._memory.take(LINK_BYTES + len(attributes["ref"]))
                links[attributes["ref"]] = target
        return links

    def _cell_text(self, value: str, attributes: dict[str, str]) -> str:
        kind = attributes.get("t", "n")
        if kind == "s":
            return self._texts[int(value)]
        if kind == "b":
            return "FALSE" if value == "0" else "TRUE"
        if kind != "n":  # a formula's text, or an error such as #N/A
            return value
        try:
            number = float(value)
        except ValueError:  # some exporters mark no types
            return value
        style = int(attributes.get("s", 0))
        if not (style < len(self._is_date) and self._is_date[style] and 0 <= number < 2_900_000):
            return number_text(number)
        moment = self._day_zero + timedelta(seconds=round(number * 86_400))
        return str(moment.time() if number < 1 else moment.date() if number.is_integer() else moment)

    def _shared_texts(self) -> list[str]:
        texts = []
        for name, _attributes, text in self._elements("xl/sharedstrings.xml"):
            if name == "si":
                self._memory.take(sys.getsizeof(text) + 8)
                texts.append(text)
        return texts

    def _date_styles(self) -> bytearray:
        dates, styles = set(DATE_FORMATS), bytearray()
        for name, attributes, _text in self._elements("xl/styles.xml"):
            if name == "numFmt":
                is_date = _DATE_CODE.search(_LITERAL.sub("", attributes.get("formatCode", "")[:300]))
                (dates.add if is_date else dates.discard)(attributes.get("numFmtId", "")[:4])
            elif name == "xf":
                styles.append(attributes.get("numFmtId") in dates)
            elif name == "cellStyleXfs":  # cells count their styles from the list after this one
                styles.clear()
            elif name == "cellXfs":
                break
        return styles

    def _elements(self, part: str) -> Iterator[Element]:
        """Yield each XML element as it ends. The text of a string (`si`, `is`) is that of all its runs."""
        if part not in self._parts:
            return
        opened: list[dict[str, str]] = []
        ended: list[Element] = []
        pieces: list[str] = []
        runs: list[str] = []

        def start(name: str, attributes: dict[str, str]) -> None:
            opened.append(attributes)
            pieces.clear()

        def end(name: str) -> None:
            name, text = name.rpartition(":")[2], "".join(pieces)
            if name == "t":
                runs.append(text)
            elif name == "rPh":  # a note on how to say it
                del runs[-1:]
            elif name in ("si", "is"):
                text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), "".join(runs))
                runs.clear()
            ended.append((name, opened.pop(), text))
            pieces.clear()

        names: dict[str, str] = {}
        parser = expat.ParserCreate(intern=names)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = pieces.append, _refuse_entities
        with self._archive.open(self._parts[part]) as file:
            while chunk := file.read(CHUNK_BYTES):
                parser.Parse(chunk)
                unfinished = file.tell() - parser.CurrentByteIndex + sum(map(len, pieces + runs)) + len(runs)
                if unfinished > LONGEST_ROW or len(opened) > 50 or len(names) > MOST_NAMES:
                    raise ValueError("no spreadsheet writes this")
                yield from ended
                ended.clear()
            parser.Parse(b"", True)
            yield from ended


def _refuse_entities(*_declaration: object) -> None:
    raise ValueError("entities can unfold without end")


@lru_cache(maxsize=MOST_COLUMNS)
def _column_number(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("no such column")
    return sum(26**place * (ord(letter) - ord("A") + 1) for place, letter in enumerate(reversed(letters)))
