from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.passwords import lift_lockout, revoke_keys
from campaign.members import stored_username
from campaign.models import User


class Command(changepassword.Command):
    help = "Set a forgotten password. Like a reset link, it ends what the old one could have set up, and any lockout."

    def add_arguments(self, parser: Any) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> str:
        username = stored_username(username)
        done = super().handle(*args, username=username, database="default", **options)
        user = User.objects.get(username=username)
        revoke_keys(user)
        lift_lockout(user)
        return (
            f"{done}. Its API tokens are revoked, and so are its feed keys and invitations. "
            "Its webhooks are turned off, and its mail address must be entered again."
        )
