"""Figures are explained where they stand, and words stand in place of the names of variables."""

from fractions import Fraction

import pytest
from django.template import Context, Template
from django.urls import reverse
from django.utils import translation
from django.utils.html import strip_tags

from campaign.models import User
from overview.guides import PAGES
from rules.voyage import success_chance
from tests.pages.plain_words import variables_in
from tests.pages.reading import open_page
from web.legends import LEGENDS
from web.templatetags.pages import die_needed


def legends_on(page):
    return [[term.text for term in each.all("dt")] for each in page.root.all("details") if "legend" in each["class"]]


@pytest.mark.parametrize(
    ("sides", "chance", "words"),
    [
        (None, Fraction(1), "ダイス不要"),
        (5, success_chance(7, 10), "5面ダイスで 3以上"),
        # A 1 would reach the target, but always fails.
        (4, success_chance(7, 8), "4面ダイスで 2以上"),
        # As an event stores it, in lowest terms.
        (6, [1, 2], "6面ダイスで 4以上"),
        (8, success_chance(7, 16), "8面ダイスで 届かない"),
    ],
)
def test_a_target_says_the_lowest_face_that_succeeds(sides, chance, words):
    with translation.override("ja"):
        assert strip_tags(die_needed(sides, chance)) == words


def test_the_sheet_and_the_shop_spell_their_figures_out_and_have_one_legend_for_a_whole_list(player):
    fleet = player.found(order={"短艇": 2})
    sheet, shop = (open_page(player.client, reverse(name, args=[fleet.pk]), "ja") for name in ("fleet", "shop"))

    assert "3＋狙われた部隊の戦力" in sheet.root.text
    assert all("戦力+1必要人数4装備枠1" in page.root.text for page in (sheet, shop))
    assert [terms[0] for terms in legends_on(sheet)] == ["資産", "戦力"]
    assert ["装備枠" in terms for terms in legends_on(shop)] == [True]


@pytest.mark.parametrize("game", ["hero", "pool", "contest", "rounds"])
def test_a_side_games_legend_leads_to_its_rules(game):
    assert f'href="/guides/games/{game}/"' in Template("{% legend key %}").render(Context({"key": game}))


def test_a_game_without_a_legend_shows_none():
    assert Template('{% legend "highcard" %}').render(Context()).strip() == ""


def test_every_legend_leads_to_a_guide():
    assert {legend.guide for legend in LEGENDS.values()} <= set(PAGES)


def test_the_name_of_a_variable_is_noticed():
    text = "初期DSPは starting_dsp、SITE_URLを設定、voyage.offered、主要行動：explore、2D6、https://example.org/search"

    assert variables_in(text, "ja") == {"starting_dsp", "SITE_URL", "voyage.offered", "explore"}
    assert variables_in("Set sail and explore. It takes 1D6.", "en") == set()


def test_only_the_sites_owner_is_told_the_name_of_a_setting(player):
    def is_named():
        return "SITE_URL" in open_page(player.client, reverse("webhooks", args=[player.member.campaign_id])).html

    assert not is_named()
    User.objects.filter(pk=player.member.user_id).update(is_superuser=True)
    assert is_named()
