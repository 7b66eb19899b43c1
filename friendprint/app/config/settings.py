"""Settings, from the environment or a `.env` file in the working folder."""

import json
import os
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

import platformdirs
from pydantic import AnyHttpUrl, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from friendprint.app.config.env_file import PREFIX, read_env_file
from friendprint.crawler.pool.tokens import Token, parse_tokens
from friendprint.crawler.vk.limits import Limits
from friendprint.errors import SettingsError, broken_rule
from friendprint.words import ENGLISH, LANGUAGES, _

VK_DOMAINS = ("vk.ru", "vk.com")
VK_LIMITS = Limits()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, extra="ignore")

    tokens: SecretStr = SecretStr("")
    vk_url: str = "https://api.vk.ru/method/"
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    api_key: SecretStr | None = None
    max_body_mb: int = Field(default=50, ge=1)
    secret_key: SecretStr | None = Field(default=None, min_length=32)
    refresh_url: str | None = None
    webhook_url: SecretStr | None = None
    nightly_at: time = time(3)
    recrawl_share: float = Field(default=0, ge=0, le=1)
    newest_id: int | None = Field(default=None, gt=0, lt=2**63)
    fresh_days: float = Field(default=30, ge=0)
    timeout_seconds: float = Field(default=20, gt=0)
    model: str | None = None
    lang: str = ENGLISH
    base_rate: float | None = Field(default=None, ge=0.001, le=0.999)

    monthly_calls: int = Field(default=VK_LIMITS.monthly_calls, gt=0)
    user_requests_per_second: float = Field(default=VK_LIMITS.user_requests_per_second, gt=0)
    service_requests_per_second: float = Field(default=VK_LIMITS.service_requests_per_second, gt=0)
    daily_caps: dict[str, int] = Field(default_factory=dict)
    script_bytes: int = Field(default=VK_LIMITS.script_bytes, gt=0)
    month_counts_inner_calls: bool = VK_LIMITS.month_counts_inner_calls
    caps_belong_to_user: bool = VK_LIMITS.caps_belong_to_user

    @field_validator("vk_url", "refresh_url")
    @classmethod
    def _check_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.username or parts.port == 0:
            raise ValueError(_("must be an address such as https://api.vk.ru/method/"))
        if parts.scheme == "http" and _is_vk(url):
            raise ValueError(_("must use https, or the tokens would travel unencrypted"))
        return url

    @field_validator("webhook_url")
    @classmethod
    def _check_webhook(cls, url: SecretStr | None) -> SecretStr | None:
        try:
            return url and SecretStr(str(AnyHttpUrl(url.get_secret_value())))
        except ValueError:  # which would quote it
            raise ValueError(_("must be an address that starts with https:// or http://")) from None

    @field_validator("lang")
    @classmethod
    def _check_language(cls, code: str) -> str:
        if code.lower() not in LANGUAGES:
            raise ValueError(_("must be one of {choices}", choices=", ".join(LANGUAGES)))
        return code.lower()

    @field_validator("nightly_at")
    @classmethod
    def _check_time(cls, at: time) -> time:
        if at.utcoffset():
            raise ValueError(_("must be a time in UTC, such as 03:00"))
        return at

    @field_validator("daily_caps")
    @classmethod
    def _check_caps(cls, caps: dict[str, int]) -> dict[str, int]:
        if any(calls < 1 for calls in caps.values()):
            raise ValueError(_("each cap must be at least 1"))
        return caps

    @property
    def simulated(self) -> bool:
        return not _is_vk(self.vk_url)

    @property
    def token_refresh_url(self) -> str:
        # A stand-in's tokens are refreshed by the stand-in, and never sent to VK.
        return self.refresh_url or urljoin(
            self.vk_url if self.simulated else "https://id.vk.ru", "/oauth2/auth"
        )

    @property
    def limits(self) -> Limits:
        return Limits(
            monthly_calls=self.monthly_calls,
            user_requests_per_second=self.user_requests_per_second,
            service_requests_per_second=self.service_requests_per_second,
            daily_caps={**VK_LIMITS.daily_caps, **self.daily_caps},
            script_bytes=self.script_bytes,
            month_counts_inner_calls=self.month_counts_inner_calls,
            caps_belong_to_user=self.caps_belong_to_user,
        )

    def last_nightly_start(self, now: float) -> datetime:
        """Return the latest time that the nightly run was due. Its date names the night."""
        today = datetime.combine(datetime.fromtimestamp(now, UTC).date(), self.nightly_at, UTC)
        return today if today.timestamp() <= now else today - timedelta(days=1)

    def token_kinds(self) -> dict[str, bool]:
        """Each token's fingerprint, and whether it is a service token."""
        return {token.fingerprint: token.is_service for token in self.parsed_tokens()}

    def parsed_tokens(self) -> list[Token]:
        return parse_tokens(self.tokens.get_secret_value())


def load_settings(**flags: Any) -> Settings:
    """Read the settings. Flags that were given win over the environment, which wins over `.env`."""
    if unknown := flags.keys() - Settings.model_fields.keys():
        raise SettingsError(_("There is no option or setting {name}.", name=min(unknown)))
    if isinstance(flags.get("tokens"), list | tuple):
        flags["tokens"] = ",".join(flags["tokens"])
    try:
        return Settings(
            **_only_in_file() | {name: value for name, value in flags.items() if value is not None}
        )
    except ValidationError as error:
        # Only the name and the rule are shown, since a value may be a secret.
        problems = (f"{PREFIX}{str(each['loc'][0]).upper()}: {broken_rule(each)}" for each in error.errors())
        raise SettingsError("; ".join(problems) + ".") from None
    except ValueError:
        raise SettingsError(
            _('{prefix}DAILY_CAPS must be JSON, such as {{"wall.get": 5000}}.', prefix=PREFIX)
        ) from None


def data_folder() -> Path:
    folder = platformdirs.user_data_path("friendprint")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _only_in_file() -> dict[str, Any]:
    in_environment = {name.upper() for name, value in os.environ.items() if value}
    values: dict[str, Any] = {
        name.removeprefix(PREFIX).lower(): value
        for name, value in read_env_file().items()
        if name not in in_environment
    }
    if "daily_caps" in values:
        values["daily_caps"] = json.loads(values["daily_caps"])
    return {name: value for name, value in values.items() if name in Settings.model_fields}


def _is_vk(url: str) -> bool:
    return ".".join((urlsplit(url).hostname or "").rstrip(".").split(".")[-2:]) in VK_DOMAINS
