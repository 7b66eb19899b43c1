"""Lets several commands take one group of options, and get the object that is built from them."""

import functools
import inspect
from annotationlib import Format
from collections.abc import Callable, Mapping
from dataclasses import Field
from typing import Annotated, Any, Literal

import typer

from friendprint.options import OPTIONS, Options

type Function = Callable[..., Any]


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
    """A builder of Options from these of its fields, or from all."""

    def build(**given: Any) -> Options:
        return Options(**given)

    return _with_parameters(build, [_parameter(OPTIONS[name]) for name in names or OPTIONS])


def annotation_of(name: str) -> Any:
    """One field of Options as a Typer option."""
    details = OPTIONS[name].metadata
    low, high = details.get("bounds", (None, None))
    flag = details.get("flag", f"--{name.replace('_', '-')}")
    kind = Literal[details["choices"]] if "choices" in details else OPTIONS[name].type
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
