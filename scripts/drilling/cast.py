"""Make the drill's campaigns and people, and print their tokens. Accounts cannot be made through the API."""

import json
import os

import django

CAMPAIGNS = 2
PLAYERS = 4


def gather(number: int) -> dict[str, object]:
    from accounts.joining import join
    from accounts.tokens import create_token
    from administration import campaigns
    from administration.invitations import invite
    from campaign.models import Invitation, Member, Scope, User
    from campaign.writing import Caller, new_key

    owner = User.objects.create(username=f"master{number}", is_superuser=True)
    campaign_id = campaigns.start_campaign(owner, new_key(), name=f"演習海域 {number}").campaign_id
    invited = invite(Caller(Member.objects.get(campaign=campaign_id)), as_master=False)
    invitation = Invitation.objects.get(pk=invited.data["invitation_id"])
    players = [join(invitation, User(username=f"player{number}-{n}")).user for n in range(PLAYERS)]
    return {
        "path": f"campaigns/{campaign_id}",
        "master": create_token(owner, "drill", Scope.MASTER),
        "players": [create_token(player, "drill", Scope.PLAY) for player in players],
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "fleetvoyage.settings"
    django.setup()
    print(json.dumps([gather(number + 1) for number in range(CAMPAIGNS)]))
