"""What each interface is given: accounts, files that name them, and pages that they follow.

Only the first scan crawls. The pages hold the same accounts, so their timings are of each feature's own work.
"""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

from xlsxwriter import Workbook

from friendprint.sandbox import Change, Changing, Page, Population, WallPost, with_pages

COMPARED, AUDITED, WATCHED = "club11", "club12", "club13"
POSTS = 10
EXPORTS = ("csv", "jsonl", "parquet", "xlsx", "html")
TABLES = ("csv", "xlsx")


@dataclass(frozen=True)
class Inputs:
    accounts: Sequence[int]
    folder: Path
    env: Mapping[str, str]
    sandbox: str

    @property
    def calls(self) -> int:
        """A limit for an audit or a night, which grows with the page and covers all of it."""
        return 4 * len(self.accounts) + 100

    def next_day(self) -> None:
        """A tenth of COMPARED comes and a tenth leaves. WATCHED doubles, and its newcomers are the accounts."""
        urlopen(f"{self.sandbox}/next-day", b"").close()


def made_up_vk(population: Population, accounts: list[int]) -> Population:
    tenth = len(accounts) // 10
    posts = [WallPost(likers=accounts[number::POSTS]) for number in range(POSTS)]
    old_members = sorted(set(range(1, len(accounts) + 1)).difference(accounts))
    pages = {
        COMPARED: Page(audience=Changing(accounts[tenth:], [Change(accounts[:tenth], accounts[-tenth:])])),
        AUDITED: Page(audience=sorted(accounts), posts=posts),
        WATCHED: Page(audience=Changing(old_members, [Change(accounts)])),
    }
    return with_pages(population, {-int(name.removeprefix("club")): page for name, page in pages.items()})


def write_files(folder: Path, accounts: Sequence[int]) -> None:
    """people.csv and people.xlsx are a user's own table, and labels.csv labels every other account."""
    people = [("name", "link", "fee")]
    people += [(f"Person {row}", f"https://vk.com/id{each}", row * 10) for row, each in enumerate(accounts)]
    labels = [("id", "label")]
    labels += [(each, "human" if row % 4 else "bot") for row, each in enumerate(accounts[::2])]
    for name, rows in {"people.csv": people, "labels.csv": labels}.items():
        with (folder / name).open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    with Workbook(folder / "people.xlsx", {"strings_to_urls": False}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(people):
            sheet.write_row(number, 0, row)
