from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from campaign.forms import Form, TermChoiceField
from campaign.models import Campaign, User
from campaign.models.tokens import Scope
from campaign.selectors.people import memberships
from campaign.selectors.tokens import tokens_of
from campaign.services.tokens import LONGEST_DAYS, create_token, revoke_token
from campaign.views.accounts import site_address
from campaign.views.acting import page, posted, user_of
from rules import Refusal
from rules.limits import NAME_CHARACTERS


class TokenForm(Form):
    name = forms.CharField(label=_("Token name"), max_length=NAME_CHARACTERS)
    scope = TermChoiceField(Scope, label=_("What it may do"), initial=Scope.PLAY)
    campaign = forms.ModelChoiceField(Campaign.objects.none(), label=_("Where it works"), required=False)
    days = forms.IntegerField(
        label=_("Days until it expires"),
        help_text=_("Left empty, it lasts until you revoke it."),
        required=False,
        min_value=1,
        max_value=LONGEST_DAYS,
    )

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        names = dict(memberships(user).values_list("campaign", "campaign__name"))
        self.limit("campaign", Campaign.objects.filter(pk__in=names))
        self.fields["campaign"].widget.choices = [("", _("All your campaigns")), *names.items()]


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, made = user_of(request), {}
    if revoked := request.POST.get("revoke"):
        revoke_token(user, int(revoked) if revoked.isdecimal() and len(revoked) < 19 else 0)
        messages.success(request, _("The token is revoked."))
        return redirect("tokens")
    form = TokenForm(posted(request), user)
    if form.is_valid():
        try:
            made["secret"] = create_token(user, **form.cleaned_data)
        except Refusal as refusal:
            form.refusal = refusal
        else:
            if form.cleaned_data["scope"] is Scope.ROLL:
                made["dice_url"] = site_address(request) + reverse("bcdice", args=[made["secret"]]).rstrip("/")
            form = TokenForm(None, user)
    return page(request, "accounts/tokens.html", {"tokens": tokens_of(user), **made}, form)
