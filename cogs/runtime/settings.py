"""The host's settings, from the environment or a .env file in the working folder."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from solver.common.errors import Refusal


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,  # Or a mistake would print the token.
    )

    discord_token: SecretStr | None = None
    coc_api_token: SecretStr | None = None
    coc_api_url: str = "https://api.clashofclans.com/v1"
    warcamp_db: Path = Field(default_factory=lambda: user_data_path("warcamp") / "warcamp.db")
    warcamp_workers: int = Field(default=2, ge=1, le=64)
    warcamp_commands_per_minute: int = Field(default=60, ge=1)

    @field_validator("warcamp_db")
    @classmethod
    def _expand_home(cls, path: Path) -> Path:
        return path.expanduser()

    def api_key(self) -> str:
        return _unspaced(self.coc_api_token) if self.coc_api_token else ""

    def bot_token(self) -> str:
        if not self.discord_token:
            raise Refusal("Set DISCORD_TOKEN to your bot's token, in the environment or in .env.")
        return _unspaced(self.discord_token)


def _unspaced(token: SecretStr) -> str:
    """A token holds no white space, but a pasted one often does."""
    return "".join(token.get_secret_value().split())


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal(f"{str(first['loc'][0]).upper()}: {first['msg']}.") from None
    except UnicodeDecodeError:
        raise Refusal("The .env file is not UTF-8. Save it again as UTF-8.") from None
