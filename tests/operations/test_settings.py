import re
from dataclasses import fields

import pytest

from spoons_api.settings import SettingError, Settings, misspelt
from tests.support.contract import ROOT
from tests.support.receiver import SECRET


def documented_default(value):
    if isinstance(value, bool):
        return "`on`" if value else "`off`"
    return f"`{value}`" if value not in ("", None) else "none"


def test_the_settings_page_lists_each_setting_as_it_is_declared():
    page = re.findall(r"^\| `SPOONS_.*", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
    declared = [
        f"| `SPOONS_{spec.name.upper()}` | {documented_default(spec.default)} | {spec.metadata['about']} |"
        for spec in fields(Settings)
    ]
    assert page == declared


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "65536"),
        ("PORT", "10.0.0.1:8000"),
        ("WORKERS", "0"),
        ("WORKERS", "2"),
        ("STORE", "postgres://localhost/spoons"),
        ("STORE", "sqlite:///:memory:"),
        ("DURABLE", "maybe"),
        ("TRUSTED_PROXIES", "-1"),
        ("CORS_ORIGINS", "cards.example"),
        ("PUBLIC_URL", "cards.example"),
        ("LOG_LEVEL", "loud"),
        ("API_KEYS", "too-short"),
        ("OPEN_TABLES", "key"),
        ("SANDBOX", "nobody"),
        ("REDIS_REPLICAS", "1"),
        ("WEBHOOK_URL", "ftp://cards.example"),
        ("TOKEN_RATE", "1.5"),
        ("KEEP_SECONDS", "9" * 5000),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_value_is_refused_by_name(name, value):
    with pytest.raises(SettingError, match=f"SPOONS_{name}"):
        Settings.read({f"SPOONS_{name}": value})


@pytest.mark.parametrize("secrets", [",", f"{SECRET},whsec_c2hvcnQ=", f"{SECRET} {SECRET}"])
def test_every_webhook_secret_must_be_well_formed(secrets):
    with pytest.raises(SettingError, match="SPOONS_WEBHOOK_SECRET") as refused:
        Settings.read({"SPOONS_WEBHOOK_URL": "https://cards.example", "SPOONS_WEBHOOK_SECRET": secrets})
    assert SECRET not in str(refused.value)


def test_a_flag_wins_over_the_environment_and_an_empty_variable_is_the_default():
    settings = Settings.read({"SPOONS_PORT": "1", "SPOONS_HOST": " ", "SPOONS_DURABLE": "OFF"}, {"port": "2"})
    assert settings == Settings(port=2, durable=False)


def test_a_misspelt_name_gets_a_warning_with_the_likely_one():
    [warning] = misspelt({"SPOONS_RATE_LIMIT": "off", "SPOONS_PORT": "1", "PATH": "/bin"})
    assert "SPOONS_RATE_LIMIT is not a setting" in warning and "SPOONS_RATE_LIMITS?" in warning
