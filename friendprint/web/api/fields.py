"""Fields that several requests share."""

import dataclasses
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, create_model

from friendprint.app.run.submitting import seed_text
from friendprint.crawler.seeds import split_seeds
from friendprint.crawler.submit import LONGEST_INPUT
from friendprint.options import OPTIONS, Options
from friendprint.web.guard import MOST_VALUES
from friendprint.words import _


def _split(lines: list[str]) -> list[str]:
    """Split lines into seeds. A line of over LONGEST_INPUT stays whole, and so unscored."""
    seeds = (seed for line in lines for seed in (split_seeds(line) if len(line) <= LONGEST_INPUT else [line]))
    if len(first := list(islice(seeds, MOST_VALUES + 1))) > MOST_VALUES:
        raise ValueError(_("there are over {most:,}", most=MOST_VALUES))
    return first


Seeds = Annotated[
    list[Annotated[str, PlainValidator(seed_text, json_schema_input_type=str | int)]],
    Field(
        min_length=1,
        fail_fast=True,
        description="Ids, screen names, or links to accounts, posts and communities.",
    ),
    AfterValidator(_split),
]


def _type_of(option: dataclasses.Field[Any]) -> Any:
    details = option.metadata
    low, high = details.get("bounds", (None, None))
    kind = Literal[*details["choices"]] | None if "choices" in details else option.type
    return Annotated[kind, Field(ge=low, le=high, description=details["about"])]


class Body(BaseModel):
    # A misspelt option must not spend the budget as if it had been left out.
    model_config = ConfigDict(extra="forbid")


_FIELDS: dict[str, Any] = {name: (_type_of(option), option.default) for name, option in OPTIONS.items()}
# Names only: a path would let a client make the server open files.
_FIELDS["model"] = Literal["forest", "boosted"] | None, None
if TYPE_CHECKING:
    OptionFields = BaseModel
else:
    OptionFields = create_model("OptionFields", **_FIELDS)


class WithOptions(OptionFields):
    """Has a field for each of a batch's options."""

    def options(self) -> Options:
        return Options(**self.model_dump(include=set(OPTIONS)))
