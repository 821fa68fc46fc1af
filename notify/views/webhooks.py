from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.views.acting import find, key_of, page, posted, viewer_in
from campaign.writing import Caller
from notify.selectors import webhooks as selectors
from notify.services import webhooks as services
from notify.webhooks.forms import WebhookForm
from notify.webhooks.models import DeliveryState, Webhook
from rules import Refusal

LOG_PAGE = 20


def webhooks(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer, form = viewer_in(request, campaign_id), WebhookForm(posted(request))
    if form.is_valid():
        try:
            added = services.add_webhook(Caller(viewer, key_of(request)), form.setup)
            messages.success(request, _("The webhook is added. Send a test to see that it arrives."))
            return redirect(added)
        except Refusal as refusal:
            form.refusal = refusal
    context = {"viewer": viewer, "webhooks": selectors.webhooks(viewer), "has_links": bool(settings.SITE_URL)}
    return page(request, "webhooks/list.html", context, form)


def webhook(request: HttpRequest, webhook_id: int) -> HttpResponse:
    viewer, hook = find(request, Webhook, webhook_id, selectors.webhooks)
    caller, asked = Caller(viewer, key_of(request)), request.POST.get("do", "")
    form = WebhookForm(request.POST if asked == "save" else None, hook)
    if asked == "delete":
        services.delete_webhook(caller, hook)
        messages.success(request, _("The webhook is deleted."))
        return redirect("webhooks", hook.campaign_id)
    if asked and not form.is_bound:
        try:
            _press(caller, hook, asked)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect(hook)
    if form.is_valid():
        try:
            services.change_webhook(caller, hook, form.setup)
            messages.success(request, _("Your choices were saved."))
            return redirect(hook)
        except Refusal as refusal:
            form.refusal = refusal
    log = selectors.deliveries(viewer).filter(webhook=hook)
    context = {
        "viewer": viewer,
        "webhook": hook,
        "log": Paginator(log.select_related("event").order_by("-pk"), LOG_PAGE).get_page(request.GET.get("page")),
        "has_failed": log.filter(state=DeliveryState.FAILED).exists(),
        "is_sending": log.filter(state=DeliveryState.PENDING, attempts=0).exists(),
    }
    return page(request, "webhooks/webhook.html", context, form)


def _press(caller: Caller, hook: Webhook, button: str) -> None:
    match button.split(":"):
        case ["ping"]:
            services.ping(caller, hook)
        case ["on" | "off"]:
            services.switch_webhook(caller, hook, on=button == "on")
        case ["redeliver"]:
            services.redeliver(caller, hook, hook.deliveries.filter(state=DeliveryState.FAILED))
        case ["redeliver", number] if number.isdecimal() and len(number) < 19:
            services.redeliver(caller, hook, hook.deliveries.filter(pk=int(number)))
