from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, TextField
from campaign.models import Event
from campaign.selectors.absence import is_absent
from campaign.selectors.people import members
from campaign.services import absence as services
from campaign.views.acting import attempt, page, viewer_in
from campaign.writing import Caller


class LeaveForm(Form):
    last_day = forms.DateField(label=_("Your last day away"), widget=forms.DateInput({"type": "date"}))
    note = TextField(label=_("A word to the others (optional)"), rows=2)

    def submit(self, caller: Caller) -> Event:
        data = self.cleaned_data
        return services.declare_leave(caller, data["last_day"].isoformat(), note=data["note"])


class PauseForm(Form):
    pause_note = TextField(label=_("Why, and until when (optional; everyone sees it)"), rows=2)

    def submit(self, caller: Caller) -> Event:
        return services.pause_campaign(caller, note=self.cleaned_data["pause_note"])


class BackForm(Form):
    submit = staticmethod(services.come_back)


class ResumeForm(Form):
    submit = staticmethod(services.resume_campaign)


def absence(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    asked = request.POST.get("do", "")
    shown: dict[str, LeaveForm | PauseForm | BackForm | ResumeForm] = {
        "leave": LeaveForm(request.POST if asked == "leave" else None),
        "pause": PauseForm(request.POST if asked == "pause" else None),
        "back": BackForm(request.POST),
        "resume": ResumeForm(request.POST),
    }
    sent = shown.get(asked)
    if sent is not None and (event := attempt(request, viewer, sent, sent.submit)):
        messages.success(request, event.sentence)
        return redirect("absence", campaign_id)
    context = {
        "forms": shown,
        "is_absent": is_absent(viewer),
        "absent": [member for member in members(viewer) if is_absent(member)],
        "house": viewer.campaign.house_rules,
    }
    return page(request, "absence/page.html", context, sent)
