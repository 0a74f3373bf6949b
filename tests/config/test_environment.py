import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

import config.settings


@pytest.fixture
def settings_with(monkeypatch):
    def read(name, value):
        monkeypatch.setenv(f"FORMWRIGHT_{name}", value)
        return runpy.run_path(config.settings.__file__)

    return read


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("SECRET_KEY", "$abc123", "$abc123"),
        ("MODEL_API_KEY", "$abc123 ", "$abc123"),
        ("DAILY_TOKENS", "2,500,000", 2_500_000),
        ("DAILY_TOKENS", "2_500", 2500),
        ("PROXIES", "", 0),
        ("JOB_LEASE_SECONDS", " 2.5", 2.5),
    ],
)
def test_a_setting_is_read_as_people_write_it(settings_with, name, given, value):
    assert settings_with(name, given)[name] == value


def test_a_setting_may_name_another_variable(settings_with, monkeypatch):
    monkeypatch.setenv("PLATFORM_KEY", "abc123")
    assert settings_with("SECRET_KEY", "$PLATFORM_KEY")["SECRET_KEY"] == "abc123"


def test_hosts_may_have_spaces_between_them(settings_with):
    assert settings_with("HOSTS", "a.test, b.test")["ALLOWED_HOSTS"][-2:] == ["a.test", "b.test"]


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("DAILY_TOKENS", "lots"),
        ("MODEL_TIMEOUT_SECONDS", "2,5"),
        ("MODEL_PARALLEL", "1.5"),
        ("RETENTION_DAYS", "-1"),
        ("RETENTION_DAYS", "1000000"),
    ],
)
def test_a_mistake_in_a_number_is_named(settings_with, name, given):
    with pytest.raises(ImproperlyConfigured, match=f"FORMWRIGHT_{name} is “{given}”"):
        settings_with(name, given)
