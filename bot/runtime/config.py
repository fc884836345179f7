"""Settings: `config.toml`, overridden by the environment. `config.example.toml` explains each key."""

import difflib
import os
import tempfile
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from dotenv import dotenv_values
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from friendless.errors import FriendlessError

DEFAULT_FILE = Path("config.toml")
_ADDRESS = r"^https?://[\w.-]+(:\d{1,5})?(/\S*)?$"
TOKENS_FILE = Path(".env")  # beside the settings
LONGEST_CONTACT = 200
Token = Annotated[SecretStr | None, Field(default=None)]


class Tokens(BaseSettings):
    """From the environment or a file of their own, so that a config file can be shared."""

    model_config = SettingsConfigDict(hide_input_in_errors=True, env_ignore_empty=True)

    discord_token: Token
    bgg_token: Token

    @field_validator("*")
    @classmethod
    def _sendable(cls, token: SecretStr | None) -> SecretStr | None:
        # An HTTP library would quote a token that it cannot send in its error.
        text = token.get_secret_value().strip() if token else ""
        if not (text.isascii() and text.isprintable()) or " " in text:
            raise ValueError("it holds a space or a stray character. Copy the token again, by itself")
        return SecretStr(text) if text else None


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="FRIENDLESS_", extra="forbid", hide_input_in_errors=True, env_ignore_empty=True, frozen=True
    )

    database_url: str = Field("sqlite:///friendless.db", repr=False)
    contact: str = Field("", max_length=LONGEST_CONTACT)
    learning: Literal["personal", "server", "off"] = "personal"
    learn_from_bgg_plays: bool = False
    keep_server_days: int = Field(7, ge=0, le=365)
    wikidata_url: str = Field("https://query.wikidata.org/sparql", pattern=_ADDRESS)
    bgg_url: str = Field("https://boardgamegeek.com/xmlapi2/", pattern=_ADDRESS)
    backup_days: int = Field(7, ge=0, le=365)
    bgg_logo: Path | None = None
    bgg_interval_seconds: float = Field(5, ge=0, le=600)
    sync_hours: float = Field(24, ge=1, le=24 * 14)
    idle_sync_days: float = Field(7, ge=1, le=365)
    full_sync_days: float = Field(30, ge=1, le=365)
    workers: int = Field(1, ge=1, le=32)
    poll_seconds: float = Field(15, gt=0, le=60)
    lease_seconds: float = Field(120, ge=1, le=3600)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    health_file: Path = Path(tempfile.gettempdir()) / "friendless-health.json"

    @field_validator("learning", "log_level", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("bgg_logo", mode="before")
    @classmethod
    def _blank_is_unset(cls, value: object) -> object:
        return value or None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_config(file: Path | None = None) -> Config:
    """Every key has a default, so only a file that was asked for by name has to exist."""
    values: dict[str, Any] = {}
    if file or DEFAULT_FILE.exists():
        file = file or DEFAULT_FILE
        try:
            values = tomllib.loads(file.read_text("utf-8-sig"))
        except FileNotFoundError:
            raise FriendlessError(f"There is no {file}. Copy config.example.toml to make one.") from None
        except UnicodeDecodeError:
            raise FriendlessError(f"{file} is not UTF-8 text. Save it again with that encoding.") from None
        except tomllib.TOMLDecodeError as error:
            raise FriendlessError(f"{file} is not valid TOML: {error}. Text values need quotes.") from None
    for key in values:
        if key.lower() in Tokens.model_fields:
            raise FriendlessError(f"Remove {key} from {file}, and set {key.upper()} in the environment or .env.")
        if key not in Config.model_fields:
            near = difflib.get_close_matches(key.lower(), Config.model_fields, n=1)
            hint = f"Did you mean {near[0]}?" if near else "config.example.toml lists the keys."
            raise FriendlessError(f"{file} has the unknown key {key!r}. {hint}")
    try:
        return Config(**values)
    except ValidationError as error:
        problem = error.errors()[0]
        raise FriendlessError(f"Fix the setting {problem['loc'][0]}: {problem['msg']}.") from None


def load_tokens(config_file: Path | None = None) -> Tokens:
    """The environment wins over the file."""
    saved = read_tokens_file(_tokens_file_beside(config_file))
    return tokens_from(**{name.lower(): token for name, token in saved.items() if not os.environ.get(name)})


def read_tokens_file(file: Path) -> dict[str, str]:
    """Its other lines may be for Docker Compose, and mean nothing here."""
    lines = _variables_in(file)
    return {name: token for name in map(str.upper, Tokens.model_fields) if (token := lines.get(name))}


def unread_settings(config_file: Path | None) -> list[str]:
    """Those among the tokens that nothing has passed on to the environment."""
    names = _variables_in(_tokens_file_beside(config_file))
    return [name for name in names if name.startswith("FRIENDLESS_") and name not in os.environ]


def _tokens_file_beside(config_file: Path | None) -> Path:
    return (config_file or DEFAULT_FILE).parent / TOKENS_FILE


def _variables_in(file: Path) -> dict[str, str | None]:
    try:
        return dotenv_values(file, interpolate=False, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise FriendlessError(f"{file} is not UTF-8 text. Save it again with that encoding.") from None
    except PermissionError:
        return {}  # another user's, as where a service manager reads it for us


def tokens_from(**given: Any) -> Tokens:
    """Those that are not given come from the environment."""
    try:
        return Tokens(**given)
    except ValidationError as error:
        problem = error.errors()[0]
        raise FriendlessError(f"Fix {str(problem['loc'][0]).upper()}: {problem['ctx']['error']}.") from None
