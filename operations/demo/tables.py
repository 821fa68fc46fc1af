"""A table of each side game, in mid-play. Cards are picked by their place in the hand, so any deal will do."""

from dataclasses import dataclass
from typing import Any

from operations.demo.cast import Seat
from rules.table import MASTER, One
from tables import characters, seating
from tables.models import Character, Table
from tables.playing import make_table_move

LOWEST, HIGHEST = 0, -1


@dataclass(frozen=True)
class Role:
    """Someone at a table: a character, or with no `key` the Master in person."""

    person: Seat
    table: Table
    seat: int = MASTER
    key: str | None = None

    def move(self, move: str, text: str = "", /, **answers: Any) -> None:
        make_table_move(self.person.call, self.table, move, answers, actor=self.key, text=text)

    def choices(self, move: str, ask: str) -> list[str]:
        self.table.refresh_from_db()
        asks = self.table.game.option(self.table.state, self.seat, move, self.key).asks
        offered = next(each for each in asks if each.name == ask and isinstance(each, One))
        return [choice.value for choice in offered.choices]

    def play(self, move: str, index: int, text: str = "", /, suit: str = "", **answers: Any) -> None:
        """Make a move with the card at `index` in the hand, counting only cards of `suit` if there are any."""
        hand = self.choices(move, "card")
        fitting = [card for card in hand if card.startswith(suit)] or hand
        self.move(move, text, card=fitting[index], **answers)

    def admit(self, person: Seat, name: str, /, **sheet: Any) -> "Role":
        npc = person is self.person
        made = characters.make_character(person.call, self.table.game_key, name, sheet, npc=npc)
        character = Character.objects.get(pk=made.data["character_id"])
        seating.take_seat(person.call, self.table, character)
        place = character.places.get()
        return Role(person, self.table, place.seat, place.key)

    def begin(self, text: str) -> None:
        seating.start_table(self.person.call, self.table, text)


def open_the_side_tables(master: Seat, master2: Seat, player1: Seat, player2: Seat, player3: Seat) -> None:
    _the_ambush_on_the_pier(master, player1, player2)
    _the_sunken_bell(master2, player1, player3)
    _the_cook_off(master, player2, player3)
    _the_ghost_barge(master2, player1, player2)
    # An item like this one needs a Master's approval, so it waits on the desk.
    heirloom = {"experience1": "操舵", "item1": "祖父の六分儀", "item1_dice": 2}
    characters.make_character(player2.call, "pool", "ナギ", heirloom, profile="ゴウの船の若い操舵手。")


def _open(master: Seat, game: str, title: str, text: str) -> Role:
    opened = seating.open_table(master.call, game, title, text)
    return Role(master, Table.objects.get(pk=opened.data["table_id"]))


def _the_ambush_on_the_pier(master: Seat, first: Seat, second: Seat) -> None:
    host = _open(master, "hero", "桟橋の待ち伏せ", "霧笛の海図を狙う者がいる。今夜、第三桟橋で。")
    akane = host.admit(first, "アカネ", card="♥Q", style="defence", image="海図を抱いて離さない測量士")
    gou = host.admit(second, "ゴウ", card="♠K", style="attack", image="錨を担いだ私掠船長")
    mask = host.admit(master, "霧の仮面", card="JOKER", style="attack", style_2="social", suit="♣")
    host.begin("灯がひとつずつ消えていく。「その海図、置いていってもらおう」")
    akane.play("sustain", LOWEST, "外套の下へ、そっと滑り込ませる。", about="海図を隠し持つ")
    gou.play("call_follower", LOWEST, "「甲板長、後ろは任せた」", name="甲板長")
    gou.play("attack", HIGHEST, "返事の代わりに錨を振り抜く。", target=mask.key)
    mask.move("take", "仮面は避けもしない。ひびの奥で、何かが笑った。")
    mask.play("attack", HIGHEST, "霧が刃になって、測量士へ走る。", target=akane.key)


