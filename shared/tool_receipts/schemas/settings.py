"""Every setting. Each field is read from TOOL_RECEIPTS_<FIELD>; an empty value means the default."""

import os
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from tool_receipts.errors import SettingsError, describe
from tool_receipts.schemas.request import Zone

PREFIX = "TOOL_RECEIPTS_"


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Names = Annotated[tuple[str, ...], BeforeValidator(_split)]
Secret = Annotated[str | None, Field(repr=False)]
"""The secret itself, or where it is kept: see `secrets.reveal`."""


class Settings(BaseModel):
    """What the TOOL_RECEIPTS_* variables set, each under its name in lower case."""

    model_config = ConfigDict(frozen=True)

    timezone: Zone = "Asia/Shanghai"
    home: str | None = None
    config: str | None = None
    offline: bool = False
    retention_days: int = Field(400, ge=8, le=36_500)
    log_questions: bool = False
    keep_answers: bool = False
    cors_origins: Names = ()

    provider_gateway: str | None = None
    usage: Literal["commercial", "non-commercial"] = "non-commercial"
    opt_in: Names = ()
    contact: str | None = Field(None, pattern="^[ -~]+$")
    """It goes in a header, so it is ASCII."""
    provider_keys: dict[str, str] = Field({}, repr=False)
    """Each is given under the name of a tool's `key_setting`, which ends in `_key`."""

    llm: Literal["off", "bedrock", "openai"] = "off"
    llm_model: str | None = None
    llm_url: str | None = None
    llm_key: Secret = None

    documents: str | None = None
    documents_key: Secret = None
    documents_timeout: float = Field(7, gt=0, le=600)
    index_bucket: str | None = None

    upstream: str | None = Field(None, pattern="^https?://.+")
    upstream_key: Secret = None
    upstream_timeout: float = Field(120, gt=0, le=900)

    table: str = ""
    answers_table: str = ""
    function_prefix: str = ""
    receipt_key: str = ""
    seal_key: str = ""
    retired_receipt_keys: Names = ()
    retired_seal_keys: Names = ()
    bearer_token: Secret = None

    @model_validator(mode="before")
    @classmethod
    def _gathers_provider_keys(cls, given: dict[str, Any]) -> dict[str, Any]:
        others = given.keys() - cls.model_fields
        keys = {name: given[name] for name in others if name.endswith("_key") and given[name]}
        return {"provider_keys": keys} | given

    @field_validator("bearer_token")
    @classmethod
    def _needs_no_network(cls, token: str | None, info: ValidationInfo) -> str | None:
        if token and token.startswith("arn:") and info.data.get("offline"):
            raise ValueError("offline, it must be the token itself and not an ARN")
        return token

    @classmethod
    def from_env(cls, environ: Mapping[str, str] = os.environ) -> Self:
        given = {name.removeprefix(PREFIX).lower(): environ[name] for name in environ if name.startswith(PREFIX)}
        try:
            return cls.model_validate({name: value for name, value in given.items() if value})
        except ValidationError as error:
            raise SettingsError(f"a {PREFIX}* setting is wrong: {describe(error)}") from None
