"""The shapes that every app's answers share."""

from rest_framework import serializers

from campaign.api.fields import Output


class EventSerializer(Output):
    """One line of a campaign's log. Every write answers with the event that it made."""

    id = serializers.IntegerField()
    campaign_id = serializers.IntegerField()
    number = serializers.IntegerField(help_text="Its place in the log. A gap is something that you may not see.")
    kind = serializers.CharField(help_text="Such as `voyage.offered`. Later versions add kinds.")
    sentence = serializers.CharField()
    data = serializers.DictField(help_text="The facts as they stood. A key that ends in `_id` names a resource.")
    actor_id = serializers.IntegerField(allow_null=True, help_text="The member; null when the dice or the rules acted.")
    stand_in_id = serializers.IntegerField(allow_null=True, help_text="The Master who moved for an absent actor.")
    by_bot = serializers.BooleanField()
    cause_id = serializers.IntegerField(allow_null=True)
    secret = serializers.BooleanField(source="is_secret")
    post_id = serializers.IntegerField(source="post.pk", default=None, allow_null=True)
    thread_id = serializers.IntegerField(source="post.thread_id", default=None, allow_null=True)
    created_at = serializers.DateTimeField()
