"""Keys that are kept in Secrets Manager or SSM Parameter Store."""

from functools import cache
from typing import TYPE_CHECKING

from tool_receipts.runtime import aws

if TYPE_CHECKING:
    from aws_lambda_powertools.utilities.parameters import BaseProvider

_KEPT_FOR_SECONDS = 300


class SecretError(Exception):
    pass


@cache
def _provider(*, secrets_manager: bool) -> "BaseProvider":
    from aws_lambda_powertools.utilities.parameters import SecretsProvider, SSMProvider

    if secrets_manager:
        return SecretsProvider(boto3_client=aws.client("secretsmanager"))
    return SSMProvider(boto3_client=aws.client("ssm"))


def reveal(setting: str) -> str:
    """The secret that a setting names by its ARN. Any other value is the secret itself, as in a local run."""
    if not setting.startswith("arn:"):
        return setting
    from aws_lambda_powertools.utilities.parameters import GetParameterError

    secrets_manager = ":secretsmanager:" in setting
    options = {} if secrets_manager else {"decrypt": True}
    try:
        secret = _provider(secrets_manager=secrets_manager).get(setting, _KEPT_FOR_SECONDS, **options)  # type: ignore[arg-type]
    except GetParameterError:
        raise SecretError(f"cannot read the secret {setting}") from None
    return str(secret).strip()
