"""Made-up wall posts. Bots mostly advertise on a timer, and people mostly chat at odd hours."""

from random import Random
from typing import Any

FIRST_DATE = 1_500_000_000
HOUR = 3_600
OUT_OF_CHARACTER = 0.2  # the share of posts in the other kind's voice

CHAT = (
    ("Сегодня", "Вчера вечером", "Наконец-то", "В выходные", "Опять"),
    ("гуляли у реки", "испекли пирог", "были у бабушки", "чинили велосипед", "смотрели старое кино"),
    (")", "и очень устали", "всей семьёй", "под дождём...", ""),
)
ADVERTS = (
    ("ВНИМАНИЕ!", "Только сегодня!", "Акция!", "Успей!"),
    ("Заработок без вложений", "Скидки до 90%", "Розыгрыш призов", "Подписчики за час"),
    ("https://example.com/win", "#конкурс #репост", "Пиши в личку!!!"),
)


def made_up_post(account_id: int, number: int, *, is_bot: bool) -> dict[str, Any]:
    """The same post every time. A higher number is a later one."""
    random = Random(f"{account_id} {number}")
    phrases = ADVERTS if is_bot != (random.random() < OUT_OF_CHARACTER) else CHAT
    return {
        "id": number,
        "owner_id": account_id,
        "date": FIRST_DATE + number * HOUR + (0 if is_bot else random.randrange(HOUR)),
        "text": " ".join(map(random.choice, phrases)).strip(),
        "likes": {"count": random.randrange(4 if is_bot else 25)},
        "reposts": {"count": random.randrange(3)},
        "comments": {"count": random.randrange(2 if is_bot else 6)},
    }
