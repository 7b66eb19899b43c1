"""Reasons are stored as codes, and put into words when shown."""

import gettext
import json
import re
from string import Formatter

import pytest

from friendprint import words
from friendprint.scorer.models.explainer import shared_friends_note, trait_of
from friendprint.scorer.models.trained import coded_novelty_warning
from friendprint.scorer.reasons import PHRASES, WORDS, encode, in_words, quoted, sentence, word, wrapped
from friendprint.store.db.tables import Evidence


class Shouting(gettext.NullTranslations):
    """A language that is English in capitals."""

    def gettext(self, message):
        return re.sub(r"{\w+}|[^{]+", lambda part: part[0] if "{" in part[0] else part[0].upper(), message)

    def ngettext(self, singular, plural, number):
        return self.gettext(singular if number == 1 else plural)


@pytest.fixture
def shouting(monkeypatch):
    monkeypatch.setattr(words, "_catalogue", lambda code: Shouting())
    return words.language("en_GB")


REASONS = {
    "18% of friends are old accounts; 40% is usual for humans. The list has 1,235 friends; 90 is usual for bots": (
        encode(quoted("age_old", 0.175, 0.4, "human"), quoted("list_length", 1234.6, 90, "bot"))
    ),
    "shares friends with 1 labelled bot and 2,000 labelled humans, which on balance points to a human": (
        encode(shared_friends_note(1, 2000, -1))
    ),
    "from the supplied list: shares friends with 3 labelled bots. Most like low-quality bots": (
        wrapped("supplied", encode(shared_friends_note(3, 0, 1), sentence("like_low")))
    ),
    "closed; nothing points clearly either way": wrapped(
        "rebuilt", encode(sentence("unclear")), cause="closed"
    ),
    "a reason that the first release stored: {0}": "a reason that the first release stored: {0}",
    "": "",
}


@pytest.mark.parametrize(("english", "stored"), REASONS.items())
def test_a_reason_is_shown_in_the_readers_language(english, stored, shouting):
    assert in_words(stored) == english
    with shouting:
        assert in_words(stored) == english.upper()


def test_a_model_gives_codes_and_numbers_with_no_english(forest, made_up, shouting):
    scores = forest.score(made_up.lists)
    for stored, english in zip(scores.coded_reason, scores.reason, strict=True):
        assert " " not in stored
        assert all(code in PHRASES or code in WORDS for code, _ in json.loads(stored))
        assert "friend" in english
    with shouting:
        assert all(in_words(stored).isupper() for stored in scores.coded_reason)


def test_traits_and_the_warning_are_translated(shouting):
    warning = coded_novelty_warning(30, 100)
    assert json.loads(warning) == [["novelty", {"share": 0.3, "usual_share": 0.02}]]
    assert in_words(warning).startswith("30% of the scored accounts")
    with shouting:
        assert all(text.isupper() for text in (in_words(warning), trait_of("age_old"), trait_of("posts_q50")))


def test_every_cause_of_no_score_has_its_words():
    for cause in set(Evidence) - {Evidence.OWN_LIST, Evidence.SUPPLIED_LIST, Evidence.PROFILE}:
        assert cause.name.lower() in WORDS
        assert word(cause.name.lower()) == cause


@pytest.mark.parametrize("feature", PHRASES)
def test_a_phrase_takes_its_value(feature):
    text = in_words(encode(quoted(feature, 7, 3, "bot")))
    assert re.fullmatch(r".*7(00%)? .*; 3(00%)? is usual for bots", text)


def test_placeholders_have_names():
    texts = [each if isinstance(each, str) else each(2) for each in (PHRASES | WORDS).values()]
    names = {name for text in texts for _, name, _, _ in Formatter().parse(text) if name is not None}
    assert all(map(str.isidentifier, names))


@pytest.mark.parametrize("stored", ['[["', '[["too_few",{}]]', '[["age_old",3]]', '[["closed"]]'])
def test_what_cannot_be_put_into_words_is_shown_as_it_is(stored):
    assert in_words(stored) == stored


def test_a_code_of_a_later_version_stands_for_itself():
    assert in_words('[["closed",{}],["frozen",{"days":3}]]') == "closed. Frozen"
