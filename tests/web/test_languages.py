"""Shows the product in Russian, and names any English that is left."""

import re

from friendprint.sandbox import made_up
from friendprint.store.batches import work
from friendprint.words import Message, to_store
from tests.web.site import AS_BROWSER, text_of

# Names, codes, ids and addresses are the same in every language.
UNTRANSLATED = re.compile(
    r"`[^`]*`|--[a-z-]+|FRIENDPRINT_\w+|friendprint( [a-z]+)+|«Camouflaged[^»]*», PDP|"
    r"https?://\S+|vk\.com/\S+|\b(id|club|wall-)\d\S*|\w+\.(get\w*|html|csv)|\w+-quick-\w+|\b(Friendprint|UTC|CSV|TXT"
    r"|Excel|JSON Lines|Parquet|Profile|[Qq]uick|[Ss]ample|[Ff]ull|VK|ID|API|XLSX|JSON|English|ROC AUC)\b"
)


def english_in(text, data):
    """`data` are texts that come from the user, the crawler or the model."""
    for each in sorted(filter(None, set(data)), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(each)}(?!\w)", "", text, flags=re.IGNORECASE)
    return sorted(set(re.findall(r"[A-Za-z]+(?: [A-Za-z]+)*", UNTRANSLATED.sub("", text))))


def test_the_terminal_the_report_and_the_dashboard_leave_no_english(world, serve, monkeypatch):
    monkeypatch.setenv("COLUMNS", "1000")
    _, user = world(made_up(likers=60), lang="ru")
    outputs = {"scan": user.run("scan", "wall-1_1", "что?", "club99", "--out", "report.html")}
    site = serve(user)
    rows = site.json("/api/batches/1/results", limit=100)["rows"]
    account = next(row["account_id"] for row in rows if row["friends"])
    waiting = site.submit([1, 2, 3], title="Трое")
    with user.database() as database, database.write() as connection:
        work.mark_failed(
            connection, waiting, {1: to_store(Message("no answer in {seconds} s", seconds="20"))}, 100
        )
    commands = [
        "status",
        f"explain {account}",
        "plan --accounts 9",
        "labels add bot 1",
        "status 7",
        "tokens list",
        "scan --file none.csv",
    ]
    outputs |= {command: user.run(*command.split()) for command in commands}

    pages = {"report": (user.folder / "report.html").read_text(encoding="utf-8")}
    paths = [
        "/",
        "/submit",
        "/tokens",
        "/watching",
        "/failures",
        "/labels",
        "/batches/1",
        "/batches/2",
        "/batches/7",
        "/nothing",
    ]
    paths += ["/batches/1?verdict=likely_bot&label=none", f"/accounts/{account}?batch=1&at=0.5_1"]
    for path in (*paths, f"/accounts/{account}"):
        pages[path] = site.ask("GET", path, headers=AS_BROWSER).text
    for seeds in ("club2\nчто?", "1.23457E+11"):
        pages[seeds] = site.ask("POST", "/submit/estimate", data={"seeds": seeds}).text
    assert all('<html lang="ru">' in page for page in pages.values())

    data = [each["label"] for each in site.json("/api/tokens")]
    data += ["MKVK2021", "MIT", "guardeec/datasets", "GitHub", "1.23457E+11"]
    texts = {name: text_of(page) for name, page in pages.items()}
    texts |= {name: done.stdout + done.stderr for name, done in outputs.items()}
    assert all(re.search("[а-я]{4}", text) for text in texts.values())
    assert {name: left for name, text in texts.items() if (left := english_in(text, data))} == {}
    assert {"likely_bot", "unscored"} <= {row["verdict"] for row in rows}
