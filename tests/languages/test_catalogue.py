"""Every text has a sound translation, and figures are written as the language writes them."""

import re
import string
from datetime import datetime, time
from typing import Annotated, Literal

import pytest
from pydantic import Field, SecretStr, TypeAdapter, ValidationError

from friendprint import words
from friendprint.errors import broken_rule
from tests.languages import catalogue


def slots(text):
    """What a translation must keep: placeholders with their formats, and tags."""
    placeholders = {part[1:] for part in string.Formatter().parse(text) if part[1] is not None}
    return placeholders, sorted(re.findall(r"</?[a-z][^>]*>", text))


@pytest.fixture(params=catalogue.TRANSLATED)
def translations(request):
    return catalogue.read(words.LOCALES / f"{request.param}.po")


def test_every_text_is_translated(translations):
    wanted = {message.id for message in catalogue.template() if message.id}
    done = {message.id for message in translations if message.id and catalogue.is_translated(message)}
    assert len(wanted) > 1_000
    assert wanted - done == set(), "Run `make messages`, and translate what it lists."


def test_a_translation_has_the_slots_and_the_plural_forms_of_its_text(translations):
    for message in translations:
        if message.pluralizable:
            assert len(message.string) == translations.num_plurals, message.id
            # Russian's first form is for 21 too, so it needs all that the English plural has.
            assert all(slots(form) == slots(message.id[1]) for form in message.string if form), message.id
        elif message.id and message.string:
            assert slots(message.string) == slots(message.id), message.id


def test_russian_plurals_numbers_and_dates():
    with words.language("ru"):
        said = [words.count(number, "call") for number in (1, 3, 5, 11, 1_021)]
        assert said == ["1 запрос", "3 запроса", "5 запросов", "11 запросов", "1\xa0021 запрос"]
        assert [words.figure(1234.5), words.figure(0.125, ".1%")] == ["1\xa0234,5", "12,5%"]
        assert words.figure(datetime(2026, 3, 9, 7, 5), f"{words.DAY} %H:%M") == "09.03.2026 07:05"
        assert words._("{low:,} or more").format(low=5_000) == "5\xa0000 и больше"
        assert words._("Batch {batch}", batch=12_345) == "Проверка 12345"
    assert [words.count(1_021, "call"), words.figure(1234.5)] == ["1,021 calls", "1,234.5"]


def test_a_stored_message_is_the_same_from_every_language_and_reads_in_any():
    def why():
        tokens = words.Message(("{n:,} token", "{n:,} tokens"), n=4)
        cap = words.Message("the daily {method} cap is reached on {tokens}", method="wall.get", tokens=tokens)
        return words.to_store(str(Exception(words.joined("; ", [cap, words.Message("not found")]))))

    stored = why()
    assert words.from_store(stored) == "the daily wall.get cap is reached on 4 tokens; not found"
    with words.language("ru"):
        assert why() == stored
        assert words.from_store(stored) == "исчерпан суточный лимит wall.get (4 ключа доступа); не найдено"
        assert words.from_store("as an earlier version wrote it") == "as an earlier version wrote it"


@pytest.mark.parametrize(
    ("kind", "given", "russian"),
    [
        (Annotated[float, Field(gt=0)], 0, "нужно число больше 0"),
        (Annotated[float, Field(le=0.5)], 1, "нужно число не больше 0.5"),
        (
            Annotated[str, Field(max_length=2)],
            "abc",
            "слишком длинный текст: символов должно быть не больше 2",
        ),
        (Annotated[SecretStr, Field(min_length=4)], "abc", "символов должно быть не меньше 4, а сейчас 3"),
        (Annotated[list[int], Field(min_length=1)], [], "List should have at least 1 item"),
        (Literal["a", "b", "c"], "d", "нужно 'a', 'b' или 'c'"),
        (dict[str, int], 3, "нужен объект JSON"),
        (time, "noon", "нужно время вида 03:00"),
    ],
)
def test_pydantics_errors_are_translated_by_their_type(kind, given, russian):
    with pytest.raises(ValidationError) as raised:
        TypeAdapter(kind).validate_python(given)
    [error] = raised.value.errors()
    assert broken_rule(error) == error["msg"]
    with words.language("ru"):
        assert russian in broken_rule(error)
