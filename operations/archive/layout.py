"""What an archive holds. The columns are written out, so that no change to a model can change the format unseen.

An archive of any released version must open for ever. To carry a new column or table, raise `FORMAT`'s version and
write it as `name@version`: older archives lack it, and so it takes the model's default.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.apps import apps
from django.db.models import JSONField, Model, QuerySet

from campaign import kinds
from operations import bundles
from operations.bundles import ARCHIVE

FORMAT = bundles.Format(ARCHIVE, version=3, largest_unpacked=2 * 1024**3)
LONGEST_LINE = 8 * 1024 * 1024
MOST_ROWS = 20_000_000


def _name_and_version(written: str) -> tuple[str, int]:
    """Split `name@2` into the name and the format version that added it."""
    name, _at, version = written.partition("@")
    return name, int(version or 1)


@dataclass(frozen=True)
class Table:
    written_name: str
    label: str
    written_columns: str
    # The lookup that leads from a row to its campaign.
    owner: str = "campaign"
    # Fields that are not exported. Importing computes them, or they take their defaults.
    not_carried: str = ""

    @cached_property
    def name(self) -> str:
        return _name_and_version(self.written_name)[0]

    @property
    def file(self) -> str:
        return f"tables/{self.name}.jsonl"

    @cached_property
    def model(self) -> type[Model]:
        return apps.get_model(self.label)

    def columns(self, version: int = FORMAT.version) -> list[str]:
        return [name for name, since in map(_name_and_version, self.written_columns.split()) if since <= version]

    def field(self, column: str) -> Any:
        """Return the model field behind a column, or None if no field stores it."""
        return None if (self.name, column) in UNSTORED else self.model._meta.get_field(RENAMED.get(column, column))

    def rows_of(self, campaign_id: int) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.owner: campaign_id}).order_by("pk")


def ends_of(field: Any) -> tuple[type[Model], str, str]:
    """Return a many-to-many field's through model, and its columns for the field's own row and for the other row."""
    through = getattr(field.model, field.name).through
    own, other = (each.attname for each in through._meta.get_fields() if each.is_relation)
    return through, own, other


_SPEC = (
    "name kind price purchasable crew slots power arms culture wit craft intel category description only_for "
    "chart_shift chart_place reusable"
)
_ACCOUNT = (
    "password last_login is_superuser email is_staff is_active date_joined reset_mailed_at groups user_permissions"
)

# fmt: off
TABLES = [
    Table("campaign", "campaign.Campaign",
          "name description language settings open_to_spectators event_count paused_at pause_note created_at", "pk",
          not_carried="restored_at"),
    Table("people", "campaign.User",
          "username display_name language time_zone deleted_at", "memberships__campaign", _ACCOUNT),
    Table("members", "campaign.Member",
          "user is_master is_owner joined_at left_at was_removed away_until dormant_since"),
    Table("audiences", "campaign.Audience", "masters readers parties revealed_by among_masters@3"),
    Table("events", "campaign.Event", "number kind actor stand_in by_bot cause audience data created_at"),
    Table("voids", "campaign.Void", "event by"),
    Table("waiting", "campaign.Waiting",
          "topic kind subject_id owed_by parties claimed_by fleet_id other_fleet_id title summary since"),
    Table("jobs", "campaign.Job", "kind subject_id cause created_at failures last_error done_at",
          not_carried="retry_at request_id"),
    Table("cups", "campaign.SeedChain", ""),
    Table("seeds", "campaign.Seed",
          "cup secret commitment next_salt roll_count created_at revealed_at", "seed_chain__campaign"),
    Table("rolls", "campaign.Roll",
          "seed number purpose command nonce nonce_from_client audience salt event job dice text"),
    Table("pictures", "campaign.Picture", "audience event width height", not_carried="file"),

    Table("threads", "forum.Thread", "kind title cup post_count started_by pinned_by locked_by created_at audience@3",
          not_carried="folded_title"),
    Table("posts", "forum.Post",
          "thread number event author voice as_master body mentions typed has_extras audience created_at revision "
          "edited_at removal removed_by", not_carried="html folded folded_secrets"),
    Table("attachments", "forum.Attachment", "post picture alt detached_by"),
    Table("secrets", "forum.Secret", "post audience offset text", not_carried="folded"),
    Table("revisions", "forum.Revision", "post number event body typed"),
    Table("revision_secrets", "forum.RevisionSecret", "revision audience offset text"),
    Table("held_readers@2", "forum.HeldReader", "event names member"),
    Table("read_marks", "forum.ReadMark", "member thread number", "member__campaign"),
    Table("reveal_marks", "forum.RevealMark", "member post audience", "member__campaign"),

    Table("catalog", "fleet.CatalogEntry", _SPEC, not_carried="folded_name search_text"),
    Table("formulas", "fleet.SavedFormula", "stored_formula saved_by"),
    Table("fleets", "fleet.Fleet",
          "player name phase application leader flagship flagship_class port_thread voyage_thread opponent "
          "assets people dsp fuel arms culture wit craft intel signal stored_company@3"),
    Table("leaders", "fleet.Leader", "fleet generation name profile death", "fleet__campaign"),
    Table("flags", "fleet.Flag", "fleet picture", "fleet__campaign"),
    Table("portraits", "fleet.Portrait", "leader picture", "leader__fleet__campaign"),
    Table("items", "fleet.Item",
          f"{_SPEC} fleet whereabouts disabled times_received origin found_row found_place number@2"),
    Table("item_changes@3", "fleet.ItemChange", "item event stored_before stored_after"),
    Table("true_forms@3", "fleet.TrueForm", "item stored_spec master revealed"),
    Table("ledger", "fleet.LedgerEntry", "fleet event account amount balance item whereabouts price reverses"),
    Table("guests", "fleet.Guest", "name profile master introduced stay death"),
    Table("guest_stays", "fleet.GuestStay", "guest fleet arrived left questioned confirmed"),
    Table("guest_notes", "fleet.GuestNotes", "guest text version"),
    Table("formations", "fleet.Formation", "fleet headcount"),
    Table("formation_slots", "fleet.FormationSlot",
          "formation item parent_item crew disabled lost stored_spec@3", "formation__campaign"),
    Table("saved_formations", "fleet.SavedFormation", "fleet name stored_lineup"),
    Table("successions", "fleet.Succession",
          "fleet death name profile points repair give_up proposed returned approved successor"),
    Table("fleet_endings", "fleet.FleetEnding", "fleet event"),

    Table("market_visits", "market.MarketVisit", "fleet settings bazaar_open price_die in_demand is_open opened_at"),
    Table("lots", "market.Lot", "item seller listed price taken", not_carried="search_text"),
    Table("trades", "market.Trade", "proposer partner state version settled_by"),
    Table("trade_terms", "market.TradeTerms", "trade version author give give_assets ask ask_assets offered accepted"),

    Table("packs@3", "world.InstalledPack", "name description item_names opened_by"),
    Table("atlas@3", "world.AtlasEntry",
          "kind name former_names text masters_text stored_details picture keeper shared_with guest thread holder "
          "version pack", not_carried="folded folded_masters_text"),
    Table("former_details@3", "world.FormerDetails", "entry kind stored_details until"),
    Table("appearances@3", "world.Appearance", "entry event fleet for_all"),
    Table("marks@3", "world.HeldMark", "entry fleet value voyages_left"),
    Table("mark_changes@3", "world.MarkChange", "held event amount lasts ends_voyage"),
    Table("met_fleets@3", "world.MetFleet", "entry stored_foe is_current"),
    Table("scripts@3", "world.Script", "stored_outline"),
    Table("script_steps@3", "world.ScriptStep", "script key stored_step"),
    Table("expeditions@3", "world.PreparedExpedition",
          "pack keeper opened_by script is_encounter is_offered is_dropped"),
    Table("expedition_drafts@3", "world.ExpeditionDraft", "expedition based_on stored_outline stored_steps"),
    Table("voyages", "logbook.Voyage",
          "fleet number thread scene master title main_action settings phase version place time place_name chart_shift "
          "formation engaged retreat_contested retreat retreat_cleared ruling_count ending opened closed "
          "location@3 battle@3 narrator@3 script@3 expedition@3 call@3"),
    Table("calls@3", "logbook.Call",
          "master title opening main_action place time location seats closes_at expedition gauge foe state fleets"),
    Table("battles@3", "logbook.Battle", "voyage met master automatic stored_orders began ended"),
    Table("voyage_notes", "logbook.VoyageNotes", "voyage text version"),
    Table("actions", "logbook.Action", "voyage post kind text line state settled_by"),
    Table("offers", "logbook.Offer",
          "voyage event stored_formula stored_tiers attacked rider_gear modifier compulsory for_retreat state "
          "settled_by target submitted face stored_left_out@2"),
    Table("port_offers@3", "logbook.PortOffer",
          "fleet event stored_formula stored_tiers compulsory state settled_by target submitted face must_exceed"),
    Table("waypoints@3", "logbook.Waypoint", "voyage event step label offer"),
    Table("damages", "logbook.Damage", "voyage cause hit amount state dropped_by"),
    Table("saved_offers", "logbook.SavedOffer", "master name stored_pattern"),
    Table("scenes", "logbook.Scene", "challenger opponent stored_terms state rounds awarded"),
    Table("sealed_entries", "logbook.SealedEntry",
          "voyage text stored_picked stand_in to_master@2", "voyage__campaign"),

    Table("characters", "tables.Character",
          "game_key stored_version name profile player stored_sheet leader guest retired stored_proposal@2 version@2"),
    Table("side_tables", "tables.Table", "game_key stored_version thread phase stored_state version shuffles closed"),
    Table("seats", "tables.Place", "table character key seat"),
]
# fmt: on

# Columns whose field has had another name since the format was fixed.
RENAMED = {"cup": "seed_chain"}
UNSTORED = {("posts", "mentions"), ("fleets", "signal")}
# A fleet's signal flag follows from its id modulo this, and must not change when it moves.
SIGNALS = 99

# The models that no archive holds, by reason. A test checks that every model is either here or in `TABLES`.
LEFT_OUT = {
    "keys to this site": "campaign.Token campaign.FeedKey campaign.Invitation campaign.OneTimeLink sessions.Session",
    "addresses, and what is sent to them": "notify.Subscription notify.Mail notify.Webhook notify.WebhookDelivery",
    "devices, and what is pushed to them": "notify.PushDevice notify.PushedNotice",
    "news, which starts afresh": "notify.Notice notify.Cursor",
    "requests to this site, finished or not": (
        "campaign.Receipt campaign.HeldFile forum.Draft fleet.CatalogUpload world.PackUpload"
    ),
    "simulations, which can be run again": "world.Playtest",
    "the site's own": (
        "fleetvoyage.DemoMark fleetvoyage.Restore auth.Group auth.Permission contenttypes.ContentType "
        "axes.AccessAttempt axes.AccessAttemptExpiration axes.AccessFailureLog axes.AccessLog"
    ),
}


# Takes a table's name and turns a row's id into its line number, or the reverse. None if the row is not exported.
Renumber = Callable[[str, Any], int | None]
ArchiveRow = dict[str, Any]

# In JSON, the key `NOUN_id` or `NOUN_ids` refers to rows of these tables. Invitations are not exported.
NOUNS: dict[str, str | None] = {
    "action": "actions",
    "battle": "battles",
    "call": "calls",
    "catalog_entry": "catalog",
    "character": "characters",
    "entry": "atlas",
    "event": "events",
    "expedition": "expeditions",
    "faction": "atlas",
    "foe": "met_fleets",
    "fleet": "fleets",
    "former": "members",
    "formula": "formulas",
    "guest": "guests",
    "hit": "items",
    "holder": "members",
    "invitation": None,
    "item": "items",
    "job": "jobs",
    "lot": "lots",
    "master": "members",
    "member": "members",
    "offer": "offers",
    "pack": "packs",
    "parent": "items",
    "port_offer": "port_offers",
    "post": "posts",
    "rival_hit": "items",
    "ruling": "events",
    "saved_formation": "saved_formations",
    "scene": "scenes",
    "table": "side_tables",
    "thread": "threads",
    "trade": "trades",
    "voyage": "voyages",
}
TOPICS = {"guests": "fleets"} | {
    noun: NOUNS[noun] for noun in ("call", "character", "fleet", "job", "ruling", "scene", "table", "trade", "voyage")
}
JOB_SUBJECTS = {"stage": "voyages", "price_die": "voyages", "ds_die": "offers", "damage": "damages"}
# These are never renumbered. The side games store no ids, and their keys may be words that a player typed.
_WITHOUT_IDS = {"stored_state", "stored_sheet", "stored_proposal"}
_NAMES = {table.label: table.name for table in TABLES}


class UnknownReference(ValueError):
    """The format does not know which table a reference is to."""


def tables_of(version: int) -> list[Table]:
    return [table for table in TABLES if _name_and_version(table.written_name)[1] <= version]


def picture_file(number: int) -> str:
    return f"pictures/{number}.webp"


def renumber_row(table: Table, row: ArchiveRow, renumber: Renumber) -> None:
    """Replace, in place, every reference that a row makes to another. Columns that it lacks are skipped."""
    for column, target in _links_of(table):
        if (value := row.get(column)) is None:
            continue
        if target is None:
            row[column] = _renumber_json(value, renumber)
        else:
            row[column] = [renumber(target, v) for v in value] if isinstance(value, list) else renumber(target, value)
    if table.name == "jobs":
        row["subject_id"] = renumber(_look_up(JOB_SUBJECTS, row["kind"]), row["subject_id"])
    elif table.name == "waiting":
        noun, _colon, number = row["topic"].partition(":")
        row["topic"] = f"{noun}:{renumber(_look_up(TOPICS, noun), int(number))}"
        row["subject_id"] = renumber(_look_up(NOUNS, _look_up(kinds.WAITS, row["kind"]).subject), row["subject_id"])


@cache
def _links_of(table: Table) -> list[tuple[str, str | None]]:
    """List the columns that refer to rows, each with its target table. That is None for JSON, whose keys name it."""
    links: list[tuple[str, str | None]] = []
    for column in table.columns():
        field = table.field(column)
        if field and field.is_relation:
            links.append((column, _NAMES[field.related_model._meta.label]))
        elif column in ("fleet_id", "other_fleet_id"):
            links.append((column, "fleets"))
        elif isinstance(field, JSONField) and column not in _WITHOUT_IDS:
            links.append((column, None))
    return links


def _renumber_json(value: Any, renumber: Renumber) -> Any:
    if isinstance(value, list):
        return [_renumber_json(each, renumber) for each in value]
    if not isinstance(value, dict):
        return value
    return {key: _renumber_key(key, each, renumber) for key, each in value.items()}


def _renumber_key(key: str, value: Any, renumber: Renumber) -> Any:
    noun, _bar, ending = key.rpartition("_")
    if ending not in ("id", "ids") or value is None:
        return _renumber_json(value, renumber)
    target = _look_up(NOUNS, noun)
    if target is None:
        return None
    return renumber(target, value) if ending == "id" else [renumber(target, each) for each in value]


def _look_up(known: Mapping[str, Any], name: str) -> Any:
    if name not in known:
        raise UnknownReference(name)
    return known[name]
