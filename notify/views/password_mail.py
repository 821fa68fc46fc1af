from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form
from campaign.views.acting import page, posted
from notify.services.mail import ADDRESS_CHARACTERS
from notify.services.password_mail import can_mail_reset_links, mail_reset_links


class ForgottenForm(Form):
    account = forms.CharField(label=_("Username or mail address"), max_length=ADDRESS_CHARACTERS)


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(posted(request))
    if form.is_valid():
        mail_reset_links(form.cleaned_data["account"])
        return redirect(f"{request.path}?sent=1")
    context = {"can_mail": can_mail_reset_links(), "sent": "sent" in request.GET}
    return page(request, "accounts/forgot_password.html", context, form)
