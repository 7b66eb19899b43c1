"""Arguments and options that several commands share, singly and in groups."""

import functools
import inspect
from annotationlib import Format
from collections.abc import Callable, Mapping
from dataclasses import Field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from friendprint.options import OPTIONS, Options, list_depths
from friendprint.words import _

if TYPE_CHECKING:
    from friendprint.app.run.submitting import Given

type Function = Callable[..., Any]

INCOMPLETE = 3  # exit status: some accounts still have no result
INTERRUPTED = 130


def takes(**builders: Function) -> Callable[[Function], Function]:
    """Puts each builder's own parameters in place of the parameter that it builds."""

    def decorate(command: Function) -> Function:
        groups = {name: _parameters_of(build) for name, build in builders.items()}

        @functools.wraps(command)
        def run(**given: Any) -> Any:
            for name, group in groups.items():
                given[name] = builders[name](**{each: given.pop(each) for each in group})
            return command(**given)

        own = _parameters_of(command)
        return _with_parameters(
            run, [p for name in own for p in groups.get(name, {name: own[name]}).values()]
        )

    return decorate


def batch_options(*names: str) -> Function:
    """Make a builder of Options from these of its fields, or from all."""

    def build(**given: Any) -> Options:
        return Options(**given)

    return _with_parameters(build, [_parameter(OPTIONS[name]) for name in names or OPTIONS])


def annotation_of(name: str) -> Any:
    """Describe one field of Options as a Typer option."""
    details = OPTIONS[name].metadata
    low, high = details.get("bounds", (None, None))
    flag = details.get("flag", f"--{name.replace('_', '-')}")
    kind = Literal[*details["choices"]] if "choices" in details else OPTIONS[name].type
    return Annotated[
        kind, typer.Option(flag, help=details["about"], metavar=details.get("metavar"), min=low, max=high)
    ]


def _parameters_of(function: Function) -> Mapping[str, inspect.Parameter]:
    # What it returns may be imported only when it runs, to keep the start quick.
    return inspect.signature(function, annotation_format=Format.FORWARDREF).parameters


def _parameter(option: Field[Any]) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(option.name, kind, default=option.default, annotation=annotation_of(option.name))


def _with_parameters(function: Function, parameters: list[inspect.Parameter]) -> Function:
    signature = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in parameters])
    vars(function)["__signature__"] = signature
    function.__annotations__ = {each.name: each.annotation for each in parameters}
    return function


Seeds = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="SEED", help="Accounts, posts or communities: ids, names or links.", show_default=False
    ),
]
SeedFile = Annotated[
    Path | None, typer.Option("--file", help="Seeds in a text, CSV, XLSX or JSON file; - is standard input.")
]
Column = Annotated[
    str | None,
    typer.Option(help="The column of --file that holds the seeds: a heading, a letter, a number or all."),
]
FriendsFile = Annotated[
    Path | None, typer.Option("--friends", help="Whole friend lists of accounts whose lists VK refuses.")
]
# Commands that submit no batch have these of its options too.
if TYPE_CHECKING:
    Depth = str
    ScanDepth = str
    Model = str | None
    BaseRate = float | None
else:
    ScanDepth, Model, BaseRate = map(annotation_of, ("depth", "model", "base_rate"))
    Depth = Annotated[Literal[tuple(list_depths())], typer.Option(help="How much is known of each friend.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON on standard output.")]
TranslateHeadings = Annotated[
    bool, typer.Option("--translate-headings", help="Head the columns of a .csv or .xlsx file in words.")
]
BatchId = Annotated[int, typer.Argument(metavar="BATCH", help="The number that submit or scan printed.")]

# -123 is a community, so an argument that starts with a dash is not always an option.
SEED_COMMAND = {"ignore_unknown_options": True}


@takes(options=batch_options())
def read_request(
    *,
    seeds: Seeds = None,
    file: SeedFile = None,
    column: Column = None,
    friends: FriendsFile = None,
    options: Options,
) -> Given:
    from friendprint.app.run.submitting import read_given
    from friendprint.cli.terminal import stderr

    texts = [part for seed in seeds or [] for part in split_argument(seed)]
    given = read_given(texts, options, file=file, column=column, friends=friends)
    for note in given.notes:
        stderr.print(note)
    return given


def split_argument(argument: str) -> list[str]:
    """Split an argument into seeds. `1,2` and "1 2" are two each, but a link or a mention stays whole."""
    from friendprint.crawler.seeds import is_address, parse_seed

    if argument.startswith("-") and not parse_seed(argument):
        raise typer.BadParameter(_("no such option: {option}", option=argument.partition("=")[0]))
    parts = argument.replace(",", " ").split()
    are_seeds = all(part.removeprefix("-").isdigit() or is_address(part) for part in parts)
    return parts if are_seeds and not parse_seed(argument) else [argument]
