"""Fail if some test ran in none of the given JUnit reports."""

import sys
from xml.etree import ElementTree

seen, ran = set(), set()
for report in sys.argv[1:]:
    for case in ElementTree.parse(report).iter("testcase"):
        name = f"{case.get('classname')}::{case.get('name')}"
        seen.add(name)
        if case.find("skipped") is None:
            ran.add(name)

if never := sorted(seen - ran):
    sys.exit("Skipped in every run:\n  " + "\n  ".join(never))
print(f"Each of the {len(seen)} tests ran at least once.")
