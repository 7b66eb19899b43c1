"""The words that people put above a column, in English and Russian."""

import re

from friendprint.files.tables import column_name

ACCOUNT_ID_COLUMNS = ("account_id", "user_id", "vk_id", "account", "id")

_ACCOUNT = re.compile(
    r"(?:vk|user|account|profile)?(?:id|uid|url|link)s?|(?:account|user|profile|page|seed|handle|login)s?"
    r"|(?:user|screen|nick)names?|screen|domain|vk|vkontakte|input|(?:liker|member|suspect)s?"
    r"|ид|айди|вк|вконтакте|ник|логин"
    r"|(?:идентификатор|ссылк|аккаунт|профил|пользовател|страниц|участник|лайкнувш)[а-я]*"
)
_FILLER = re.compile(r"name|list|to|of|the|check|на|в|список|номер|адрес")
_ROW_NUMBER = re.compile(r"|n|no|nr|num|number|row|line|index|idx|unnamed_0|номер|п_п|n_п_п|пп")
_OTHER = re.compile(r"(?:first|last|full)_name|label|comment|note|date|имя|фамилия|фио|комментарий|дата")
_TOTAL = re.compile(r"(?:total|sum|итого|всего)(?:_.*)?")


def names_accounts(heading: str) -> bool:
    """True of `VK ID` and `Ссылка на профиль`, and not of `post_id`."""
    words = [word for word in column_name(heading).split("_") if not _FILLER.fullmatch(word)]
    return bool(words) and all(map(_ACCOUNT.fullmatch, words))


def names_row_numbers(heading: str) -> bool:
    """True also of `#`, `№` and no heading at all."""
    return bool(_ROW_NUMBER.fullmatch(column_name(heading)))


def is_heading(cell: str) -> bool:
    name = column_name(cell)
    is_known = names_accounts(cell) or _FILLER.fullmatch(name) or _OTHER.fullmatch(name)
    return bool(is_known) or cell in ("#", "№")


def is_total(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_]+(?:[\s:].*)?", cell) and _TOTAL.fullmatch(column_name(cell)))
