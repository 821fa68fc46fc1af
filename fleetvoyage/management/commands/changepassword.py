from typing import Any

from axes.utils import reset as forget_sign_in_attempts
from django.contrib.auth.management.commands import changepassword

from campaign.models import User
from campaign.services.tokens import revoke_tokens


class Command(changepassword.Command):
    help = "Set a forgotten password. Like a reset link, it revokes the account's API tokens and lifts a lockout."

    def add_arguments(self, parser: Any) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> str:
        done = super().handle(*args, username=username, database="default", **options)
        revoke_tokens(User.objects.get(username=username))
        forget_sign_in_attempts(username=username)
        return f"{done}. Its API tokens are revoked."
