"""Posts that a model wrote without seeing the parser. They were model-labelled before they were first run."""

import json
from pathlib import Path

import pytest

from logbook.parser import parse
from logbook.parser.answers import answered_target

POSTS = [
    post
    for name in ("fresh_posts.json", "more_fresh_posts.json")
    for post in json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("post", POSTS, ids=range(len(POSTS)))
def test_nothing_fires_unmeant_and_no_declaration_is_dropped(post):
    entry = parse(post["text"])
    retreats = any(action.kind == "retreat" for action in entry.actions)
    picks = [action.target for action in entry.actions if action.kind == "pick"]

    assert len(entry.actions) == post["declarations"]
    if picks != ([post["pick"]] if post["pick"] else []):
        # It may hand a doubtful pick to the Master, if it says so and the page proposes that pick.
        assert (picks, entry.notes[-1].code) == ([], "pick_not_plain")
        assert answered_target(entry.actions[-1].text, {post["pick"]: ""}) == post["pick"]
    if retreats != post["retreat"]:
        # It may hand a doubtful retreat to the Master, if it says so.
        assert (retreats, entry.notes[-1].code) == (False, "retreat_not_plain")
