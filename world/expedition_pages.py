"""A Master's pages for expeditions and packs."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy

from campaign.models import Member
from rules.world.packs.loading import MOST_BYTES
from web.forms import Form
from web.moves import DeclaredMove, MoveForm
from web.pages import chosen_form, find, page, posted, submit, viewer_in
from world import packs
from world.expeditions import expeditions, offer_expedition, open_expedition
from world.models import PackUpload, PreparedExpedition
from world.starter import starter_world


class PackForm(Form):
    file = forms.FileField(
        label=gettext_lazy("A pack's file"),
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".yaml,.yml,.txt"}),
        help_text=gettext_lazy("YAML, up to 5 MB. You see what it would add before anything is installed."),
    )


def _master_in(request: HttpRequest, campaign_id: int) -> Member:
    viewer = viewer_in(request, campaign_id)
    if not (viewer.is_master and viewer.in_person):
        raise PermissionDenied
    return viewer


def _list_page(request: HttpRequest, viewer: Member, form: Form | None) -> HttpResponse:
    rows, installed = list(expeditions(viewer)), list(packs.packs(viewer))
    context = {
        "expeditions": [row for row in rows if not row.is_encounter or row.pack_id is None],
        "encounters": [row for row in rows if row.is_encounter and row.pack_id and row.is_opened],
        "packs": installed,
        "has_starter": starter_world(viewer.campaign.language).name in [pack.name for pack in installed],
        "upload": form if isinstance(form, PackForm) else PackForm(),
    }
    return page(request, "world/expeditions.html", context, form)


def expeditions_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = _master_in(request, campaign_id)
    buttons: dict[str, DeclaredMove[...]] = {"starter": packs.add_starter_world, "open": packs.open_pack}
    form = chosen_form(request, "do", buttons, viewer)
    if form and (event := submit(request, form)):
        messages.success(request, event.sentence)
        return redirect("expeditions", campaign_id)
    return _list_page(request, viewer, form)


def upload_pack(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = _master_in(request, campaign_id)
    form = PackForm(posted(request), request.FILES or None)
    if form.is_valid():
        with form.catching_refusal():
            # One byte over the limit is enough for the reader to refuse it.
            data = form.cleaned_data["file"].read(MOST_BYTES + 1)
            return redirect("pack_preview", campaign_id, packs.keep_upload(viewer, data).pk)
    return _list_page(request, viewer, form)


def pack_preview(request: HttpRequest, campaign_id: int, pack_upload_id: int) -> HttpResponse:
    viewer = _master_in(request, campaign_id)
    upload = PackUpload.objects.filter(master=viewer, pk=pack_upload_id).first()
    if upload is None:
        return redirect("expeditions", campaign_id)
    form = MoveForm(posted(request), viewer, makes=packs.install_pack, file=bytes(upload.data))
    if event := submit(request, form):
        messages.success(request, event.sentence)
        return redirect("expeditions", campaign_id)
    installation = None
    with form.catching_refusal():
        installation = packs.Installation(viewer, packs.read_for(viewer, bytes(upload.data)))
    return page(request, "world/pack_preview.html", {"installation": installation}, form)


def download_pack(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer, form = _master_in(request, campaign_id), Form({})
    with form.catching_refusal():
        response = packs.export_pack(viewer, viewer.campaign)
        response["Content-Disposition"] = 'attachment; filename="pack.yaml"'
        return response
    return _list_page(request, viewer, form)


def expedition_page(request: HttpRequest, expedition_id: int) -> HttpResponse:
    viewer, expedition = find(request, PreparedExpedition, expedition_id, expeditions)
    buttons: dict[str, DeclaredMove[...]] = {"open": open_expedition, "offer": offer_expedition}
    form = chosen_form(request, "do", buttons, viewer, expedition=expedition)
    if form and (event := submit(request, form)):
        messages.success(request, event.sentence)
        return redirect(expedition)
    steps = expedition.script.whole().steps if expedition.is_opened else {}
    return page(request, "world/expedition.html", {"expedition": expedition, "steps": steps.items}, form)
