from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from campaign.selectors.people import memberships
from campaign.views.acting import page, user_of
from notify.forms import AddressForm, DeliveryForm
from notify.models import Subscription
from notify.selectors.mail import subscription_of
from notify.services import subscriptions
from rules import Refusal


def notifications(request: HttpRequest) -> HttpResponse:
    user, asked = user_of(request), request.POST.get("do", "")
    if asked == "forget":
        subscriptions.forget_address(user)
        messages.success(request, _("Your address was removed."))
        return redirect("notifications")
    subscription = subscription_of(user)
    forms: dict[str, DeliveryForm | AddressForm] = {
        "delivery": DeliveryForm(request.POST if asked == "delivery" else None, subscription),
        "address": AddressForm(request.POST if asked == "address" else None, user),
    }
    sent = forms.get(asked)
    if sent is not None and sent.is_valid():
        try:
            messages.success(request, sent.submit(user))
            return redirect("notifications")
        except Refusal as refusal:
            sent.refusal = refusal
    context = {"forms": forms, "subscription": subscription, "sends_mail": settings.MAIL_ENABLED}
    return page(request, "notify/choices.html", {**context, "members": memberships(user)}, sent)


def confirm_address(request: HttpRequest, key: str) -> HttpResponse:
    if request.method != "POST":
        return render(request, "notify/confirm.html", {"subscription": subscription_of(user_of(request))})
    try:
        subscriptions.confirm_address(user_of(request), key)
        messages.success(request, _("Your address is confirmed. Choose below what is mailed, and when."))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("notifications")


@csrf_exempt
@login_not_required
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """RFC 8058: a mailbox posts here with no cookie, and must get no redirect. A link scanner's GET changes nothing."""
    subscription = get_object_or_404(Subscription, unsubscribe_key=key)
    if request.method == "POST":
        subscriptions.unsubscribe(subscription)
    return render(request, "notify/unsubscribe.html", {"done": request.method == "POST"})
