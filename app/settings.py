"""The `USTOLU_…` environment variables."""

from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.paths import as_a_shell_reads
from app.store import address


class SettingsError(Exception):
    """One line that names the setting and says what it should be."""


def _default_database() -> str:
    return address.address_of(user_data_path("ustolu", appauthor=False) / "ustolu.sqlite")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="USTOLU_", env_ignore_empty=True, hide_input_in_errors=True
    )

    database_url: str = Field(default_factory=_default_database, repr=False)
    public_url: str | None = None
    """Without a closing slash."""
    bot_delay: float = Field(default=1.2, ge=0, le=60)
    cloudflared: str | None = None
    """The program that shares the game, if it is in none of the usual places."""
    rate_limits: bool = True
    daily_backups: bool = True
    backup_folder: Path | None = None
    trusted_proxies: str = ""
    """Addresses or networks, with commas between, whose forwarded headers are believed."""

    @property
    def sqlite_file(self) -> Path | None:
        place = address.read(self.database_url)
        return place if isinstance(place, Path) else None

    @property
    def daily_backups_in(self) -> Path | None:
        """There is no default for PostgreSQL: a copy of the children's data must not appear in a
        folder that nobody chose."""
        if not self.daily_backups:
            return None
        file = self.sqlite_file
        return self.backup_folder or (file and file.with_name(f"{file.stem}-backups"))

    @property
    def prefix(self) -> str:
        """The path that all our addresses begin with."""
        return urlsplit(self.public_url or "").path

    @property
    def public_origin(self) -> str:
        return (self.public_url or "").removesuffix(self.prefix)

    @field_validator("database_url")
    @classmethod
    def _a_known_database(cls, text: str) -> str:
        address.read(text)
        return text.strip()

    @field_validator("backup_folder")
    @classmethod
    def _a_full_path(cls, folder: Path | None) -> Path | None:
        return folder and as_a_shell_reads(folder)

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, text: str) -> str:
        try:
            return ",".join(str(ip_network(part.strip())) for part in text.split(",") if text)
        except ValueError:
            raise ValueError("write addresses or networks, as in 127.0.0.1,10.0.0.0/8") from None

    @field_validator("public_url")
    @classmethod
    def _a_web_address(cls, text: str | None) -> str | None:
        if text is None:
            return None
        advice = "write an address such as https://example.org/hry/"
        try:
            url = urlsplit(text.strip())
            default_port = url.port == {"http": 80, "https": 443}[url.scheme]
        except (ValueError, KeyError):
            raise ValueError(advice) from None
        if "@" in url.netloc:
            raise ValueError("leave the user and the password out, as every invitation shows it")
        if not url.hostname or url.query or url.fragment:
            raise ValueError(advice)
        host = url.netloc.rpartition(":")[0] if default_port else url.netloc
        return f"{url.scheme}://{host.lower()}{url.path.rstrip('/')}"


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        advice = error["msg"].removeprefix("Value error, ")
        raise SettingsError(f"USTOLU_{str(error['loc'][0]).upper()} is wrong: {advice}.") from None
