"""The keyword `lang`."""

from collections.abc import Callable
from functools import wraps

from friendprint.app.settings import Settings, load_settings
from friendprint.options import OPTIONS
from friendprint.words import language


def in_its_language[**Given, Answer](function: Callable[Given, Answer]) -> Callable[Given, Answer]:
    """The function's texts and errors follow its keyword `lang`, or else FRIENDPRINT_LANG."""

    @wraps(function)
    def run(*arguments: Given.args, **keywords: Given.kwargs) -> Answer:
        names = keywords.keys() & Settings.model_fields.keys() - OPTIONS.keys()
        with language(load_settings(**{name: keywords[name] for name in names}).lang):
            return function(*arguments, **keywords)

    return run