def _the_sunken_bell(master: Seat, first: Seat, second: Seat) -> None:
    host = _open(master, "pool", "沈んだ鐘楼", "大潮の夜だけ、海の底の鐘楼へ歩いて渡れる。")
    akane = host.admit(first, "アカネ", body=2, intellect=4, experience1="測量", experience2="古文書", item1="角灯")
    minamo = host.admit(second, "ミナモ", agility=2, sense=4, experience1="目利き", item1="滑車")
    host.begin("潮が戻るまでに、鐘を持ち帰らなければならない。")
    host.move("add_task", words="潮が満ちる前に鐘を引き揚げる", points=3)
    host.move("add_place", name="干潟の参道")
    host.move("add_place", name="鐘楼")
    host.move("add_place", name="鐘の間", within=host.choices("add_place", "within")[-1])
    host.move("set_event", position=2, words="沖で霧笛が鳴り、潮が変わる")
    host.move("set_event", position=5, words="参道が海に沈む")
    akane.move("will", words="祖父が聞いた鐘の音を確かめたい")
    both = [akane.key, minamo.key]
    host.move("rest", "焚き火を囲んで、潮が引くのを待つ。", who=both)
    host.move("next_phase", phase="scenario")
    host.move("arrange", who=both, place=host.choices("arrange", "place")[-1])
    host.move("adjust", who=akane.key, value=2, reason="冷たい泥の中を歩き通した")
    host.move("end_turn", "泥の参道を渡りきった。鐘は、貝に覆われて梁から下がっている。", steps=2)
    host.move("add_work", who=minamo.key, name="鐘を梁から降ろす", ability="body", goal=6)
    will = akane.choices("declare", "resolve")[0]
    akane.move("declare", what="鐘の銘文を読み解く", ability="intellect", experience="古文書", resolve=will)
    host.move("judge", difficulty=7)
    minamo.move("cheer", "「あなたなら読めますとも」")


def _the_cook_off(master: Seat, first: Seat, second: Seat) -> None:
    host = _open(master, "contest", "港祭りの鍋くらべ", "勝った船は、一年のあいだ一番桟橋を使える。")
    gou = host.admit(first, "ゴウ", intellect=1, sensibility=2, agility=3, strength=4, attribute_1="漁師鍋", level_1=3)
    minamo = host.admit(second, "ミナモ", attribute_1="香辛料", level_1=3, attribute_2="商談", level_2=2)
    cook = host.admit(master, "灯台亭の女将", sensibility=4, attribute_1="料理", level_1=2)
    host.begin("広場に大鍋が三つ。女将は腕を組んで待っている。")
    host.move("call_target", characters=[gou.key], about="大マグロをさばく", target=8, trusted=True)
    gou.play("play", HIGHEST, "包丁がないので、舶刀でいく。", suit="♣", ability="strength", attribute="漁師鍋")
    cooks = [gou.key, minamo.key, cook.key]
    host.move("call_opposed", "鐘が鳴った。味見の時間だ。", characters=cooks, about="審査員をうならせる", trusted=True)
    cook.play("play", HIGHEST, "「四十年、この味さ」", suit="♥", ability="sensibility", attribute="料理")
    minamo.play(
        "play", HIGHEST, "仕上げに、とっておきをひとつまみ。", suit="♦", ability="intellect", attribute="香辛料"
    )


def _the_ghost_barge(master: Seat, first: Seat, second: Seat) -> None:
    host = _open(master, "rounds", "幽霊艀の甲板", "曳いてきた艀から、夜ごと足音がする。")
    akane = host.admit(first, "アカネ", row="back", skill1="信号弾", skill1_ranged=True, item1="気付け薬")
    gou = host.admit(second, "ゴウ", max_hp=26, attack=4)
    bosun = host.admit(master, "骸骨の水夫長", max_hp=30)
    wisp = host.admit(
        master, "鬼火", max_hp=10, row="back", skill1="青い炎", skill1_kind="magic_attack", skill1_ranged=True
    )
    host.begin("船倉の蓋が、内側から持ち上がった。")
    # Those who charge cannot answer or chain, so the first turn plays itself out on any cards and dice.
    akane.move("seal_charge", "まずは息を整える。")
    gou.play("seal", LOWEST, "「先手はもらうぞ」", target=bosun.key)
    bosun.move("seal_charge")
    wisp.play("seal", LOWEST, target=akane.key, skill="1")
    bosun.play("seal", 2, "錆びた舶刀が、ゆっくりと持ち上がる。", target=gou.key)
    wisp.play("seal", 1)
    gou.play("seal", LOWEST, "「アカネ、続け！」", target=bosun.key)
