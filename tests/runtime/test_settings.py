import pytest

from tests.support.aws import patient_client
from tool_receipts.errors import SettingsError
from tool_receipts.runtime import secrets
from tool_receipts.schemas.settings import Settings


def test_empty_values_are_defaults_and_lists_are_split():
    settings = Settings.from_env({"TOOL_RECEIPTS_USAGE": "", "TOOL_RECEIPTS_OPT_IN": "cfets, open-meteo"})
    assert (settings.usage, settings.opt_in) == ("non-commercial", ("cfets", "open-meteo"))


@pytest.mark.parametrize("name", ["usage", "offline", "timezone", "llm", "contact"])
def test_a_wrong_value_names_its_setting(name):
    with pytest.raises(SettingsError, match=name):
        Settings.from_env({f"TOOL_RECEIPTS_{name.upper()}": "也许"})


def test_a_tools_key_is_read_under_its_own_name():
    environ = {"TOOL_RECEIPTS_TIDES_KEY": "one", "TOOL_RECEIPTS_LLM_KEY": "two", "TOOL_RECEIPTS_WAVES_KEY": ""}
    settings = Settings.from_env(environ | {"ANOTHER_KEY": "three"})
    assert (settings.provider_keys, settings.llm_key) == ({"tides_key": "one"}, "two")


def test_keys_stay_out_of_the_repr():
    assert "hunter2" not in repr(Settings(open_meteo_key="hunter2", bearer_token="hunter2"))


def test_secrets_are_read_by_their_arn(moto):
    secrets._provider.cache_clear()
    secret = patient_client("secretsmanager").create_secret(Name="one", SecretString="first\n")["ARN"]
    ssm = patient_client("ssm")
    ssm.put_parameter(Name="/two", Value="second", Type="SecureString")
    parameter = ssm.get_parameter(Name="/two")["Parameter"]["ARN"]
    assert [secrets.reveal(setting) for setting in (secret, parameter, "third")] == ["first", "second", "third"]
    with pytest.raises(secrets.SecretError):
        secrets.reveal(f"{parameter}-absent")


def test_offline_no_token_is_fetched():
    with pytest.raises(SettingsError, match=r"bearer_token.*offline"):
        Settings.from_env(
            {"TOOL_RECEIPTS_OFFLINE": "1", "TOOL_RECEIPTS_BEARER_TOKEN": "arn:aws:ssm:us-east-1:1:parameter/t"}
        )
