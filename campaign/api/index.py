from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaign.api import Access, Output, TermField, read
from campaign.api.members import MemberSerializer
from campaign.models.tokens import Scope
from campaign.views.accounts import site_address

_LINKS = ("campaigns", "inbox", "notifications", "queue", "games", "schema", "docs")


class AccountSerializer(Output):
    username = serializers.CharField()
    name = serializers.CharField()
    time_zone = serializers.CharField()


class TokenSerializer(Output):
    name = serializers.CharField()
    scope = TermField([Scope.READ, Scope.PLAY, Scope.MASTER])
    campaign_id = serializers.IntegerField(allow_null=True, help_text="Null is all of your campaigns.")
    expires_at = serializers.DateTimeField(allow_null=True)


class IndexSerializer(Output):
    user = AccountSerializer()
    token = TokenSerializer()
    memberships = MemberSerializer(source="everywhere", many=True, help_text="With the roles that this token has.")
    links = serializers.SerializerMethodField()

    @extend_schema_field(serializers.DictField(child=serializers.CharField()))
    def get_links(self, access: Access) -> dict[str, Any]:
        request = self.context["request"]
        return {name: f"{site_address(request)}{request.path}{name}" for name in _LINKS}


@read("", IndexSerializer)
def get_index(access: Access) -> Access:
    """Who you are, what your token may do, and where to go from here"""
    return access
