from logbook.parser import parse


def kinds(post, **options):
    return [action.kind.value for action in parse(post, **options).actions]


def codes(post, **options):
    return [note.code for note in parse(post, **options).notes]


def posts(table):
    """Posts separated by ` | ` or by line ends; ⏎ is a line end within a post."""
    return [post.strip().replace("⏎", "\n") for line in table.strip().split("\n") for post in line.split(" | ")]
