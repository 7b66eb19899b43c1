"""Settings, from the environment or a `.env` file in the working folder."""

import io
import json
import math
import os
import re
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

import platformdirs
from pydantic import AnyHttpUrl, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from friendprint.crawler.pool.tokens import Token, parse_tokens
from friendprint.crawler.vk.limits import Limits
from friendprint.errors import SettingsError, broken_rule
from friendprint.words import ENGLISH, LANGUAGES, _

PREFIX = "FRIENDPRINT_"
ENV_FILES = (".env", ".env.txt")  # Notepad adds the ending, and Explorer hides it
# Nothing tells cmd's code page from old Notepad's, and a wrong guess would open another database.
ENCODINGS = ["utf_8", "utf_16", "utf_32"]

_NAME = rf"(?P<name>{PREFIX}\w+)\s*=\s*"
# In these a backslash is part of a path, where dotenv would take C:\temp\new for a tab and a line break.
WINDOWS_LINES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"""(?:set\s+)?(?P<quote>["']){_NAME}(?P<value>.*?)\s*(?P=quote)""",  # cmd's echo keeps the quotes
        rf"""(?:set\s+|\$env:){_NAME}(?P<quote>["']?)(?P<value>.*?)(?P=quote);?""",
        rf"""{_NAME}"(?P<value>(?:[^"\\]|\\[^"\\])*)"(?:\s+#.*)?""",
    )
]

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


def read_env_file() -> dict[str, str]:
    """Read our variables that have a value in `.env`, by their names in capitals."""
    files = [file for file in map(Path, ENV_FILES) if file.exists() and not file.is_dir()]
    found = [values for values in map(_read_one_file, files) if values]
    if len(found) > 1:
        raise SettingsError(
            _("Both .env and .env.txt hold settings. Put them all in .env, and delete the other.")
        )
    return found[0] if found else {}


def data_folder() -> Path:
    folder = platformdirs.user_data_path("friendprint")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _read_one_file(file: Path) -> dict[str, str]:
    from dotenv import dotenv_values

    lines = [_as_dotenv(line) for line in _decoded(file).splitlines()]
    values = dotenv_values(stream=io.StringIO("\n".join(lines)))
    for number, line in enumerate(lines, start=1):
        name = line.partition("=")[0].strip().removeprefix("export ").strip()
        is_ours = PREFIX in name.upper() and not name.startswith("#")
        was_read = name.upper().startswith(PREFIX) and values.get(name) is not None
        # Such as the second token of a list, which PowerShell's echo breaks at the comma.
        is_stray = values.get(name, "") is None and not name.isupper()
        if is_stray or (is_ours and not was_read):  # the line is not shown, since it may hold a secret
            raise SettingsError(
                _(
                    "Line {number} of {file} is not NAME=value. Write each setting so, on one line.",
                    number=number,
                    file=file,
                )
            )
    return {
        name.upper(): value for name, value in values.items() if value and name.upper().startswith(PREFIX)
    }


def _decoded(file: Path) -> str:
    import charset_normalizer  # slow to import, and most users have no such file

    content = file.read_bytes()
    best = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf).best()
    # In a file that two shells have written to, a part turns into other characters.
    if (
        best is None
        or "\0" in (text := str(best))
        or (best.encoding != "utf_8" and PREFIX.encode() in content)
    ):
        raise SettingsError(
            _(
                "{file} is not UTF-8 or UTF-16 text, or mixes them, as when both cmd and PowerShell have written "
                "to it. Open it in Notepad, check its lines and save it as UTF-8.",
                file=file,
            )
        )
    return text.removeprefix("\ufeff")


def _as_dotenv(line: str) -> str:
    for form in WINDOWS_LINES:
        if found := form.fullmatch(line.strip()):
            escaped = found["value"].replace("\\", "\\\\").replace('"', '\\"')
            return f'{found["name"]}="{escaped}"'
    return line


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
