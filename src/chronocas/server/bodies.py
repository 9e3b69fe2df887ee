"""What requests and replies hold. These classes check the JSON's shape, and make the OpenAPI page."""

from typing import Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

_EXAMPLE: dict[str, Any] = {"note_text": "Sigmoid colectomy on 3/8. No fever since.", "note_date": "2021-03-16"}
Items = list[dict[str, Any]] | None


class NoteBody(BaseModel):
    """A note, as in a line of JSON Lines. Dates are YYYY-MM-DD. Sections, events, times and links are kept if given."""

    # A misspelt note_date would otherwise lose every relative date in silence.
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [_EXAMPLE]})

    note_text: str = Field(validation_alias=AliasChoices("note_text", "text"))
    note_id: str | int = "note"
    person_id: str | int | None = None
    note_date: str | None = None
    admission_date: str | None = None
    discharge_date: str | None = None
    birth_date: str | None = None
    sections: Items = None
    events: Items = None
    times: Items = None
    links: Items = None
    format_version: int | None = None


class _InceptionBody(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Range(_InceptionBody):
    """In UTF-16 units, as Java counts."""

    begin: int
    end: int


class Wanted(_InceptionBody):
    layer: str
    feature: str
    cross_sentence: bool = True
    range: Range | None = None


class XmiDocument(_InceptionBody):
    xmi: str


class PredictBody(_InceptionBody):
    type_system: str
    document: XmiDocument
    metadata: Wanted


class Prediction(BaseModel):
    document: str = Field(description="The request's XMI, with the suggestions added.")


class Problem(BaseModel):
    code: str
    message: str
